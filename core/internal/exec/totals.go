package exec

import (
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// totals sums rows as they pass, so it holds none of them.
type totals struct {
	kernels   *kernel.Runner
	input     operator // nil once the summary is out
	data      part
	sums      accumulators
	summarize func(sums *vector.Batch) (*vector.Batch, error)
}

func (x *Execution) totals(n *plan.Totals) operator {
	var l layout
	t := &totals{kernels: x.env.Kernels, data: l.add(n.Data.Exprs()...), sums: newAccumulators(&l, n.Measures)}
	t.input = x.compute(n.Input, l.exprs)
	t.summarize = projection(x.scopeOf(n.Measures.Columns()), n.Summary)
	return t
}

func (t *totals) next() (*vector.Batch, error) {
	if t.input == nil {
		return nil, nil
	}
	b, err := t.input.next()
	if err != nil {
		return nil, err
	}
	if b != nil {
		t.sums.add(t.kernels, b, function.Groups{Count: 1})
		return t.data.of(b), nil
	}
	t.input = nil
	sums, err := t.sums.results(1)
	if err != nil {
		return nil, err
	}
	return t.summarize(sums)
}
