package exec

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/group"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// grouping assigns rows to groups by keys that are part of a layout.
type grouping struct {
	*Execution
	keys  part
	table *group.Table // nil without keys

	values  []*vector.Vector // of the keys in the latest batch
	buffers []kernel.Buffer
}

func (x *Execution) grouping(l *layout, keys []plan.Expr) *grouping {
	g := &grouping{Execution: x, keys: l.add(keys...), values: make([]*vector.Vector, len(keys)), buffers: make([]kernel.Buffer, len(keys))}
	if len(keys) > 0 {
		g.table = group.NewTable(len(keys), x.env.Kernels)
	}
	return g
}

// assign returns the groups of a batch's rows, and the rows that start new ones. Both are valid until the next call.
func (g *grouping) assign(b *vector.Batch) (groups function.Groups, firsts []int32) {
	if g.table == nil {
		return function.Groups{Count: 1}, nil
	}
	const bytesPerKey = 32
	for i, column := range g.keys.of(b).Columns() {
		g.values[i] = g.env.Borrow(column, b.Len(), &g.buffers[i])
	}
	ids, firsts := g.table.Assign(g.values)
	g.env.Hold(bytesPerKey * (g.keys.end - g.keys.start) * len(firsts))
	return function.Groups{IDs: ids, Count: g.table.Len()}, firsts
}

func (g *grouping) count() int {
	if g.table == nil {
		return 1
	}
	return g.table.Len()
}

// accumulators computes aggregations whose arguments are part of a layout.
type accumulators []accumulator

type accumulator struct {
	function.Accumulator
	folder function.Folder // the same, if it is one
	args   part
	span   diag.Span
}

func newAccumulators(l *layout, measures plan.Items) accumulators {
	all := make(accumulators, len(measures))
	for i, measure := range measures {
		call := measure.Expr.(*plan.Call)
		all[i] = accumulator{Accumulator: call.Impl.Accumulate(), args: l.add(call.Args...), span: call.Span}
		all[i].folder, _ = all[i].Accumulator.(function.Folder)
	}
	return all
}

func (all accumulators) add(kernels *kernel.Runner, b *vector.Batch, groups function.Groups) {
	tasks := make([]kernel.Task, 0, len(all))
	for _, a := range all {
		if a.folder != nil {
			tasks = append(tasks, a.folder.Task(a.args.of(b), groups))
		} else {
			a.Add(a.args.of(b), groups)
		}
	}
	kernels.AggregateAll(tasks)
}

// results gives a row for each group.
func (all accumulators) results(groupCount int) (_ *vector.Batch, err error) {
	vectors := make([]*vector.Vector, len(all))
	for i, a := range all {
		vectors[i], err = a.Result(groupCount)
		if err != nil {
			return nil, diag.Locate(err, a.span)
		}
	}
	return vector.NewBatch(groupCount, vectors...), nil
}

func (x *Execution) aggregate(n *plan.Aggregate) (operator, string) {
	var l layout
	g, measures := x.grouping(&l, n.Keys.Exprs()), newAccumulators(&l, n.Measures)
	keepsRows := slices.ContainsFunc(measures, func(a accumulator) bool { return !function.ForgetsRows(a.Accumulator) })
	x.promise(n.Input, demand{forgetsRows: !keepsRows, readsAll: true})
	input, keys := x.compute(n.Input, l.exprs), buffer{env: x.env}
	x.skipToExtremes(n)
	method := "HashAggregate"
	if len(n.Keys) == 0 {
		method = "Aggregate"
	}
	return &blocking{func() (*vector.Batch, error) {
		err := each(input, func(b *vector.Batch) error {
			groups, firsts := g.assign(b)
			if len(firsts) > 0 {
				keys.add(g.keysAt(b, firsts))
			}
			measures.add(x.env.Kernels, b, groups)
			return nil
		})
		if err != nil || g.count() == 0 {
			return nil, err
		}
		results, err := measures.results(g.count())
		if err != nil || len(n.Keys) == 0 {
			return results, err
		}
		return results.Beside(x.env.Concat(keys.batches)), nil
	}}, method
}

// keysAt returns the keys of some rows of the latest batch. Strings that are nearly all new stay
// where they are, which no operator writes over; anything else is copied.
func (g *grouping) keysAt(b *vector.Batch, rows []int32) *vector.Batch {
	if v := g.values[0]; len(g.values) == 1 && v.Layout() == vector.Strings && v.Dictionary() == nil && len(rows) > b.Len()/2 {
		return g.keys.of(b).Select(slices.Clone(rows))
	}
	vectors := make([]*vector.Vector, len(g.values))
	for i, v := range g.values {
		vectors[i] = g.env.Kernels.Take(nil, v, rows)
	}
	return vector.NewBatch(len(rows), vectors...)
}
