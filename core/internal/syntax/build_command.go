package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

func (b *builder) command(ctx *parser.CommandContext) ast.Command {
	first := b.first(ctx)
	verb := ast.Verb{At: b.extent(ctx), Name: first.spelled(first.command.Name), Options: b.options(ctx.GetChild(0))}
	verb.Written = b.writtenOptions(ctx.GetChild(0), verb.Options)
	switch c := ctx.GetChild(0).(type) {
	case *parser.SearchContext:
		return b.search(verb, c)
	case *parser.BareContext:
		return &ast.Bare{Verb: verb}
	case *parser.ShowContext:
		if !b.leaf(c.NAME()).says("datasources") {
			refuse(mistake(verb.Span(), "only datasources can be shown").WithFix("Use show datasources", verb.Span(), "show datasources"))
		}
		return &ast.Bare{Verb: verb}
	case *parser.DescribeContext:
		return &ast.Describe{Verb: verb, Tables: b.tables(c.Tables().AllWord()...)}
	case *parser.WhereContext:
		return &ast.Where{Verb: verb, Condition: b.expr(c.Expr())}
	case *parser.RegexContext:
		return &ast.Regex{Verb: verb, Field: b.field(c.Field()), Negated: c.NE() != nil, Pattern: b.leaf(c.STRING()).word()}
	case *parser.ProjectContext:
		return &ast.Fields{Verb: verb, Exclude: c.MINUS() != nil, Fields: b.fields(c.Fields())}
	case *parser.RenameContext:
		return b.rename(verb, c)
	case *parser.EvalContext:
		return &ast.Eval{Verb: verb, Assignments: b.assignments(c.Assignments())}
	case *parser.ConvertContext:
		return b.convert(verb, c)
	case *parser.ReplaceContext:
		return b.replace(verb, c)
	case *parser.FillNullContext:
		return &ast.FillNull{Verb: verb, Value: b.expr(c.Sum()), Fields: b.fields(c.Fields()), Using: b.assignments(c.Assignments())}
	case *parser.ForeachContext:
		return &ast.Foreach{Verb: verb, Targets: each(c.AllTarget(), b.target), Assignments: b.assignments(c.Assignments())}
	case *parser.SortContext:
		return b.sort(verb, c)
	case *parser.HeadContext:
		return &ast.Head{Verb: verb, Size: b.labelledWord(c.GetSize()), From: b.labelledWord(c.GetOffset())}
	case *parser.DedupContext:
		return &ast.Dedup{Verb: verb, Count: b.optionalWord(c.NUMBER()), Fields: b.fields(c.Fields())}
	case *parser.StatsContext:
		return b.stats(verb, c)
	case *parser.TopContext:
		return &ast.Top{Verb: verb, Count: b.optionalWord(c.NUMBER()), Fields: b.fields(c.GetOf()), By: b.fields(c.GetBy())}
	case *parser.ChartContext:
		return b.chart(verb, c)
	case *parser.OnFieldContext:
		return b.onField(verb, c)
	case *parser.TimewrapContext:
		return &ast.Timewrap{Verb: verb, Period: b.word(c.Word())}
	case *parser.TrendlineContext:
		return b.trendline(verb, c)
	case *parser.TotalsContext:
		return &ast.Totals{Verb: verb, Fields: b.fields(c.Fields())}
	case *parser.TransposeContext:
		return &ast.Transpose{Verb: verb, Count: b.optionalWord(c.NUMBER())}
	case *parser.XySeriesContext:
		return &ast.XYSeries{
			Verb: verb, X: b.field(c.Field(0)), YName: b.field(c.Field(1)),
			Values: each(c.Words().AllWord(), b.word), Data: b.fields(c.Fields()),
		}
	case *parser.ParseContext:
		return &ast.Extract{Verb: verb, Field: b.operand(c.Operand()), Pattern: b.leaf(c.STRING()).word()}
	case *parser.RexContext:
		return b.rex(verb, c)
	case *parser.PatternsContext:
		return &ast.Patterns{Verb: verb, Field: b.operand(c.Operand()), By: b.keys(c.Keys())}
	case *parser.SpathContext:
		return b.spath(verb, c)
	case *parser.JoinContext:
		verb.Name = b.leaf(c.JOIN()).keyword()
		return &ast.Join{Verb: verb, Kind: b.joinKind(c.AllJOIN_KIND()), On: b.expr(c.Expr()), Fields: b.fields(c), Right: b.dataset(c.Dataset())}
	case *parser.LookupContext:
		return &ast.Lookup{
			Verb: verb, Table: b.word(c.Word()), Keys: each(c.GetOn(), b.alias),
			Append: c.OUTPUT() != nil && b.leaf(c.OUTPUT()).says("append"), Outputs: each(c.GetOut(), b.alias),
		}
	case *parser.AppendRowsContext:
		return b.appendRows(verb, c)
	case *parser.UnionContext:
		return &ast.Union{Verb: verb, Datasets: each(c.AllBranch(), b.branch)}
	case *parser.GraphLookupContext:
		return b.graphLookup(verb, c)
	}
	panic(fmt.Sprintf("syntax: no builder for %T", ctx.GetChild(0)))
}

func (b *builder) rename(verb ast.Verb, c *parser.RenameContext) ast.Command {
	pairs := each(c.AllAlias(), b.alias)
	for _, pair := range pairs {
		if pair.As == nil {
			refuse(incomplete(verb, "`as` and a new name after each field").At(pair.Span()))
		}
	}
	return &ast.Rename{Verb: verb, Pairs: pairs}
}

func (b *builder) assignments(c parser.IAssignmentsContext) []ast.Assignment {
	if c == nil {
		return nil
	}
	return each(c.AllAssignment(), b.assignment)
}

func (b *builder) assignment(c parser.IAssignmentContext) ast.Assignment {
	parts := c.AllExpr()
	values := b.exprs(c)
	assignment := ast.Assignment{At: b.extent(c), Field: b.field(c.Field()), Expr: values[0]}
	if len(parts) > 1 {
		dot := b.leaf(c.DOT(0))
		if dot.command != command.FieldFormat {
			refuse(mistake(dot.span, "a dot joins text only in fieldformat").WithHint("join text with + or concat()").WithFix("Use +", dot.span, "+"))
		}
		assignment.Expr = &ast.Call{At: b.between(parts[0], c), Name: dot.spelled("concat"), Args: values}
	}
	return listed(b, assignment)
}

func (b *builder) convert(verb ast.Verb, c *parser.ConvertContext) ast.Command {
	conversions := b.calls(verb, c.AllNamed())
	for _, conversion := range conversions {
		if args := conversion.Expr.(*ast.Call).Args; len(args) != 1 || !isField(args[0]) {
			refuse(incomplete(verb, "one field in each function").At(conversion.Expr.Span()))
		}
	}
	return &ast.Convert{Verb: verb, Conversions: conversions}
}

func (b *builder) replace(verb ast.Verb, c *parser.ReplaceContext) ast.Command {
	replace := &ast.Replace{Verb: verb, Fields: b.fields(c.Fields())}
	for pair := range slices.Chunk(c.AllSTRING(), 2) {
		replace.Patterns = append(replace.Patterns, b.leaf(pair[0]).word())
		replace.Replacements = append(replace.Replacements, b.leaf(pair[1]).word())
	}
	return replace
}

func (b *builder) target(c parser.ITargetContext) ast.Expr {
	if c.STRING() != nil {
		return b.leaf(c.STRING()).stringLiteral()
	}
	return b.operand(c.Operand())
}

func (b *builder) sort(verb ast.Verb, c *parser.SortContext) ast.Command {
	keys := c.AllSortKey()
	if slices.ContainsFunc(keys, func(k parser.ISortKeyContext) bool { return k.GetSign() != nil }) {
		for _, key := range keys {
			if key.DIRECTION() != nil {
				refuse(mistake(b.leaf(key.DIRECTION()).span, "sort takes either + and -, or asc and desc, but not both").WithHint("write %s", command.Sort.OneLineUsage()))
			}
		}
	}
	return &ast.Sort{Verb: verb, Count: b.optionalWord(c.NUMBER()), Keys: each(keys, b.sortKey)}
}

func (b *builder) sortKey(c parser.ISortKeyContext) ast.SortKey {
	key := ast.SortKey{At: b.extent(c), Field: b.field(c.Field())}
	key.Descending = c.MINUS() != nil || c.DIRECTION() != nil && b.leaf(c.DIRECTION()).says("desc d")
	if key.Field == nil {
		key.Field = b.fieldAt(b.token(c.GetName()))
	} else {
		function := b.token(c.GetName())
		if !function.says("auto str ip num") {
			call := function.span.To(b.leaf(c.RPAREN()).span)
			refuse(mistake(key.Span(), "a sort key is a field, or auto, str, ip or num of one").
				WithHint("compute the key with eval first, or write %s if that is a field's name", QuoteField(b.slice(call))).
				WithFix("Add backticks", call, QuoteField(b.slice(call))))
		}
		key.As = function.lower()
	}
	return key
}

func (b *builder) onField(verb ast.Verb, c *parser.OnFieldContext) ast.Command {
	names := b.fields(c.Fields())
	if len(names) > 1 && verb.Name.Text != "flatten" {
		refuse(incomplete(verb, "one name after `as`").At(names[1].Span()))
	}
	return &ast.OnField{Verb: verb, Field: b.field(c.Field()), As: names}
}

func (b *builder) rex(verb ast.Verb, c *parser.RexContext) ast.Command {
	i := slices.IndexFunc(verb.Options, func(o ast.Option) bool { return strings.EqualFold(o.Name.Text, "field") })
	if i < 0 {
		refuse(incomplete(verb, "field= to say which field to read").WithFix("Read the field body", verb.Name.Span(), "rex field=body"))
	}
	name := verb.Options[i].Value
	verb.Options = slices.Delete(verb.Options, i, i+1)
	return &ast.Extract{Verb: verb, Field: &ast.Field{At: name.At, Name: name.Text}, Pattern: b.leaf(c.STRING()).word()}
}

func (b *builder) spath(verb ast.Verb, c *parser.SpathContext) ast.Command {
	if c.Word() != nil {
		path := b.word(c.Word())
		verb.Options = append(verb.Options, ast.Option{At: path.At, Name: ast.Word{At: path.At, Text: "path"}, Value: path})
		slices.SortFunc(verb.Options, func(x, y ast.Option) int { return x.Start - y.Start })
	}
	return &ast.Spath{Verb: verb}
}

// appendRows refuses an empty command where a cluster does. In any other pipeline it does nothing.
func (b *builder) appendRows(verb ast.Verb, c *parser.AppendRowsContext) ast.Command {
	if pipeline := c.Subsearch().Pipeline(); pipeline != nil && verb.Name.Text != "appendpipe" {
		for _, node := range pipeline.AllPIPE() {
			if i := node.GetSymbol().GetTokenIndex(); b.at(i + 1).endsCommand() {
				refuse(b.missingCommand(i + 1))
			}
		}
	}
	return &ast.Append{Verb: verb, Pipeline: b.subsearch(c.Subsearch())}
}

func (b *builder) joinKind(nodes []antlr.TerminalNode) *ast.Word {
	if len(nodes) == 0 {
		return nil
	}
	first, last := b.leaf(nodes[0]), b.leaf(nodes[len(nodes)-1])
	kind := ast.Word{At: ast.At(first.span.To(last.span)), Text: first.lower()}
	switch {
	case len(nodes) == 1 && !first.says("outer"), first.says("left right full") && last.says("outer"):
	case first.says("left") && last.says("semi anti"):
		kind.Text = last.lower()
	default:
		refuse(mistake(kind.Span(), "%q is not a kind of join", b.slice(kind.Span())).WithHint("the kinds are inner, left, right, full, cross, semi and anti"))
	}
	return &kind
}

func (b *builder) graphLookup(verb ast.Verb, c *parser.GraphLookupContext) ast.Command {
	if len(c.AllOrigin()) != 1 || len(c.AllEdge()) != 1 || len(c.AllFilter()) > 1 {
		refuse(incomplete(verb, "one start=, one edge= and at most one filter="))
	}
	edge := c.Edge(0)
	lookup := &ast.GraphLookup{
		Verb: verb, Table: b.word(c.Word()), Start: b.exprs(c.Origin(0)),
		From: b.field(edge.Field(0)), To: b.field(edge.Field(1)), Bidirectional: b.leaf(edge.LINK()).text == "<->",
		As: b.field(c.Field()),
	}
	if filter := c.Filter(0); filter != nil {
		lookup.Filter = b.expr(filter.Expr())
	}
	return lookup
}
