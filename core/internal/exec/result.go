package exec

import (
	"math"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/vector"
)

// Result is the rows of a plan.
type Result struct {
	Batches     []*vector.Batch // with the plan's Fields
	Rows        int
	SummaryRows []int
	Truncated   bool // the size limit cut rows off
	SummaryCut  bool // a summary row among them
}

// Run reads up to sizeLimit rows, or all for 0, and then as many as it takes to say what was cut off.
func (x *Execution) Run(sizeLimit int) (*Result, error) {
	if sizeLimit == 0 {
		sizeLimit = math.MaxInt
	}
	result, fields := &Result{}, positions(x.plan.Fields, x.plan.Root)
	outputs := positions(x.plan.Outputs(), x.plan.Root)
	for read := 0; !result.Truncated || x.plan.Summary != nil && !result.SummaryCut; {
		b, err := x.root.next()
		if result.Rows == sizeLimit && diag.Is(err, diag.Evaluation) {
			result.Truncated = true // a row that is cut off raises no error
			break
		}
		if b == nil {
			return result, err
		}
		if x.plan.Summary != nil {
			result.noteSummaries(b.Vector(outputs[len(fields)]), read, sizeLimit)
		}
		if kept := b.Pick(fields).Slice(0, min(b.Len(), sizeLimit-result.Rows)); kept.Len() > 0 {
			x.env.Hold(kept.Bytes())
			result.Batches, result.Rows = append(result.Batches, kept), result.Rows+kept.Len()
		}
		read += b.Len()
		result.Truncated = read > sizeLimit
	}
	return result, nil
}

func (r *Result) noteSummaries(marks *vector.Vector, firstRow, sizeLimit int) {
	for i, marked := range marks.Bools() {
		switch row := firstRow + i; {
		case !marked || marks.IsNull(i):
		case row < sizeLimit:
			r.SummaryRows = append(r.SummaryRows, row)
		default:
			r.SummaryCut = true
		}
	}
}
