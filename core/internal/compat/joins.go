package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:      "costly-join-type",
		Kind:    Refused,
		Doc:     "A cluster refuses `right`, `full` and `cross` joins unless `plugins.calcite.all_join_types.allowed` is set.",
		Example: "source=employees | head 2 | cross join left=a right=b on 1 = 1 employees",
		Message: "a cluster refuses a %s join, unless plugins.calcite.all_join_types.allowed is set",
		For:     "join",
		Command: checkJoinType,
	}, Rule{
		ID:      "anti-join-null-key",
		Kind:    Wrong,
		Doc:     "A cluster's `anti` join on one equality loses the left rows whose key is null, though they have no match.",
		Example: "source=t | anti join left=a right=b on a.n = b.n t",
		Table:   Table{`{"n":{"type":"long"}}`, `{"n":1} {"n":null}`},
		Message: "a cluster's anti join loses the rows whose key is null; where not exists [...] keeps them",
		Needs:   "join",
		Given:   runnable,
		Query:   checkAntiJoins,
	}, Rule{
		ID:      "graphlookup-drops-rows",
		Kind:    Wrong,
		Doc:     "`graphlookup` lists every row that it reaches. A cluster leaves out a row whose links all lead to values already seen.",
		Example: "source=employees | head 1 | graphlookup employees start=level edge=level-->level as peers",
		Message: "a cluster leaves out the rows whose links all lead to values already seen",
	}, Rule{
		ID:      "subquery-number-types",
		Kind:    Wrong,
		Doc:     "In `in [...]`, a correlated subquery and a `semi` join, a cluster takes numbers of different types to be unequal, even `int` and `bigint`.",
		Example: "source=employees | eval n = length(name) | where n in [source=accounts | fields account_number]",
		Message: "here a cluster never finds a value of type %s equal to one of type %s; cast one of them",
		Given:   subsearch,
		Query:   checkInSubqueries,
		For:     "=",
		Call: func(c Call) {
			join, isJoin := c.Command.(*ast.Join)
			isSemiJoin := isJoin && join.Kind != nil && strings.EqualFold(join.Kind.Text, "semi")
			if isSemiJoin || slices.ContainsFunc(c.Args, plan.IsCorrelated) {
				c.checkNumberTypes(c.Written, c.Args[0], c.Args[1])
			}
		},
	})
}

func checkJoinType(c Command) {
	join := c.Command.(*ast.Join)
	written, given := c.Options.Given("type")
	if !given && join.Kind != nil {
		written = *join.Kind
	}
	hasCondition, isNamedTwice := join.On != nil || len(join.Fields) > 0, given && join.Kind != nil
	switch kind := strings.ToLower(written.Text); {
	case kind == "cross" && hasCondition && !isNamedTwice:
		c.ReportWithFix(written, replace("Use an inner join", written, "inner"), kind)
	case kind == "right", kind == "full", kind == "cross":
		c.Report(written, kind)
	}
}

func checkAntiJoins(q Query) {
	q.reportIfChanged(func(n plan.Node) plan.Node {
		join, ok := n.(*plan.Join)
		if !ok || join.Kind != plan.AntiJoin || len(join.Conditions) != 1 {
			return nil
		}
		keys := join.Matching(join.Conditions).Keys
		if len(keys) == 0 || !plan.MayBeNull(join.Left, keys[0].Left) {
			return nil
		}
		hasKey := typed.Builder{Env: q.env}.MustCall("isnotnull", keys[0].Left)
		return &plan.Filter{Unary: plan.Over(join, join.Span()), Conditions: []plan.Expr{hasKey}}
	})
}

func checkInSubqueries(q Query) {
	if !slices.ContainsFunc(q.Nodes, func(n ast.Node) bool { _, ok := n.(*ast.InSubquery); return ok }) {
		return
	}
	asWritten := func(e plan.Expr) plan.Expr {
		if cast, ok := e.(*plan.Call); ok && cast.Function == nil && !strings.HasPrefix(strings.ToLower(q.Text[cast.Span.Start:]), "cast") {
			return cast.Args[0]
		}
		return e
	}
	nodes, _ := plan.Walk(q.Bound.Plan().Root)
	for _, n := range nodes {
		if join, ok := n.(*plan.Join); ok {
			for _, equal := range join.In {
				if operands := plan.Operands(equal); len(operands) == 2 {
					q.checkNumberTypes(join, asWritten(operands[0]), asWritten(operands[1]))
				}
			}
		}
	}
}

func (q Query) checkNumberTypes(at ast.Node, a, b plan.Expr) {
	isNumberField := func(e plan.Expr) bool { return e.Type().IsNumeric() && len(plan.ColumnsIn(e)) > 0 }
	if isNumberField(a) && isNumberField(b) && a.Type().Kind != b.Type().Kind {
		q.Report(at, a.Type(), b.Type())
	}
}
