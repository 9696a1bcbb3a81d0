package exec

import (
	"slices"

	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/group"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// keyFilter drops the rows of a stream that a join above would find no partner for. The join makes it
// from the keys of the side that it has read, and puts it as far down the other side as it can. So the
// joins between meet fewer rows, and a large input shrinks before it is hashed, yet no row changes place.
type keyFilter struct {
	position int
	bits     *kernel.BitSet // or, if the keys do not suit one:
	table    *group.Table

	tested, kept int
	scratch      []int32
	values       kernel.Buffer
}

// filterByKeys puts a filter on a column of a node's stream.
func (x *Execution) filterByKeys(node plan.Node, column *plan.Column, keys *vector.Vector) {
	f := &keyFilter{position: slices.Index(node.Columns(), column)}
	if keys.Layout() == vector.Ints {
		f.bits = x.env.Kernels.NewBitSet(keys)
	}
	if f.bits == nil {
		f.table = group.NewTable(1, x.env.Kernels)
		f.table.Assign([]*vector.Vector{keys})
	} else {
		x.skipBlocks(node, column, func(_ *vector.Vector, zone catalog.Zone) bool { return !zone.Words.Overlaps(f.bits.Bounds) })
	}
	x.streams[node].keyFilters = append(x.streams[node].keyFilters, f)
}

// sift applies a stream's key filters to a batch. One that turns out to keep most rows is no longer applied.
func (s *stream) sift(b *vector.Batch) *vector.Batch {
	const trialRows = 16384
	for _, f := range s.keyFilters {
		if b.Len() == 0 || f.tested > trialRows && f.kept > f.tested/4*3 {
			continue
		}
		values := s.env.Borrow(b.Columns()[f.position], b.Len(), &f.values)
		if f.bits != nil {
			f.scratch = s.env.Kernels.Members(f.scratch, f.bits, values)
		} else {
			f.scratch = s.env.Kernels.Present(f.scratch, f.table.Find([]*vector.Vector{values}))
		}
		f.tested, f.kept = f.tested+b.Len(), f.kept+len(f.scratch)
		if len(f.scratch) < b.Len() {
			b = s.env.Select(b, slices.Clone(f.scratch))
		}
	}
	return b
}

// filterSite returns the lowest node at which rows can be dropped by the value of a key over a node, with
// the key's column there. It gives nil if there is none. Nothing between may fail, or tell that rows are missing.
func (x *Execution) filterSite(node plan.Node, key plan.Expr) (plan.Node, *plan.Column) {
	if cast, ok := key.(*plan.Call); ok && cast.Function == nil && function.IsFreeCast(cast.Args[0].Type(), cast.Type()) {
		key = cast.Args[0]
	}
	column, _ := key.(*plan.Column)
	if column == nil || x.shared[node] || !slices.Contains(node.Columns(), column) {
		return nil, nil
	}
	var below plan.Node
	var belowColumn *plan.Column
	switch n := node.(type) {
	case *plan.Filter:
		if plan.AreHarmless(n.Conditions) {
			below, belowColumn = x.filterSite(n.Input, column)
		}
	case *plan.Project:
		if plan.AreHarmless(n.Items.Exprs()) {
			below, belowColumn = x.filterSite(n.Input, n.Items.DefinitionOf(column))
		}
	case *plan.Aggregate:
		if plan.AreHarmless(n.Keys.Exprs()) && !slices.ContainsFunc(n.Measures.Exprs(), plan.MeasureMayFail) {
			below, belowColumn = x.filterSite(n.Input, n.Keys.DefinitionOf(column))
		}
	case *plan.Join:
		if canSkipPairs(n) && !n.Kind.KeepsRight() {
			below, belowColumn = x.filterSite(n.Left, column)
		}
		if canSkipPairs(n) && n.Kind == plan.InnerJoin && below == nil {
			below, belowColumn = x.filterSite(n.Right, column)
		}
	}
	if below != nil {
		return below, belowColumn
	}
	return node, column
}

func canSkipPairs(n *plan.Join) bool {
	return n.Kind != plan.SingleJoin && plan.AreHarmless(slices.Concat(n.Conditions, n.In, n.Unknown))
}

// transfer is a key of a join, by which one side can filter the other.
type transfer struct {
	key    plan.Expr // over the side that is read first
	site   plan.Node
	column *plan.Column
}

// planTransfers decides which side a join reads first: that which it expects to be the smaller.
func (x *Execution) planTransfers(n *plan.Join) (transfers []transfer, leftFirst bool) {
	const fewRows = 256
	left, right := x.estimates.Of(n.Left), x.estimates.Of(n.Right)
	if x.options.Unoptimized || !canSkipPairs(n) {
		return nil, false
	}
	leftFirst = left.Rows < right.Rows
	if leftFirst && (n.Kind.KeepsRight() || right.Base < fewRows) || !leftFirst && n.Kind.KeepsLeft() {
		return nil, false
	}
	for _, key := range n.Matching(n.Conditions).Keys {
		t := transfer{key: key.Right}
		if leftFirst {
			t.key = key.Left
			t.site, t.column = x.filterSite(n.Right, key.Right)
		} else {
			t.site, t.column = x.filterSite(n.Left, key.Left)
		}
		// Just below the join, a filter would only do the join's own work twice.
		if t.site != nil && t.site != n.Left {
			transfers = append(transfers, t)
		}
	}
	return transfers, leftFirst && len(transfers) > 0
}

// transferKeys filters the other side by the keys in all rows of a node, unless those are most of its table's.
func (j *join) transferKeys(node plan.Node, rows *vector.Batch) error {
	if float64(rows.Len()) > j.estimates.Of(node).Base*3/4 && !j.leftFirst {
		return nil
	}
	for _, t := range j.transfers {
		keys, err := j.scopeOf(node.Columns()).Compile(t.key)(rows)
		if err != nil {
			return err
		}
		j.filterByKeys(t.site, t.column, j.env.Gather(keys, rows.Len()))
	}
	return nil
}

// readAhead reads the side that filters the other. An error waits until the join would have met it anyway.
func (j *join) readAhead() error {
	if !j.leftFirst {
		j.rightErr = j.readRight()
		if j.rightErr != nil {
			return nil
		}
		return j.transferKeys(j.node.Right, j.right)
	}
	ahead := &spool{input: j.leftInput, buffer: buffer{env: j.env}}
	held := &ahead.buffer
	// A left side that is larger than expected is not worth holding.
	for reader := (spoolReader{spool: ahead}); !ahead.ended && float64(held.rows) < j.estimates.Of(j.node.Right).Base/2; {
		_, _ = reader.next() // the spool keeps the error
	}
	j.leftInput = &resumed{replay{held.batches}, ahead}
	if !ahead.ended || ahead.err != nil || held.rows == 0 {
		return nil
	}
	all := vector.ConcatBatches(held.batches)
	j.leftInput = &replay{j.inBatches(all)}
	return j.transferKeys(j.node.Left, all)
}

// inBatches cuts rows into batches.
func (x *Execution) inBatches(all *vector.Batch) (batches []*vector.Batch) {
	for start := 0; start < all.Len(); start += x.options.BatchSize {
		batches = append(batches, all.Slice(start, min(x.options.BatchSize, all.Len()-start)))
	}
	return batches
}

// resumed gives the batches that were read ahead, and then goes on where that stopped.
type resumed struct {
	replay
	ahead *spool
}

func (r *resumed) next() (*vector.Batch, error) {
	switch {
	case len(r.batches) > 0:
		return r.replay.next()
	case r.ahead.ended:
		return nil, r.ahead.err
	default:
		return r.ahead.input.next()
	}
}
