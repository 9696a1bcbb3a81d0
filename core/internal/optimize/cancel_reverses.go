package optimize

import "ppl-playground/core/internal/plan"

var cancelReverses = ruleFor("CancelReverses",
	"Reversing twice leaves the rows as they were.",
	func(reverse *plan.Reverse, s sharing) plan.Node {
		if inner, ok := s.own(reverse.Input).(*plan.Reverse); ok {
			return inner.Input
		}
		return nil
	})
