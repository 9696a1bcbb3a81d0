package optimize

import "ppl-playground/core/internal/plan"

var mergeSorts = ruleFor("MergeSorts",
	"Sorts are stable, so the earlier one only decides the ties of the later one.",
	func(sort *plan.Sort, s sharing) plan.Node {
		inner, ok := s.own(sort.Input).(*plan.Sort)
		if !ok {
			return nil
		}
		ties := inner.Keys
		if sort.ReverseTies {
			ties = plan.Flip(ties)
		}
		return &plan.Sort{
			Unary: plan.Over(inner.Input, sort.Span()), Keys: plan.Then(sort.Keys, ties), ReverseTies: sort.ReverseTies != inner.ReverseTies,
		}
	})
