package optimize

import "ppl-playground/core/internal/plan"

var flipSort = ruleFor("FlipSort",
	"Sorted rows read backward are the rows sorted the other way, with nulls and ties flipped too.",
	func(reverse *plan.Reverse, s sharing) plan.Node {
		if sort, ok := s.own(reverse.Input).(*plan.Sort); ok {
			return &plan.Sort{Unary: sort.Unary, Keys: plan.Flip(sort.Keys), ReverseTies: !sort.ReverseTies}
		}
		return nil
	})
