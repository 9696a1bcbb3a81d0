package optimize

import "ppl-playground/core/internal/plan"

// A limit, a window and a dedup all depend on which rows come first, so a reverse stays above them.
var pushReverse = ruleFor("PushReverse",
	"A filter or projection treats each row by itself, so it may as well get them reversed.",
	func(reverse *plan.Reverse, s sharing) plan.Node {
		switch input := s.own(reverse.Input).(type) {
		case *plan.Filter:
			if !anyVolatile(input.Conditions) {
				return sink(reverse, input)
			}
		case *plan.Project:
			if !anyVolatile(input.Items.Exprs()) {
				return sink(reverse, input)
			}
		}
		return nil
	})
