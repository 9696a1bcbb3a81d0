package exec

import (
	"slices"

	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// topK holds the best rows so far in their order of arrival, and trims them to k whenever they have
// grown enough. The worst row kept is a threshold that most later rows fail on their first key.
type topK struct {
	sorter
	k         int
	held      buffer
	threshold []*vector.Vector // one row of each key; nil until there have been k
	// tiesLose is set while the threshold comes from rows that have passed, which win all ties.
	tiesLose bool

	scratch []int32
	values  kernel.Buffer
}

func (x *Execution) topK(n *plan.TopK) operator {
	input := x.open(n.Input)
	t := &topK{sorter: x.sorter(&n.Sort), k: n.Range.Offset + n.Range.Count, held: buffer{env: x.env}}
	x.skipBlocks(n.Input, n.Keys[0].Column, t.beatsBlock)
	return &blocking{func() (*vector.Batch, error) {
		if n.Range.Count == 0 {
			return nil, nil
		}
		if err := each(input, t.add); err != nil || t.held.rows <= n.Range.Offset {
			return nil, err
		}
		all := t.env.Concat(t.held.batches)
		best, err := t.best(all)
		if err != nil {
			return nil, err
		}
		return all.Select(best[n.Range.Offset:]), nil
	}}
}

func (t *topK) add(b *vector.Batch) error {
	rows := t.candidates(b)
	// A sample of many candidates sets a higher bar, at a fraction of the cost of sorting them. The last
	// rows are the best sample where rows keep getting better, as a log's do for "latest first".
	if sample := max(t.k, len(rows)/32); len(rows)/8 > sample {
		if _, err := t.best(b.Select(rows[len(rows)-sample:])); err != nil {
			return err
		}
		t.tiesLose = false
		rows = t.candidates(b)
	}
	if len(rows) > 0 {
		t.held.add(t.keepRows(b, slices.Clone(rows)))
	}
	// An early threshold lets the scan skip blocks, but is not worth a second sort of many rows.
	const mostSortedEarly = 10_000
	wantsThreshold := t.threshold == nil && t.k <= min(t.held.rows, mostSortedEarly)
	if !wantsThreshold && t.held.rows/4 < t.k {
		return nil
	}
	all := t.env.Concat(t.held.batches)
	best, err := t.best(all)
	if err != nil {
		return err
	}
	t.tiesLose = !t.ReverseTies
	slices.Sort(best)
	t.held.clear()
	t.held.add(all.Select(best))
	return nil
}

// best returns the first k rows of a batch in sorted order. The last of them becomes the threshold.
func (t *topK) best(b *vector.Batch) ([]int32, error) {
	rows, err := t.order(b)
	if len(rows) < t.k {
		return rows, err
	}
	t.threshold = make([]*vector.Vector, len(t.keys))
	for i := range t.threshold {
		t.threshold[i] = t.key(b, i).Take(rows[t.k-1 : t.k])
	}
	return rows[:t.k], nil
}

// candidates returns the rows that the threshold does not beat, until the next call.
func (t *topK) candidates(b *vector.Batch) []int32 {
	kernels := t.env.Kernels
	if t.threshold == nil {
		t.scratch = kernels.Sequence(t.scratch, 0, 1, b.Len())
		return t.scratch
	}
	first := t.env.Borrow(b.Columns()[t.keys[0]], b.Len(), &t.values)
	worse, _ := t.compare(first, 0)
	t.scratch, _ = kernels.Select(t.scratch, kernel.Not(worse), b.Len())

	// The other keys are read only if many rows are left, as when they tie in the first.
	const fewRows, mostKeys = 64, 6
	if len(t.scratch) <= fewRows || len(t.keys) == 1 && !t.tiesLose {
		return t.scratch
	}
	left := t.keepRows(b, t.scratch)
	beaten := kernel.Bool(t.tiesLose && len(t.keys) <= mostKeys)
	for i := min(len(t.keys), mostKeys) - 1; i >= 0; i-- {
		worse, tied := t.compare(t.key(left, i), i)
		beaten = kernel.Binary(kernel.Or, worse, kernel.Binary(kernel.And, tied(), beaten))
	}
	kept, _ := kernels.Select(nil, kernel.Not(beaten), left.Len())
	return kernel.Gather(kernels, kept, t.scratch, kept)
}

// compare gives the tests that a key's values are surely worse than the threshold's, and that they
// surely tie with it. Neither is ever null. The second is made on demand, since it may take a pass.
func (t *topK) compare(key *vector.Vector, index int) (worse *kernel.Expr, tied func() *kernel.Expr) {
	bound, descending := t.threshold[index], t.Keys[index].Descending
	isNull := kernel.IsNull(kernel.Column(key))
	if bound.IsNull(0) {
		return kernel.Binary(kernel.And, kernel.Bool(!descending), kernel.Not(isNull)), func() *kernel.Expr { return isNull }
	}
	ifPresent := func(op kernel.Op) *kernel.Expr {
		return kernel.Binary(kernel.And, kernel.Not(isNull), t.compareValues(op, key, bound))
	}
	tied = func() *kernel.Expr { return ifPresent(kernel.Eq) }
	if descending {
		return kernel.Binary(kernel.Or, isNull, ifPresent(kernel.Lt)), tied
	}
	return ifPresent(kernel.Gt), tied
}

// compareValues is true of the values that surely stand to a bound as op says.
func (t *topK) compareValues(op kernel.Op, key, bound *vector.Vector) *kernel.Expr {
	switch key.Layout() {
	case vector.Ints:
		if op == kernel.Eq && (key.Nanos() != nil || bound.Nanos() != nil) {
			return kernel.Bool(false)
		}
		return kernel.Binary(op, kernel.Column(key), kernel.Int(bound.Ints()[0]))
	case vector.Floats:
		return kernel.Binary(op, kernel.Column(key), kernel.Float(bound.Floats()[0]))
	case vector.Bools:
		return kernel.Binary(op, kernel.Column(key), kernel.Bool(bound.Bools()[0]))
	case vector.Strings:
		if key.HasSortedCodes() && key.Dictionary() == bound.Dictionary() {
			return kernel.Binary(op, kernel.Codes(key), kernel.Int(int64(bound.Codes()[0])))
		}
		return kernel.Column(vector.NewBools(t.env.Kernels.CompareTexts(op, key, bound), vector.Bitmap{}))
	default:
		return kernel.Bool(false)
	}
}

// beatsBlock reports whether the threshold beats every value of the first key in a block of the table.
func (t *topK) beatsBlock(values *vector.Vector, zone catalog.Zone) bool {
	if t.threshold == nil {
		return false
	}
	bound, descending := t.threshold[0], t.Keys[0].Descending
	switch {
	case bound.IsNull(0):
		return !descending && !zone.HasNulls
	case !kernel.HasOrderedKeys(values) || bound.Dictionary() != values.Dictionary():
		return false
	}
	keys := kernel.KeysOf(bound)
	if descending {
		return zone.Words.Most < keys.Word(0)
	}
	return !zone.HasNulls && zone.Words.Least > keys.Word(0)
}
