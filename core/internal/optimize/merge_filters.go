package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var mergeFilters = ruleFor("MergeFilters",
	"Two filters in a row keep the rows that pass both, tested in the same order.",
	func(filter *plan.Filter, s sharing) plan.Node {
		inner, ok := s.own(filter.Input).(*plan.Filter)
		if !ok || anyVolatile(filter.Conditions) || anyVolatile(inner.Conditions) {
			return nil
		}
		return &plan.Filter{Unary: inner.Unary, Conditions: slices.Concat(inner.Conditions, filter.Conditions)}
	})
