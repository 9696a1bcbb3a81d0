package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

// filterJoin moves conditions to a side whose rows the join never pads with nulls, and makes the
// others conditions of an inner join, where equalities become its keys.
func filterJoin(filter *plan.Filter, join *plan.Join) plan.Node {
	if anyVolatile(join.Conditions) {
		return nil
	}
	var toLeft, toRight, toJoin []plan.Expr
	rest := filter.Conditions
	if !join.Kind.KeepsRight() {
		toLeft, rest = split(rest, within(join.Left))
	}
	if join.Kind == plan.InnerJoin || join.Kind == plan.RightJoin {
		toRight, rest = split(rest, within(join.Right))
	}
	if join.Kind == plan.InnerJoin {
		toJoin, rest = split(rest, within(join))
	}
	if len(rest) == len(filter.Conditions) {
		return nil
	}
	narrowed := *join
	narrowed.Left, narrowed.Right = filtered(join.Left, toLeft, filter), filtered(join.Right, toRight, filter)
	narrowed.Conditions = slices.Concat(join.Conditions, toJoin)
	return filtered(&narrowed, rest, filter)
}

func filterLateral(filter *plan.Filter, join *plan.Lateral) plan.Node {
	toLeft, rest := split(filter.Conditions, within(join.Left))
	if len(toLeft) == 0 {
		return nil
	}
	return filtered(join.WithInputs(filtered(join.Left, toLeft, filter), join.Right), rest, filter)
}

// within takes the conditions that read nothing but a node's columns, and cannot fail on the rows
// that a join would have dropped.
func within(n plan.Node) translation {
	columns := plan.Positions(n.Columns())
	return infallible(func(condition plan.Expr) plan.Expr {
		if slices.ContainsFunc(plan.ColumnsIn(condition), func(c *plan.Column) bool { return !columns.Has(c) }) {
			return nil
		}
		return condition
	})
}
