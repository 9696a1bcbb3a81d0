package exec

import (
	"slices"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// sorter orders row numbers, and leaves the other columns where they are.
type sorter struct {
	*Execution
	*plan.Sort
	keys []int // positions
}

func (x *Execution) sorter(n *plan.Sort) sorter { return sorter{x, n, positions(n.Uses(), n.Input)} }

func (x *Execution) sort(n *plan.Sort) operator {
	x.promise(n.Input, demand{readsAll: true})
	input, s := x.open(n.Input), x.sorter(n)
	return &blocking{func() (*vector.Batch, error) {
		held := buffer{env: x.env}
		if err := held.fill(input); err != nil || held.rows == 0 {
			return nil, err
		}
		all := x.env.Concat(held.batches)
		rows, err := s.order(all)
		if err != nil {
			return nil, err
		}
		return x.env.Select(all, rows), nil
	}}
}

func (s sorter) order(b *vector.Batch) ([]int32, error) {
	const bytesPerRow = 32 // keys and row numbers, twice over
	if err := s.env.Afford(bytesPerRow * b.Len()); err != nil {
		return nil, err
	}
	rows := s.env.Kernels.Sequence(nil, 0, 1, b.Len())
	if s.ReverseTies {
		slices.Reverse(rows)
	}
	for i, key := range slices.Backward(s.Keys) {
		if err := s.env.Check(); err != nil {
			return nil, err
		}
		s.env.Kernels.SortBy(rows, s.key(b, i), kernel.Order{Descending: key.Descending, NullsLast: key.Descending})
	}
	return rows, nil
}

func (s sorter) key(b *vector.Batch, index int) *vector.Vector {
	return s.env.Gather(b.Columns()[s.keys[index]], b.Len())
}

// reverse holds its input, and gives the batches last to first.
type reverse struct {
	input operator
	held  buffer
}

func (x *Execution) reverse(n *plan.Reverse) operator {
	return &reverse{x.open(n.Input), buffer{env: x.env}}
}

func (r *reverse) next() (*vector.Batch, error) {
	if r.input != nil {
		if err := r.held.fill(r.input); err != nil {
			return nil, err
		}
		r.input = nil
	}
	last := len(r.held.batches) - 1
	if last < 0 {
		return nil, nil
	}
	b := r.held.batches[last]
	r.held.batches = r.held.batches[:last]
	return b.Reversed(), nil
}
