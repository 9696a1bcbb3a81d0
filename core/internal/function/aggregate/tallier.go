package aggregate

import (
	"math"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// tallier is a count, sum, minimum or maximum that kernels compute.
type tallier struct {
	fold   kernel.Fold
	t      *types.Type // of the results
	env    *queryenv.Env
	states kernel.States
	buffer kernel.Buffer
}

func newTallier(fold kernel.Fold, t *types.Type, env *queryenv.Env) *tallier {
	return &tallier{fold: fold, t: t, env: env}
}

func (t *tallier) ForgetsRows() {}

func (t *tallier) grow(groupCount int) { t.env.Hold(t.states.Grow(t.fold, groupCount)) }

// read returns the argument, or nil if there is none.
func (t *tallier) read(args *vector.Batch, groups Groups) (*vector.Vector, kernel.Rows) {
	rows := kernel.Rows{Length: args.Len(), Groups: groups.IDs}
	if len(args.Columns()) == 0 {
		return nil, rows
	}
	// Rows that a filter chose are folded where they lie, unless a join has made some of them null.
	column := args.Columns()[0]
	if source := column.Ungathered(); source != nil && t.env.Kernels.AllPresent(column.Rows) {
		rows.Selection = column.Rows
		return source, rows
	}
	return t.env.Borrow(column, args.Len(), &t.buffer), rows
}

func (t *tallier) Task(args *vector.Batch, groups Groups) kernel.Task {
	t.grow(groups.Count)
	v, rows := t.read(args, groups)
	return kernel.Task{Fold: t.fold, States: &t.states, Values: v, Rows: rows}
}

func (t *tallier) Add(args *vector.Batch, groups Groups) {
	t.env.Kernels.AggregateAll([]kernel.Task{t.Task(args, groups)})
}

func (t *tallier) Result(groupCount int) (*vector.Vector, error) {
	t.grow(groupCount)
	if t.fold == kernel.Count {
		return t.states.Counts(), nil
	}
	results, ok := t.env.Kernels.Results(&t.states, t.t)
	if !ok {
		return nil, errSumOverflows()
	}
	return results, nil
}

func (t *tallier) Slide(args *vector.Batch, groups Groups) (*vector.Vector, error) {
	t.grow(groups.Count)
	v, rows := t.read(args, groups)
	results, ok := t.env.Kernels.Running(nil, t.fold, &t.states, v, rows, t.t)
	if ok {
		return results, nil
	}
	return results.Slice(0, t.firstOverflow(args.Vector(0), groups)), errSumOverflows()
}

// firstOverflow undoes the additions of a batch, to find the first row whose sum overflowed.
func (t *tallier) firstOverflow(v *vector.Vector, groups Groups) (first int) {
	for row := v.Len() - 1; row >= 0; row-- {
		group := int(groups.Of(row))
		state := tally(t.states.At(group, vector.Ints))
		if state.Carry != 0 {
			first = row
		}
		if n := v.Ints()[row]; !v.IsNull(row) {
			state.merge(&tally{Int: -n, Carry: function.OneIf[int64](n == math.MinInt64)})
			t.states.Set(group, kernel.State(state))
		}
	}
	return first
}

// averager divides sums, whose type is that of the values, by their counts.
type averager struct {
	*tallier
	mean func(*tally) (float64, error)
}

func (a *averager) Result(groupCount int) (*vector.Vector, error) {
	sums, overflow := a.tallier.Result(groupCount)
	if overflow == nil && a.t.Kind != types.FloatKind {
		quotient := kernel.Binary(kernel.Div, kernel.ToFloat(kernel.Column(sums)), kernel.ToFloat(kernel.Column(a.states.Counts())))
		means, _ := a.env.Kernels.Compute(nil, quotient, types.Double, groupCount)
		return means, nil
	}
	return function.Rows(types.Double, groupCount, vector.Bitmap{}, func(group int) (float64, error) {
		return a.mean(new(tally(a.states.At(group, vector.LayoutOf(a.t)))))
	})
}
