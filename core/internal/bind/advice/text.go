package advice

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/foreign"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/text/fulltext"
	"ppl-playground/core/internal/text/grok"
	"ppl-playground/core/internal/vector"
)

// This file warns of tests on text that match more, or less, than their writer thinks.

// WarnOfTokenMatches notices a search's host="web-1" that also finds web-2, as the field is text.
func (a *Advisor) WarnOfTokenMatches(cmd *ast.Search, rows plan.Node, in scope.Scope) {
	for e := range ast.Within(cmd.Filter) {
		term, ok := e.(*ast.SearchTerm)
		if !ok || term.Field == nil || !slices.Contains([]string{"=", "!=", "in"}, term.Op) {
			continue
		}
		value, keyword := in.Lookup(term.Field.Name), term.Field.Name+".keyword"
		if value == nil || !value.Type().Analyzed || value.Type().IsNested() || in.Lookup(keyword) == nil {
			continue
		}
		if wanted, other, found := unequalMatch(untestedValues(rows, value), term.Values); found {
			w := diag.Warnf("matches-words", term.Span(), "%s is text, so a search matches its words: %q also finds %q", term.Field.Name, wanted, other)
			a.warnWithFix(w, "Match the whole value", term.Field, syntax.QuoteField(keyword))
		}
	}
}

// mostSampled bounds the values that a warning reads, so that planning stays quick on any table.
const mostSampled = 2000

// unequalMatch finds a stored value that a search term matches and does not equal. It looks only if
// some value does equal the term; otherwise the writer is looking for words.
func unequalMatch(stored *vector.Vector, terms []ast.Word) (wanted, other string, found bool) {
	if stored == nil {
		return "", "", false
	}
	if stored.Dictionary() != nil {
		stored = stored.Dictionary()
	}
	texts := vector.Values[string](stored.Slice(0, min(stored.Len(), mostSampled)))
	isTerm := func(text string) bool {
		return slices.ContainsFunc(terms, func(w ast.Word) bool { return w.Text == text })
	}
	for _, term := range terms {
		if !slices.Contains(texts, term.Text) {
			continue
		}
		matcher, err := fulltext.Compile(fulltext.SearchValue(term.Text), fulltext.Standard)
		if err != nil {
			continue
		}
		if i := slices.IndexFunc(texts, func(text string) bool { return !isTerm(text) && matcher.Matches(text) }); i >= 0 {
			return term.Text, texts[i], true
		}
	}
	return "", "", false
}

// WarnOfRegexInMatch notices Splunk's match(field, regex), which here searches for words.
func (a *Advisor) WarnOfRegexInMatch(call *ast.Call) {
	splunk := foreign.Lookup(foreign.Function, call.Name.Text)
	if splunk == nil || len(call.Args) != 2 || len(call.Options) > 0 {
		return
	}
	literal, _ := call.Args[1].(*ast.Literal)
	if literal == nil {
		return
	}
	pattern, _ := literal.Value.(string)
	isRegex := strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || strings.ContainsAny(pattern, `\|[`) ||
		strings.Contains(pattern, ".*") || strings.Contains(pattern, ".+") || strings.Contains(pattern, "(?")
	if isRegex {
		w := diag.Warnf("regex-in-match", call.Span(), "Splunk's match takes a regular expression, but %s", splunk.Note)
		a.warnWithFix(w, "Use regexp_match", call.Name, "regexp_match")
	}
}

// WarnOfGrokTypes notices %{INT:n:int}, whose field stays text, so that "9" is greater than "512".
func (a *Advisor) WarnOfGrokTypes(cmd *ast.Extract) {
	untyped, fields := grok.WithoutTypes(a.Query.Source(cmd.Pattern))
	if len(fields) == 0 {
		return
	}
	casts := make([]string, len(fields))
	for i, f := range fields {
		name, to := syntax.QuoteField(f.Name), "double"
		if f.Type == "int" || f.Type == "long" {
			to = "long"
		}
		casts[i] = name + " = cast(" + name + " as " + to + ")"
	}
	w := diag.Warnf("grok-type", cmd.Pattern.Span(), "grok leaves %s as text in spite of :%s, so it compares and sorts as text", fields[0].Name, fields[0].Type)
	a.warnWithFix(w, "Cast to a number", cmd.Pattern, untyped+" | eval "+strings.Join(casts, ", "))
}
