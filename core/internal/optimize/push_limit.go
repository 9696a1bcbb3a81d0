package optimize

import "ppl-playground/core/internal/plan"

var pushLimit = ruleFor("PushLimit",
	"A projection keeps every row in its place, so the limit can come first; and a range of a range is one range.",
	func(limit *plan.Limit, s sharing) plan.Node {
		switch input := s.own(limit.Input).(type) {
		case *plan.Project:
			if !anyVolatile(input.Items.Exprs()) {
				return sink(limit, input)
			}
		case *plan.Limit:
			return &plan.Limit{Unary: plan.Over(input.Input, limit.Span()), Range: limit.Range.Within(input.Range)}
		case *plan.TopK:
			return &plan.TopK{Sort: input.Sort, Range: limit.Range.Within(input.Range)}
		}
		return nil
	})
