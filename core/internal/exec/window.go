package exec

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

func (x *Execution) window(n *plan.Window) (operator, string) {
	var l layout
	if n.Frame != nil {
		w := x.runningWindow(n, &l)
		w.input = x.compute(n.Input, l.exprs)
		if slices.ContainsFunc(n.Measures, func(m plan.Item) bool { return m.Column.T.IsNested() }) {
			const rowsOfArrays = 256 // each row's result may be as long as its window
			w.input = &inPieces{input: w.input, length: rowsOfArrays}
		}
		return w, "StreamingWindow"
	}
	data, g := l.add(plan.Exprs(n.Input.Columns())...), x.grouping(&l, n.Keys)
	w := &wholeWindow{grouping: g, data: data, measures: newAccumulators(&l, n.Measures), held: buffer{env: x.env}}
	w.input, w.perRow = x.compute(n.Input, l.exprs), len(n.Measures) == 1 && n.Measures[0].Expr.(*plan.Call).Impl.PerRow
	return w, "BufferedWindow"
}

func (x *Execution) runningWindow(n *plan.Window, l *layout) *runningWindow {
	w := &runningWindow{data: l.add(plan.Exprs(n.Input.Columns())...), grouping: x.grouping(l, n.Keys)}
	for _, measure := range n.Measures {
		call := measure.Expr.(*plan.Call)
		w.measures = append(w.measures, slider{call.Impl.Slide(*n.Frame), l.add(call.Args...), call.Span})
	}
	return w
}

// runningWindow answers each row as it passes.
type runningWindow struct {
	*grouping
	input    operator
	data     part
	measures []slider
	failure  error // raised once the rows before it are out
}

type slider struct {
	function.Slider
	args part
	span diag.Span
}

func (w *runningWindow) next() (*vector.Batch, error) {
	if w.failure != nil {
		return nil, w.failure
	}
	b, err := w.input.next()
	if b == nil {
		return nil, err
	}
	return w.slide(b), nil
}

// slide answers the rows of a batch, up to any that fails.
func (w *runningWindow) slide(b *vector.Batch) *vector.Batch {
	var err error
	groups, _ := w.assign(b)
	results, length := make([]*vector.Vector, len(w.measures)), b.Len()
	for i, m := range w.measures {
		results[i], err = m.Slide(m.args.of(b), groups)
		if err != nil && results[i].Len() < length {
			length, w.failure = results[i].Len(), diag.Locate(err, m.span)
		}
	}
	return w.data.of(b).Slice(0, length).Beside(vector.NewBatch(length, results...))
}

// wholeWindow holds all rows until their groups' results are known.
type wholeWindow struct {
	*grouping
	input    operator
	data     part
	measures accumulators
	perRow   bool // the one measure answers for each row

	held    buffer
	groups  [][]int32 // of the rows in each batch held
	results *vector.Batch
	given   int
	rows    int // counted only if perRow
}

func (w *wholeWindow) next() (*vector.Batch, error) {
	if w.results == nil {
		err := each(w.input, w.add)
		if err == nil {
			w.results, err = w.measures.results(max(w.count(), w.rows))
		}
		if err != nil {
			return nil, err
		}
	}
	if w.given == len(w.groups) {
		return nil, nil
	}
	w.given++
	return w.held.batches[w.given-1].Beside(w.results.Select(w.groups[w.given-1])), nil
}

func (w *wholeWindow) add(b *vector.Batch) error {
	groups, _ := w.assign(b)
	w.measures.add(w.env.Kernels, b, groups)
	ids := slices.Clone(groups.IDs)
	if w.perRow {
		ids, w.rows = vector.Sequence(w.rows, b.Len()), w.rows+b.Len()
	} else if ids == nil {
		ids = make([]int32, b.Len())
	}
	w.env.Hold(4 * len(ids))
	w.held.add(w.data.of(b))
	w.groups = append(w.groups, ids)
	return nil
}
