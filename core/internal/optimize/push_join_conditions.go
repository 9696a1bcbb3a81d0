package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var pushJoinConditions = ruleFor("PushJoinConditions",
	"A row that fails a condition on its own side matches nothing, so it can go early unless the join keeps such rows.",
	func(join *plan.Join, _ sharing) plan.Node {
		if anyVolatile(join.Conditions) || slices.ContainsFunc(join.Conditions, plan.IsCorrelated) {
			return nil
		}
		matching := join.Matching(join.Conditions)
		if join.Kind.KeepsLeft() {
			matching.Left = nil
		}
		if join.Kind.KeepsRight() {
			matching.Right = nil
		}
		moved := slices.Concat(matching.Left, matching.Right)
		if len(moved) == 0 {
			return nil
		}
		narrowed := *join
		narrowed.Left, narrowed.Right = filtered(join.Left, matching.Left, join), filtered(join.Right, matching.Right, join)
		narrowed.Conditions = without(join.Conditions, moved...)
		return &narrowed
	})

func without(conditions []plan.Expr, unwanted ...plan.Expr) []plan.Expr {
	return slices.DeleteFunc(slices.Clone(conditions), func(e plan.Expr) bool { return slices.Contains(unwanted, e) })
}
