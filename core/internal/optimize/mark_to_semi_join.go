package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var markToSemiJoin = ruleFor("MarkToSemiJoin",
	"Only the rows with a match are kept, or only those without, so the join can drop the others itself.",
	func(filter *plan.Filter, s sharing) plan.Node {
		join, ok := s.own(filter.Input).(*plan.Join)
		if !ok || join.Kind != plan.MarkJoin || anyVolatile(filter.Conditions) {
			return nil
		}
		for _, condition := range filter.Conditions {
			kind := plan.SemiJoin
			// `not in` drops the rows whose mark is null too, which an anti join would keep.
			if call, ok := condition.(*plan.Call); ok && call.Name == "not" && call.Args[0] == join.Mark && len(join.In) == 0 {
				kind = plan.AntiJoin
			} else if condition != join.Mark {
				continue
			}
			sifted := &plan.Join{At: join.At, Kind: kind, Left: join.Left, Right: join.Right, Conditions: slices.Concat(join.Conditions, join.In)}
			mark := plan.Item{Column: join.Mark, Expr: &plan.Literal{T: join.Mark.T, Value: kind == plan.SemiJoin}}
			return filtered(extended(sifted, join, mark), without(filter.Conditions, condition), filter)
		}
		return nil
	})

// extended adds columns to those of a node.
func extended(input, origin plan.Node, items ...plan.Item) plan.Node {
	return &plan.Project{Unary: plan.Over(input, origin.Span()), Items: append(plan.Keep(input.Columns()...), items...)}
}
