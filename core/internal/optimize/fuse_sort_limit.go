package optimize

import "ppl-playground/core/internal/plan"

var fuseSortLimit = ruleFor("FuseSortLimit",
	"Only the first rows of the sort are wanted, and TopK breaks ties as Sort does, so the others need not be kept.",
	func(limit *plan.Limit, s sharing) plan.Node {
		if sort, ok := s.own(limit.Input).(*plan.Sort); ok {
			return &plan.TopK{Sort: *sort, Range: limit.Range}
		}
		return nil
	})
