package optimize

import (
	"slices"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
)

var recognizeReverse = ruleFor("RecognizeReverse",
	"Sorting by descending row numbers, which are then dropped, is giving the rows last to first.",
	func(project *plan.Project, s sharing) plan.Node {
		sort, _ := s.own(project.Input).(*plan.Sort)
		if sort == nil || !sort.Keys[0].Descending {
			return nil
		}
		window, _ := s.own(sort.Input).(*plan.Window)
		if window == nil || !numbersRows(window) {
			return nil
		}
		number := window.Measures[0].Column
		if sort.Keys[0].Column != number || slices.Contains(project.Uses(), number) {
			return nil
		}
		reverse := &plan.Reverse{Unary: plan.Over(window.Input, sort.Span())}
		if isIdle(project.Items, reverse) {
			return reverse
		}
		return project.WithInputs(reverse)
	})

func numbersRows(w *plan.Window) bool {
	return len(w.Measures) == 1 && len(w.Keys) == 0 && w.Frame != nil && *w.Frame == function.Frame{} &&
		w.Measures[0].Expr.(*plan.Call).Name == "row_number"
}
