package compat

import (
	"slices"

	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:      "totals-null-as-zero",
		Kind:    Wrong,
		Doc:     "A cluster turns a null in an `int` or `float` field into 0: under `addcoltotals` in the data rows themselves, under `addtotals` in the row's total, and where `union` widens it.",
		Example: "source=t | addcoltotals",
		Table:   Table{`{"n":{"type":"integer"}}`, `{"n":1} {"n":null}`},
		Message: "a cluster turns the nulls of an int or float field into 0 here",
		Needs:   "addtotals addcoltotals union",
		Given:   runnable,
		Query:   checkWidenedNulls,
	}, Rule{
		ID:      "sum-of-nothing",
		Kind:    Wrong,
		Doc:     "A `sum`, or a percentile of integers, without values is null. A cluster gives 0 where its index computes it, and null elsewhere, as after a `head`.",
		Example: "source=employees | where age > 200 | stats sum(salary)",
		Message: "a cluster gives 0, not null, for a sum or percentile without values",
		Needs:   "stats addtotals addcoltotals",
		Given:   runnable,
		Query:   checkEmptySums,
	}, Rule{
		ID:      "total-of-nothing",
		Kind:    Refused,
		Doc:     "`addtotals` adds no field when it has no numeric field to add up, so a cluster refuses a later use of that field.",
		Example: "source=employees | fields name | addtotals | sort Total",
		Message: "there is nothing to add up, so a cluster has no field %q after this",
	}, Rule{
		ID:      "totals-wildcard",
		Kind:    Differs,
		Doc:     "The totals take wildcards in their list of fields. A cluster ignores such a name.",
		Example: "source=employees | fields salary | addcoltotals sal*",
		Message: "a cluster takes no wildcard here, and adds nothing up for %s",
		For:     "addtotals addcoltotals",
		Command: func(c Command) {
			for _, f := range c.Command.(*ast.Totals).Fields {
				if scope.IsPattern(f.Name) && len(scope.Matching(f.Name, c.Before.Scope.Fields.Names())) > 0 {
					c.Report(f, f.Name)
				}
			}
		},
	})
}

// checkWidenedNulls looks at the conversions to bigint and double, in which a cluster loses the null.
func checkWidenedNulls(q Query) {
	q.reportIfChanged(func(n plan.Node) plan.Node {
		project, ok := n.(*plan.Project)
		if !ok || !q.madeBy(n, "addtotals", "addcoltotals", "union") {
			return nil
		}
		changed := false
		zeroed := func(e plan.Expr) plan.Expr {
			call, ok := e.(*plan.Call)
			if !ok || call.Function != nil || !widens(call) || !plan.MayBeNull(project.Input, call.Args[0]) {
				return nil
			}
			changed = true
			return q.orZero(e)
		}
		items := slices.Clone(project.Items)
		for i, item := range items {
			items[i].Expr = plan.Replace(item.Expr, zeroed)
		}
		if !changed {
			return nil
		}
		return &plan.Project{Unary: project.Unary, Items: items}
	})
}

func widens(cast *plan.Call) bool {
	from := cast.Args[0].Type().Kind
	return (from == types.IntKind || from == types.FloatKind) && cast.Type().IsNumeric()
}

// checkEmptySums is silent on large tables: sums are too common to warn of without looking.
func checkEmptySums(q Query) {
	sums := func(call expr.Call) bool {
		measure, ok := call.Result.(*plan.Call)
		return ok && isZeroOfNothing(measure)
	}
	mayMeet := slices.ContainsFunc(q.Bound.Calls, sums) || q.has("addtotals", "addcoltotals")
	if !mayMeet || !isQuick(q.Bound.Plan().Root) {
		return
	}
	q.reportIfChanged(func(n plan.Node) plan.Node {
		aggregate, ok := n.(*plan.Aggregate)
		if !ok || !q.madeBy(n, "stats", "addtotals", "addcoltotals") {
			return nil
		}
		isIndex, isFiltered := readsIndex(aggregate)
		if !isIndex {
			return nil
		}
		mayHaveNoRows := isFiltered && len(aggregate.Keys) == 0
		return q.zeroingSums(aggregate, func(summed plan.Expr) bool { return mayHaveNoRows || plan.MayBeNull(aggregate.Input, summed) })
	})
}

// zeroingSums returns an aggregation in which the sums and percentiles that may be null are 0 instead, or nil if there are none.
func (q Query) zeroingSums(aggregate *plan.Aggregate, mayBeEmpty func(summed plan.Expr) bool) plan.Node {
	inner, items := *aggregate, plan.Keep(aggregate.Columns()...)
	inner.Measures = slices.Clone(aggregate.Measures)
	changed := false
	for i, measure := range aggregate.Measures {
		if call := measure.Expr.(*plan.Call); isZeroOfNothing(call) && mayBeEmpty(call.Args[0]) {
			inner.Measures[i] = plan.Define(measure.Column.Name, call)
			items[slices.Index(aggregate.Columns(), measure.Column)].Expr = q.orZero(inner.Measures[i].Column)
			changed = true
		}
	}
	if !changed {
		return nil
	}
	return &plan.Project{Unary: plan.Over(&inner, aggregate.Span()), Items: items}
}

func isZeroOfNothing(call *plan.Call) bool {
	isPercentile := call.Name == "percentile" || call.Name == "median"
	return call.Name == "sum" || isPercentile && call.Type().IsInteger()
}

func (q Query) orZero(e plan.Expr) plan.Expr {
	build := typed.Builder{Env: q.env}
	return build.MustCall("ifnull", e, build.MustConvert(typed.Constant(0), e.Type()))
}
