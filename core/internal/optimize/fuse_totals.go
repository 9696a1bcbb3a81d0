package optimize

import "ppl-playground/core/internal/plan"

var fuseTotals = ruleFor("FuseTotals",
	"The ordering key only puts the summary after the data, so one pass can let the rows through and add their sums at the end.",
	func(sort *plan.Sort, s sharing) plan.Node {
		union := unionInKeyOrder(sort, s)
		if union == nil || len(union.Branches) != 2 {
			return nil
		}
		data, _ := s.own(union.Branches[0]).(*plan.Project)
		summary, _ := s.own(union.Branches[1]).(*plan.Project)
		if data == nil || summary == nil {
			return nil
		}
		sums, _ := s.own(summary.Input).(*plan.Aggregate)
		if sums == nil || len(sums.Keys) > 0 || sums.Input != data.Input {
			return nil
		}
		totals := &plan.Totals{Unary: plan.Over(data.Input, sort.Span()), Measures: sums.Measures}
		inData, inSummary := data.Items.Definitions(), summary.Items.Definitions()
		for i, column := range union.Output {
			totals.Data = append(totals.Data, plan.Item{Column: column, Expr: inData[union.Sources[0][i]]})
			totals.Summary = append(totals.Summary, inSummary[union.Sources[1][i]])
		}
		return totals
	})
