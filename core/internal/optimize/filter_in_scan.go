package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var filterInScan = ruleFor("FilterInScan",
	"The scan can test each row as it reads it.",
	func(filter *plan.Filter, s sharing) plan.Node {
		scan, ok := s.own(filter.Input).(*plan.Scan)
		if !ok || anyVolatile(filter.Conditions) {
			return nil
		}
		filtered := *scan
		filtered.Conditions = slices.Concat(scan.Conditions, filter.Conditions)
		return &filtered
	})
