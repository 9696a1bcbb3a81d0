package optimize

import "ppl-playground/core/internal/plan"

var scanBackward = ruleFor("ScanBackward",
	"A table can be read from its last row, and then nothing needs to be held.",
	func(reverse *plan.Reverse, s sharing) plan.Node {
		scan, ok := s.own(reverse.Input).(*plan.Scan)
		if !ok {
			return nil
		}
		backward := *scan
		backward.Backward = !scan.Backward
		return &backward
	})
