package compat

import (
	"slices"

	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:      "window-aggregation",
		Kind:    Refused,
		Doc:     "A cluster's `eventstats` and `streamstats` lack the percentiles, `first`, `last`, `take`, `list`, `values` and `distinct_count_approx`.",
		Example: "source=employees | eventstats median(salary)",
		Message: "a cluster has no %s in %s",
		Given:   inWindow,
		Call:    checkWindowAggregation,
	}, Rule{
		ID:      "short-count",
		Kind:    BadSyntax,
		Doc:     "`c` stands for `count` only without an argument, or with `eval(...)`.",
		Example: "source=employees | stats c(level) as levels",
		Message: "a cluster's c takes no such argument",
		For:     "count",
		Call: func(c Call) {
			name := c.Written.(*ast.Call).Name
			if name.Text != "c" || len(c.Args) == 0 || c.Resolved.InWindow {
				return
			}
			if inner, isCall := c.argNode(0).(*ast.Call); !isCall || inner.Name.Text != "eval" {
				c.ReportWithFix(name, replace("Use count", name, "count"))
			}
		},
	}, Rule{
		ID:   "picks-null",
		Kind: Wrong,
		Doc: "`first`, `last`, `earliest`, `latest` and `take` skip nulls. A cluster does too, except where its index computes them: " +
			"there it picks rows before it looks at their values.",
		Example: "source=t | stats first(n)",
		Table:   Table{`{"n":{"type":"long"}}`, `{"n":null} {"n":1}`},
		Message: "a cluster picks the rows for first, last, earliest, latest and take without skipping their nulls",
		Needs:   "stats",
		Given:   runnable,
		Query:   checkPickedNulls,
	}, Rule{
		ID:      "extreme-of-text",
		Kind:    Wrong,
		Doc:     "Of a `text` field without a keyword, a cluster's `min` and `max` give some other value than the least or greatest.",
		Example: "source=t | stats max(s)",
		Table:   Table{`{"s":{"type":"text"}}`, `{"s":"b"} {"s":"a"}`},
		Message: "a cluster cannot order the text field %s, so its %s gives some other value",
		For:     "stats",
		Given:   extreme,
		Command: checkTextExtremes,
	})
}

func checkWindowAggregation(c Call) {
	if c.Resolved == nil || !c.Resolved.InWindow {
		return
	}
	name, command := c.Written.(*ast.Call).Name, c.Command.Keyword().Text
	switch {
	case c.Function.Has(function.StatsOnly):
		c.Report(name, name.Text, command)
	case name.Text == "distinct_count_approx":
		c.ReportWithFix(name, replace("Use "+c.Name, name, c.Name), name.Text, command)
	}
}

// readsIndex reports whether only projections and filters lie between an aggregation and its table,
// so that a cluster has its index compute it.
func readsIndex(aggregate *plan.Aggregate) (isIndex, isFiltered bool) {
	source := aggregate.Input
	for plan.Is[*plan.Project](source) || plan.Is[*plan.Filter](source) {
		isFiltered = isFiltered || plan.Is[*plan.Filter](source)
		source = source.Inputs()[0]
	}
	_, isIndex = source.(*plan.Scan)
	return isIndex, isFiltered
}

func checkPickedNulls(q Query) {
	picks := func(call expr.Call) bool { return isPicker(call.Function) }
	if !slices.ContainsFunc(q.Bound.Calls, picks) || !isQuick(q.Bound.Plan().Root) {
		return
	}
	q.reportIfChanged(func(n plan.Node) plan.Node {
		aggregate, ok := n.(*plan.Aggregate)
		if !ok || !q.madeBy(n, "stats") {
			return nil
		}
		if isIndex, _ := readsIndex(aggregate); !isIndex {
			return nil
		}
		return q.pickingNulls(aggregate)
	})
}

func isPicker(f *function.Function) bool {
	return f.Has(function.PicksByOrder) || f == function.Aggregate("take")
}

// pickingNulls returns an aggregation that picks among arrays of one value, which are never null, and
// then unwraps them. It returns nil if no picked field has nulls.
func (q Query) pickingNulls(aggregate *plan.Aggregate) plan.Node {
	build := typed.Builder{Env: q.env}
	inner, items := *aggregate, plan.Keep(aggregate.Columns()...)
	inner.Measures = slices.Clone(aggregate.Measures)
	changed := false
	for i, measure := range aggregate.Measures {
		call := measure.Expr.(*plan.Call)
		if !isPicker(call.Function) || call.Args[0].Type().IsNested() || plan.StoredValues(aggregate.Input, call.Args[0]) == nil {
			continue
		}
		args := append([]plan.Expr{build.MustCall("array", call.Args[0])}, call.Args[1:]...)
		inner.Measures[i] = plan.Define(measure.Column.Name, build.MustAggregate(call.Name, args...))
		picked := inner.Measures[i].Column
		item := &items[slices.Index(aggregate.Columns(), measure.Column)]
		if call.Name == "take" {
			present := build.MustCall("mvappend", build.MustCall("flatten_arrays", picked))
			orEmpty := build.MustCall("ifnull", present, build.MustCall("array"))
			item.Expr = build.MustCall("case", build.MustCall("isnotnull", picked), orEmpty)
		} else {
			item.Expr = build.MustCall("first_element", picked)
		}
		changed = changed || plan.MayBeNull(aggregate.Input, call.Args[0])
	}
	if !changed {
		return nil
	}
	return &plan.Project{Unary: plan.Over(&inner, aggregate.Span()), Items: items}
}

// aggregateOf returns the node that a stats command made, or nil.
func aggregateOf(c Command) *plan.Aggregate {
	for n := c.Plan.Root; len(n.Inputs()) == 1; n = n.Inputs()[0] {
		if aggregate, ok := n.(*plan.Aggregate); ok {
			return aggregate
		}
	}
	return nil
}

func checkTextExtremes(c Command) {
	aggregate := aggregateOf(c)
	if aggregate == nil {
		return
	}
	isIndex, _ := readsIndex(aggregate)
	for _, measure := range aggregate.Measures {
		call := measure.Expr.(*plan.Call)
		if !isIndex || call.Name != "min" && call.Name != "max" {
			continue
		}
		if column, isField := call.Args[0].(*plan.Column); isField && c.isTextOnly(aggregate, column) {
			c.Report(ast.Word{At: ast.At(call.Span)}, column, call.Name)
		}
	}
}
