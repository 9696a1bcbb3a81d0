package optimize

import "ppl-playground/core/internal/plan"

var dropNeedlessSort = ruleFor("DropNeedlessSort",
	"The input already promises this order, and a stable sort would leave it alone.",
	func(sort *plan.Sort, _ sharing) plan.Node {
		if !sort.ReverseTies && sort.Input.Order().Satisfies(sort.Keys) {
			return sort.Input
		}
		return nil
	})
