package eval

import (
	"slices"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// Selector returns the rows of a batch that pass a test, in order.
type Selector func(*vector.Batch) ([]int32, error)

// Filter returns the selector of the rows where all conditions are true. A condition raises no
// error for a row that one before it dropped.
func (s Scope) Filter(conditions []plan.Expr) Selector {
	return s.FilterUnless(conditions, make([]bool, len(conditions)))
}

// FilterUnless is Filter for a caller that, before each batch, marks the conditions that it knows to hold throughout.
func (s Scope) FilterUnless(conditions []plan.Expr, holds []bool) Selector {
	return withUnfusedRetry(s, func(s Scope) func(*vector.Batch) ([]int32, error) {
		var stages []stage
		for start := 0; start < len(conditions); {
			end := start + s.stageLength(conditions[start:])
			stages, start = append(stages, s.stage(conditions[start:end], holds[start:end])), end
		}
		return func(b *vector.Batch) ([]int32, error) { return s.inTurn(stages, b) }
	})
}

// stage is some conditions that are tested in one loop.
type stage struct {
	selectRows Selector
	holds      []bool
}

// stageLength counts the leading conditions to test in one loop. Testing a cheap one on all rows
// costs less than gathering the rows that are left.
func (s Scope) stageLength(conditions []plan.Expr) int {
	const mostPerKernel = 8
	conditions = conditions[:min(len(conditions), mostPerKernel)]
	if costly := slices.IndexFunc(conditions, func(e plan.Expr) bool { return !s.fuse || !isCheap(e) }); costly >= 0 {
		return max(costly, 1)
	}
	return len(conditions)
}

func isCheap(condition plan.Expr) bool {
	return !plan.Contains(condition, func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && call.Impl.Kernel == nil && call.Name != "=" && call.Name != "!="
	})
}

func (s Scope) inTurn(stages []stage, b *vector.Batch) (rows []int32, _ error) {
	tested := false
	for _, stage := range stages {
		if !slices.Contains(stage.holds, false) {
			continue
		}
		left, keptAll := b, !tested || len(rows) == b.Len()
		if !keptAll {
			left = s.env.Select(b, rows)
		}
		kept, err := stage.selectRows(left)
		if err != nil || len(kept) == 0 {
			return nil, err
		}
		if !keptAll {
			kept = kernel.Gather(s.env.Kernels, kept, rows, kept)
		}
		rows, tested = kept, true
	}
	if !tested {
		return s.env.Kernels.Sequence(nil, 0, 1, b.Len()), nil
	}
	return rows, nil
}

func (s Scope) stage(conditions []plan.Expr, holds []bool) stage {
	unfused := make([]stage, len(conditions))
	for i, condition := range conditions {
		unfused[i] = stage{s.whereTrue(s.fallback(condition)), holds[i : i+1]}
	}
	if !s.fuse {
		return unfused[0]
	}
	parts := make([]fragment, len(conditions))
	for i, condition := range conditions {
		parts[i] = s.fragment(condition, maxFusedDepth)
	}
	var kept []int32
	return stage{holds: holds, selectRows: func(b *vector.Batch) ([]int32, error) {
		var all *kernel.Expr
		for i, part := range parts {
			if holds[i] {
				continue
			}
			switch expr, err := part(b); {
			case err != nil:
				return nil, err
			case expr == nil:
				return s.inTurn(unfused, b)
			case all == nil:
				all = expr
			default:
				all = kernel.Binary(kernel.And, all, expr)
			}
		}
		rows, ok := s.env.Kernels.Select(s.env.Kernels.Scratch(b.Len()), all, b.Len())
		if !ok {
			return nil, errOverflow
		}
		if !s.Reuse {
			return slices.Clone(rows), nil
		}
		kept = append(kept[:0], rows...)
		return kept, nil
	}}
}

func (s Scope) whereTrue(condition Program) Selector {
	return func(b *vector.Batch) ([]int32, error) {
		v, err := s.vector(condition, b)
		if err != nil {
			return nil, err
		}
		rows, _ := s.env.Kernels.Select(nil, kernel.Column(v), b.Len())
		return rows, nil
	}
}
