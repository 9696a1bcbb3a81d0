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

// A key filter drops the rows of a stream that a join above would find no partner for. The join makes it
// from the keys of the side that it has read, and puts it as far down the other side as it can. So the
// joins between meet fewer rows, and a large input shrinks before it is hashed, yet no row changes place.

// filterByKeys puts a key filter where a transfer says.
func (x *Execution) filterByKeys(t transfer, keys *vector.Vector) {
	kernels := x.env.Kernels
	var members func(values *vector.Vector) []int32
	if bits := bitSetOf(keys, kernels); bits != nil {
		members = func(values *vector.Vector) []int32 {
			return kernels.Members(kernels.Scratch(values.Len()), bits, values)
		}
		x.skipBlocks(t.site, t.column, func(_ *vector.Vector, zone catalog.Zone) bool { return !zone.Words.Overlaps(bits.Bounds) })
	} else if t.isAtJoin {
		return // a table of keys would only do the join's own work twice
	} else {
		table := group.NewTable(1, kernels)
		table.Assign([]*vector.Vector{keys})
		members = func(values *vector.Vector) []int32 {
			return kernels.Present(kernels.Scratch(values.Len()), table.Find([]*vector.Vector{values}))
		}
	}
	position, buffer := slices.Index(t.site.Columns(), t.column), &kernel.Buffer{}
	keep := func(b *vector.Batch) ([]int32, error) {
		return slices.Clone(members(x.env.Borrow(b.Columns()[position], b.Len(), buffer))), nil
	}
	x.streams[t.site].sieves = append(x.streams[t.site].sieves, &sieve{keep: keep, key: t.column})
}

// bitSetOf returns nil if the keys do not suit one.
func bitSetOf(keys *vector.Vector, kernels *kernel.Runner) *kernel.BitSet {
	if keys.Layout() != vector.Ints {
		return nil
	}
	return kernels.NewBitSet(keys)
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
	case *plan.Sort:
		below, belowColumn = x.filterSite(n.Input, column)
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
	key      plan.Expr // over the side that is read first
	site     plan.Node
	column   *plan.Column
	isAtJoin bool // the site is the left input itself, where only a set of bits is quicker than the probe
}

// planTransfers decides which side a join reads first: that which it expects to be the smaller.
func (x *Execution) planTransfers(n *plan.Join) (transfers []transfer, leftFirst bool) {
	const fewRows, manyRows = 256, 8192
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
		t.isAtJoin = t.site == n.Left
		if t.site != nil && (!t.isAtJoin || left.Rows >= manyRows) {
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
		j.filterByKeys(t, j.env.Gather(keys, rows.Len()))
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
	for reader := (spoolReader{spool: ahead}); !ahead.ended && float64(held.rows) < j.estimates.Of(j.node.Right).Base; {
		_, _ = reader.next() // the spool keeps the error
	}
	j.leftInput = &resumed{replay{held.batches}, ahead}
	if !ahead.ended || ahead.err != nil || held.rows == 0 {
		return nil
	}
	all := j.env.Concat(held.batches)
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
