package compat

import (
	"slices"
	"strings"
	"time"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:      "search-time-with-space",
		Kind:    Wrong,
		Doc:     "In a search, a cluster finds nothing for a time that is written as it prints one, with a space, unless the field's mapping has that format.",
		Example: `source=logs @timestamp>"2025-03-18 12:00:00"`,
		Message: "a cluster's search matches no time that has a space before the hour, unless the mapping has that format",
		For:     "search",
		Given:   searchFilter,
		Command: checkSearchedTimes,
	}, Rule{
		ID:      "latest-rounds-up",
		Kind:    Wrong,
		Doc:     "In `latest=`, a cluster takes `@d` for the end of the day and not its start, and likewise for the other units.",
		Example: "source=logs latest='@d'",
		Message: "a cluster rounds %s up to the end of its unit, and so finds later rows too",
		For:     "search",
		Given:   searchFilter,
		Command: func(c Command) {
			for _, term := range searchTerms(c) {
				if term.TimeModifier && term.Field.Name == "latest" && strings.Contains(term.Values[0].Text, "@") {
					c.Report(term, c.Source(term.Values[0]))
				}
			}
		},
	}, Rule{
		ID:      "range-of-text",
		Kind:    Wrong,
		Doc:     "In a filter, a cluster's `<`, `>` and `between` test each word of a `text` field without a keyword, in lower case, and not its whole value.",
		Example: "source=t | where s > 'm'",
		Table:   Table{`{"s":{"type":"text"}}`, `{"s":"an owl"}`},
		Message: "a cluster compares each word of the text field %s, and not the whole of it",
		For:     "< <= > >= between",
		Given:   textField,
		Call:    checkTextRange,
	}, Rule{
		ID:      "relevance-after-head",
		Kind:    Wrong,
		Doc:     "A cluster applies a relevance function before an earlier `head` or `dedup`, and so finds rows that those had dropped.",
		Example: "source=logs | head 5 | where match(body, 'failed')",
		Message: "a cluster searches before the earlier head or dedup, and so finds other rows",
		For:     "where",
		Given:   fullText,
		Command: checkLateSearch,
	}, Rule{
		ID:      "relevance-beyond-index",
		Kind:    Refused,
		Doc:     "A cluster fails on a relevance function that it cannot hand to the index: on a computed field, or after a window, totals, `append`, or both `sort` and `dedup`.",
		Example: "source=logs | eval text = lower(body) | where match(text, 'failed')",
		Message: "a cluster runs %s only on an index's own fields, before eventstats, streamstats, totals, append and a sorted dedup",
		For:     "where",
		Given:   fullText,
		Command: checkSearchReachesIndex,
	})
}

func searchTerms(c Command) (terms []*ast.SearchTerm) {
	search, ok := c.Command.(*ast.Search)
	if !ok || search.Filter == nil {
		return nil
	}
	for e := range ast.Within(search.Filter) {
		if term, ok := e.(*ast.SearchTerm); ok && term.Field != nil {
			terms = append(terms, term)
		}
	}
	return terms
}

func checkSearchedTimes(c Command) {
	for _, term := range searchTerms(c) {
		field := c.Scope.Lookup(term.Field.Name)
		if term.TimeModifier || field == nil || field.Type().Kind != types.TimestampKind {
			continue
		}
		for _, value := range term.Values {
			if strings.Index(value.Text, " ") == len(time.DateOnly) {
				c.ReportWithFix(value, replace("Write it with a T", value, strings.Replace(c.Source(value), " ", "T", 1)))
			}
		}
	}
}

func checkTextRange(c Call) {
	if !c.Scope.InCondition || !slices.ContainsFunc(c.Args, func(arg plan.Expr) bool { _, ok := arg.(*plan.Literal); return ok }) {
		return
	}
	for _, arg := range c.Args {
		if column, isField := arg.(*plan.Column); isField && isTextOnlyAmong(c.Scope.Fields, column) {
			c.Report(c.Written, column)
		}
	}
}

// fullTextCall returns the first relevance function of a where, or nil.
func (c Command) fullTextCall() *ast.Call {
	for i := range c.Bound.Calls {
		if call := &c.Bound.Calls[i]; call.Function.Has(function.FullText) && call.Command == c.Command {
			return call.Written.(*ast.Call)
		}
	}
	return nil
}

func checkLateSearch(c Command) {
	if c.fullTextCall() == nil {
		return
	}
	dropsRows := func(n plan.Node) bool { return c.madeBy(n, "head", "dedup") && !addsFields(n) }
	keepsRows := func(n plan.Node) bool { return addsFields(n) || plan.Is[*plan.Filter](n) || c.madeBy(n, "sort") }
	c.reportIfChanged(func(n plan.Node) plan.Node {
		if !plan.Is[*plan.Filter](n) || n.Span() != c.Command.Span() {
			return nil
		}
		all, dropping := without(n.Inputs()[0], dropsRows, keepsRows)
		isInScope := func(column *plan.Column) bool { return slices.Contains(all.Columns(), column) }
		if dropping == nil || slices.ContainsFunc(dropping.Uses(), func(column *plan.Column) bool { return !isInScope(column) }) {
			return nil
		}
		return dropping.WithInputs(n.WithInputs(all))
	})
}

func checkSearchReachesIndex(c Command) {
	call := c.fullTextCall()
	if call == nil {
		return
	}
	var isBlocked, isGrouped, isSorted, isDeduplicated bool
	for stage := c.Before; stage != nil; stage = stage.Before {
		isBlocked = isBlocked || isOneOf(stage, "addcoltotals", "append", "appendpipe") || c.isNeededWindow(stage)
		isGrouped = isGrouped || isOneOf(stage, "stats") // a search of its keys is moved before it
		isSorted, isDeduplicated = isSorted || isOneOf(stage, "sort"), isDeduplicated || isOneOf(stage, "dedup")
	}
	isBlocked = isBlocked || isSorted && isDeduplicated
	if f, ok := call.Args[0].(*ast.Field); ok && !isGrouped {
		value := c.Before.Scope.Lookup(f.Name)
		isComputed := value != nil && plan.IsPath(value) && !plan.IsPath(plan.Origin(c.Before.Plan.Root, value))
		isBlocked = isBlocked || isComputed
	}
	if isBlocked {
		c.Report(call, call.Name.Text)
	}
}

// isNeededWindow reports whether a stage is eventstats or streamstats, and something may use what it adds.
func (q Query) isNeededWindow(stage *bind.Stage) bool {
	if !isOneOf(stage, "eventstats", "streamstats") {
		return false
	}
	return slices.ContainsFunc(stage.Scope.Fields.Except(stage.Before.Scope.Fields), func(added scope.Field) bool {
		return slices.Contains(q.Bound.Plan().Fields, added.Column) || strings.Contains(q.Text[stage.Command.Span().End:], added.Name)
	})
}
