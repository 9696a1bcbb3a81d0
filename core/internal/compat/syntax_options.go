package compat

import (
	"cmp"
	"slices"
	"strings"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:   "syntax-option-value",
		Kind: BadSyntax,
		Doc: "Each option's value is written in one way, which its command's page shows: text in quotes, and numbers, widths, choices and " +
			"`true` or `false` without. A width is one word that starts with its number.",
		Example: "source=accounts | fields age | addcoltotals label=Sum labelfield='Row'",
		Message: "a cluster needs this written as %s",
		Syntax: hooks(on(func(q Query, cmd ast.Command) {
			declared := command.Named(cmd.Keyword().Text)
			for _, written := range cmd.WrittenOptions() {
				if option := declared.Option(written.Name.Text); option != nil && option.Token == "" {
					q.checkSpelling(written.Value, q.clusterValue(written.Value, option, declared))
				}
			}
		}).given(writtenOption),
			on(func(q Query, bucket *ast.Bucket) { q.checkSpelling(bucket.Width, clusterWidth(bucket.Width.Text)) }),
			on(func(q Query, cmd *ast.Timewrap) { q.checkSpelling(cmd.Period, clusterWidth(cmd.Period.Text)) }),
			on(func(q Query, cmd *ast.GraphLookup) {
				link := ast.Word{At: gap(cmd.From, cmd.To)}
				q.checkSpelling(link, withoutSpaces(q.Source(link)))
			}),
			on(func(q Query, cmd *ast.XYSeries) {
				for _, value := range cmd.Values {
					q.checkSpelling(value, q.inQuotes(value))
				}
			}),
			on(func(q Query, cmd *ast.Spath) {
				for _, option := range cmd.Options {
					if isBarePath := option.At == option.Value.At; isBarePath {
						q.checkSpelling(option.Value, q.clusterValue(option.Value, command.Spath.Option("path"), command.Spath))
					}
				}
			})),
	}, Rule{
		ID:      "syntax-option-place",
		Kind:    BadSyntax,
		Doc:     "Each option has its place in its command, and some an order, as the command's page shows.",
		Example: "source=accounts | bin span=10 age",
		Message: "a cluster does not take %s at this place",
		Syntax:  hooks(on(checkOptionPlaces).given(writtenOption)),
	}, Rule{
		ID:      "syntax-option-lacking",
		Kind:    BadSyntax,
		Doc:     "`timechart` has no `usenull`, `nullstr`, `otherstr` or `limit=bottomN`, and `chart` takes `span` only right after a field.",
		Example: "source=logs | timechart span=1h usenull=false count() by severityText",
		Message: "a cluster's %s does not take %s",
		Syntax: hooks(on(func(q Query, cmd ast.Command) {
			declared := command.Named(cmd.Keyword().Text)
			for _, written := range cmd.WrittenOptions() {
				option := declared.Option(written.Name.Text)
				if option != nil && (option.Place == 0 || declared == command.TimeChart && option.Name == "limit" && isFromBottom(written.Value)) {
					q.Report(written, declared.Name, q.Source(written))
				}
			}
		}).given(writtenOption)),
	})
}

func isFromBottom(limit ast.Word) bool {
	_, fromBottom, _ := command.SeriesLimit(limit.Text)
	return fromBottom
}

// checkSpelling reports a value that is not written as a cluster wants it.
func (q Query) checkSpelling(value ast.Word, wanted string) {
	if written := q.Text[value.Start:value.End]; written != wanted && !strings.EqualFold(written, wanted) {
		q.ReportWithFix(value, replace("Write "+wanted, value, wanted), wanted)
	}
}

func (q Query) inQuotes(value ast.Word) string {
	if value.Quoted {
		return q.Source(value)
	}
	return syntax.QuoteString(value.Text)
}

// clusterValue returns an option's value as a cluster wants it, which is as it is written if that will do.
func (q Query) clusterValue(value ast.Word, option *command.Option, of *command.Command) string {
	written := q.Source(value)
	switch option.Quoting {
	case command.Quoted:
		return q.inQuotes(value)
	case command.AsName:
		if syntax.IsClusterName(written) {
			return written
		}
		return syntax.QuoteField(value.Text)
	case command.QuotedOrName:
		_, isNumber := command.ParseNumber(written)
		isTimeModifier := written[0] == '@' && !option.Type.Is(command.Field)
		if isNumber || syntax.IsClusterName(withoutIndexes(written)) && !isTimeModifier {
			return written
		}
		return q.inQuotes(value)
	}
	switch {
	case option.Type.Is(command.Width):
		return clusterWidth(value.Text)
	case of == command.TimeChart: // which takes t and f, but no top before a limit
		return strings.TrimPrefix(strings.ToLower(value.Text), "top")
	case option.Type.Is(command.Bool):
		flag, _ := command.ParseBool(value.Text)
		if flag {
			return "true"
		}
		return "false"
	}
	return value.Text
}

// withoutIndexes drops each {0} or {} that follows a name in a JSON path.
func withoutIndexes(path string) string {
	segments := strings.Split(path, ".")
	for i, segment := range segments {
		if open := strings.IndexByte(segment, '{'); open > 0 {
			segments[i] = segment[:open]
		}
	}
	return strings.Join(segments, ".")
}

func clusterWidth(width string) string {
	width = withoutSpaces(width)
	if width != "" && syntax.IsClusterWord(width) && !strings.HasPrefix(strings.ToLower(width), "log") {
		return "1" + width
	}
	return width
}

// layout is a command's text, parted into its options and the rest.
type layout struct {
	head     string   // the name, with any count after it
	operands []string // the text around the options: one more than there are options
	options  []placedOption
}

type placedOption struct {
	ast.Option
	declared *command.Option
	stands   command.Place
}

func (q Query) layOut(cmd ast.Command) (l layout, ok bool) {
	declared, start := command.Named(cmd.Keyword().Text), cmd.Keyword().End
	l.head = q.Text[cmd.Span().Start:start]
	count, all := countOf(cmd), cmd.WrittenOptions()
	l.options, l.operands = make([]placedOption, 0, len(all)), make([]string, 0, len(all)+1)
	for _, written := range all {
		option := declared.Option(written.Name.Text)
		if option == nil || option.Place == 0 {
			return l, false
		}
		l.options = append(l.options, placedOption{Option: written, declared: option})
		l.operands = append(l.operands, q.Text[start:written.Start])
		start = written.End
	}
	l.operands = append(l.operands, q.Text[start:cmd.Span().End])
	for i, text := range l.operands {
		l.operands[i] = strings.Trim(text, " \t\r\n,")
	}
	words := 0 // before the option, but for the count
	if count != nil {
		words--
	}
	for i := range l.options {
		words += countOperands(l.operands[i])
		option := &l.options[i]
		switch isBeforeCount := count != nil && option.Start < count.Start; {
		case isBeforeCount:
		case words == 0:
			option.stands |= command.First
		case words == 1:
			option.stands |= command.AfterOperand
		}
		if !slices.ContainsFunc(l.operands[i+1:], func(text string) bool { return text != "" }) {
			option.stands |= command.Last
		}
	}
	return l, true
}

func countOperands(text string) (count int) {
	for ; text != ""; count++ {
		text = strings.TrimSpace(text[len(firstOperand(text)):])
	}
	return count
}

// countOf returns the number that must come before a command's options, if it has one.
func countOf(cmd ast.Command) *ast.Word {
	switch cmd := cmd.(type) {
	case *ast.Top:
		return cmd.Count
	case *ast.Dedup:
		return cmd.Count
	}
	return nil
}

// firstOperand returns a text up to its first blank outside backticks.
func firstOperand(text string) string {
	quoted := false
	for i, c := range text {
		quoted = quoted != (c == '`')
		if isBlank := c == ' ' || c == '\t' || c == '\r' || c == '\n'; isBlank && !quoted {
			return text[:i]
		}
	}
	return text
}

func checkOptionPlaces(q Query, cmd ast.Command) {
	l, ok := q.layOut(cmd)
	if !ok {
		return
	}
	together := command.Named(cmd.Keyword().Text).OptionsTogether
	for i, option := range l.options {
		misplaced := option.stands&option.declared.Place == 0
		if i > 0 {
			previous := l.options[i-1]
			// Of all options, only a join's aliases may have a comma after them.
			strayComma := l.operands[i] == "" && strings.Contains(q.Source(gap(previous, option)), ",") && previous.declared.Rank == 0
			misplaced = misplaced || strayComma || option.declared.Rank < previous.declared.Rank || together && l.operands[i] != ""
		}
		if misplaced {
			q.ReportWithFix(option, q.rearranged(cmd, l, together), option.declared.Name+"=")
			return
		}
	}
}

// rearranged writes a command anew, with each option in a place that a cluster takes.
func (q Query) rearranged(cmd ast.Command, l layout, together bool) *diag.Fix {
	operands := strings.Join(slices.DeleteFunc(l.operands, func(text string) bool { return text == "" }), " ")
	if strings.Contains(q.Source(cmd), "\n") && strings.Contains(operands, "//") {
		return nil // a comment would swallow what follows it
	}
	if count := countOf(cmd); count != nil {
		l.head += " " + count.Text
		operands = strings.TrimSpace(strings.TrimPrefix(operands, count.Text))
	}
	slices.SortStableFunc(l.options, func(a, b placedOption) int { return cmp.Compare(a.declared.Rank, b.declared.Rank) })
	at := map[command.Place]string{}
	for _, option := range l.options {
		place := option.declared.Place & -option.declared.Place // its earliest
		if together {
			place = command.Last
		}
		at[place] += " " + q.Source(option)
	}
	first := firstOperand(operands)
	text := l.head + at[command.First] + strings.TrimRight(" "+first, " ") + at[command.AfterOperand] + operands[len(first):] + at[command.Last]
	return replace("Put the options in their places", cmd, text)
}
