package exec

import (
	"slices"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// topK holds the best rows so far in their order of arrival, and trims them to k whenever they
// have grown fourfold. The worst row kept is a threshold that most later rows fail on their first key.
type topK struct {
	sorter
	k         int
	held      buffer
	threshold *vector.Vector // one row; nil until there have been k
	scratch   []int32
}

func (x *Execution) topK(n *plan.TopK) operator {
	input := x.open(n.Input)
	t := &topK{sorter: x.sorter(&n.Sort), k: n.Range.Offset + n.Range.Count, held: buffer{env: x.env}}
	return &blocking{func() (*vector.Batch, error) {
		if n.Range.Count == 0 {
			return nil, nil
		}
		if err := each(input, t.add); err != nil || t.held.rows <= n.Range.Offset {
			return nil, err
		}
		all, best, err := t.best()
		if err != nil {
			return nil, err
		}
		return all.Select(best[n.Range.Offset:]), nil
	}}
}

func (t *topK) add(b *vector.Batch) error {
	if t.threshold != nil {
		b = keepRows(b, t.contenders(t.key(b, 0)))
	}
	if b.Len() > 0 {
		t.held.add(b)
	}
	if t.held.rows/4 < t.k {
		return nil
	}
	all, best, err := t.best()
	if err != nil {
		return err
	}
	t.threshold = t.key(all, 0).Take(best[len(best)-1:])
	slices.Sort(best)
	t.held.clear()
	t.held.add(all.Select(best))
	return nil
}

// best returns the rows held, and the first k of them in sorted order.
func (t *topK) best() (*vector.Batch, []int32, error) {
	all := vector.ConcatBatches(t.held.batches)
	rows, err := t.order(all)
	return all, rows[:min(t.k, len(rows))], err
}

// contenders returns the rows whose first key is no worse than the threshold.
func (t *topK) contenders(key *vector.Vector) []int32 {
	if beaten := t.beaten(key); beaten != nil {
		t.scratch, _ = t.env.Kernels.Select(t.scratch[:cap(t.scratch)], kernel.Not(beaten), key.Len())
		return slices.Clone(t.scratch)
	}
	var rows []int32
	compare := vector.Comparer(key, t.threshold)
	for row := range int32(key.Len()) {
		if order := compare(row, 0); order == 0 || (order > 0) == t.Keys[0].Descending {
			rows = append(rows, row)
		}
	}
	return rows
}

// beaten is a kernel's test for the rows that are surely worse than the threshold, or nil.
func (t *topK) beaten(key *vector.Vector) *kernel.Expr {
	var bound *kernel.Expr
	switch {
	case t.threshold.IsNull(0):
		return nil
	case key.Layout() == vector.Ints:
		bound = kernel.Int(t.threshold.Ints()[0])
	case key.Layout() == vector.Floats:
		bound = kernel.Float(t.threshold.Floats()[0])
	default:
		return nil
	}
	values := kernel.Column(key)
	if t.Keys[0].Descending {
		return kernel.Binary(kernel.Or, kernel.IsNull(values), kernel.Binary(kernel.Lt, values, bound))
	}
	return kernel.Binary(kernel.And, kernel.Not(kernel.IsNull(values)), kernel.Binary(kernel.Gt, values, bound))
}
