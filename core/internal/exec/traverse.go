package exec

import (
	"slices"

	"ppl-playground/core/internal/group"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// traversal searches a graph whose vertices are the right rows, linked by numbered values.
type traversal struct {
	*Execution
	node        *plan.Traverse
	left, right operator // with the starts, and with From and To, after their own columns

	documents *vector.Batch
	values    *group.Table
	foundBy   kernel.Buckets // value to rows
	leadsTo   kernel.Buckets // row to values

	search                            int32   // numbers the searches, so that none has to clear the marks
	valueSeen, valueLinked, rowListed []int32 // by the search of that number
	pending                           *vector.Batch
}

// links is pairs of a row and a value that it holds.
type links struct{ rows, values []int32 }

// relate lists the targets of each source.
func relate(sources, targets []int32, sourceCount int) kernel.Buckets {
	related := new(kernel.Runner).Buckets(sources, sourceCount)
	related.Rows = vector.Gather(targets, related.Rows)
	return related
}

func (x *Execution) traverse(n *plan.Traverse) operator {
	t := &traversal{Execution: x, node: n, values: group.NewTable(1, x.env.Kernels)}
	t.right = x.compute(n.Right, append(plan.Exprs(n.Document), n.From, n.To))
	if n.Sources != nil {
		t.left = x.compute(n.Left, append(plan.Exprs(n.Source), n.Starts...))
		return &blocking{t.fromAll}
	}
	t.left = x.compute(n.Left, append(plan.Exprs(n.Left.Columns()), n.Starts...))
	return t
}

// linksOf numbers the values of a column, or the elements of its arrays, and leaves out nulls.
func linksOf(v *vector.Vector, number func(*vector.Vector) []int32) (l links) {
	offsets := vector.Sequence(0, v.Len()+1)
	if v.Type.Kind == types.ArrayKind {
		offsets, v = v.Unnest()
	}
	if v.Len() == 0 {
		return l
	}
	ids := number(v)
	for row, end := range offsets[1:] {
		for i := offsets[row]; i < end; i++ {
			if ids[i] >= 0 && !v.IsNull(int(i)) {
				l.rows, l.values = append(l.rows, int32(row)), append(l.values, ids[i])
			}
		}
	}
	return l
}

func (t *traversal) readGraph() error {
	width := len(t.node.Document)
	right, err := t.readAll(t.right, append(plan.Exprs(t.node.Document), t.node.From, t.node.To))
	if err != nil {
		return err
	}
	assign := func(v *vector.Vector) []int32 { ids, _ := t.values.Assign([]*vector.Vector{v}); return ids }
	from, to := linksOf(right.Vector(width), assign), linksOf(right.Vector(width+1), assign)
	if t.node.BothWays {
		from = links{slices.Concat(from.rows, to.rows), slices.Concat(from.values, to.values)}
		to = from
	}
	const bytesPerLink = 32
	t.env.Hold(bytesPerLink * (len(from.rows) + len(to.rows)))
	t.documents = part{0, width}.of(right)
	t.foundBy, t.leadsTo = relate(to.values, to.rows, t.values.Len()), relate(from.rows, from.values, right.Len())
	t.valueLinked = make([]int32, t.values.Len())
	t.valueSeen, t.rowListed = make([]int32, t.values.Len()), make([]int32, right.Len())
	return nil
}

// starts splits a left batch into its own columns, and the links of its rows to the values to start from.
func (t *traversal) starts(b *vector.Batch) (own *vector.Batch, all links) {
	width := len(b.Columns()) - len(t.node.Starts)
	for _, v := range t.gather(part{width, len(b.Columns())}.of(b)) {
		l := linksOf(v, func(v *vector.Vector) []int32 { return t.values.Find([]*vector.Vector{v}) })
		all = links{append(all.rows, l.rows...), append(all.values, l.values...)}
	}
	return part{0, width}.of(b), all
}

// findings is the arrays of several searches.
type findings struct {
	offsets, rows []int32
	depths        []int64
}

// reach adds the array of the rows that a search from some values finds.
func (t *traversal) reach(f *findings, values []int32) error {
	t.search++
	for depth := 0; depth <= t.node.MaxDepth && len(values) > 0; depth++ {
		if err := t.env.Check(); err != nil {
			return err
		}
		first := len(f.rows)
		for _, value := range values {
			if t.valueSeen[value] == t.search {
				continue
			}
			t.valueSeen[value] = t.search
			for _, row := range t.foundBy.Of(value) {
				if t.rowListed[row] != t.search {
					t.rowListed[row], f.rows, f.depths = t.search, append(f.rows, row), append(f.depths, int64(depth))
				}
			}
		}
		slices.Sort(f.rows[first:])
		values = nil
		for _, row := range f.rows[first:] {
			values = append(values, t.leadsTo.Of(row)...)
			t.noteLinks(row)
		}
	}
	f.offsets = append(f.offsets, int32(len(f.rows)))
	return nil
}

// noteLinks reports a row that leads to no new value, as a cluster leaves such a row out.
func (t *traversal) noteLinks(row int32) {
	next := t.leadsTo.Of(row)
	isNew := func(value int32) bool { return t.valueSeen[value] != t.search && t.valueLinked[value] != t.search }
	if !t.node.BothWays && len(next) > 0 && !slices.ContainsFunc(next, isNew) {
		t.env.Report("graphlookup-drops-rows", t.node.Span())
	}
	for _, value := range next {
		t.valueLinked[value] = t.search
	}
}

func (t *traversal) arrays(f *findings) (*vector.Vector, error) {
	members := t.documents.Select(f.rows)
	if t.node.WithDepth {
		members = members.Beside(vector.NewBatch(len(f.rows), vector.NewInts(types.Int, f.depths, vector.Bitmap{})))
	}
	return t.arraysOf(members, f.offsets, t.node.Found.T)
}

// arraysOf packs rows into objects, and those into arrays.
func (t *traversal) arraysOf(rows *vector.Batch, offsets []int32, as *types.Type) (*vector.Vector, error) {
	if err := t.env.Afford(rows.Bytes()); err != nil {
		return nil, err
	}
	return vector.NewList(as, offsets, vector.NewStruct(as.Elem, rows.Len(), t.gather(rows), vector.Bitmap{}), vector.Bitmap{}), nil
}

// next answers as many left rows as find about a batch of right ones.
func (t *traversal) next() (_ *vector.Batch, err error) {
	if t.pending == nil || t.pending.Len() == 0 {
		t.pending, err = t.left.next()
		if t.pending == nil {
			return nil, err
		}
	}
	if t.documents == nil {
		if err := t.readGraph(); err != nil {
			return nil, err
		}
	}
	own, starts := t.starts(t.pending)
	f, startsOf := &findings{offsets: []int32{0}}, relate(starts.rows, starts.values, own.Len())
	count := 0
	for ; count < own.Len() && len(f.rows) < DefaultBatchSize; count++ {
		if err := t.reach(f, startsOf.Of(int32(count))); err != nil {
			return nil, err
		}
	}
	found, err := t.arrays(f)
	if err != nil {
		return nil, err
	}
	t.pending = t.pending.Slice(count, own.Len()-count)
	return own.Slice(0, count).Beside(vector.NewBatch(count, found)), nil
}

// fromAll makes one search from all left rows.
func (t *traversal) fromAll() (*vector.Batch, error) {
	left, err := t.readAll(t.left, append(plan.Exprs(t.node.Source), t.node.Starts...))
	if err == nil {
		err = t.readGraph()
	}
	if err != nil {
		return nil, err
	}
	own, starts := t.starts(left)
	f := &findings{offsets: []int32{0}}
	if err := t.reach(f, starts.values); err != nil {
		return nil, err
	}
	sources, err := t.arraysOf(own, []int32{0, int32(own.Len())}, t.node.Sources.T)
	if err != nil {
		return nil, err
	}
	found, err := t.arrays(f)
	if err != nil {
		return nil, err
	}
	return vector.NewBatch(1, sources, found), nil
}
