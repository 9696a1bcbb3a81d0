package exec

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

type dedup struct {
	*grouping
	*plan.Dedup
	input operator
	data  part

	counts []int // of the rows seen in each group
	last   int32 // the group of the latest row
}

func (x *Execution) dedup(n *plan.Dedup) operator {
	var l layout
	d := &dedup{Dedup: n, data: l.add(plan.Exprs(n.Input.Columns())...), grouping: x.grouping(&l, n.Keys)}
	d.input = x.compute(n.Input, l.exprs)
	return d
}

func (d *dedup) next() (*vector.Batch, error) {
	b, err := d.input.next()
	if b == nil {
		return nil, err
	}
	groups, firsts := d.assign(b)
	var complete vector.Bitmap
	if d.Nulls != plan.GroupNulls {
		complete = vector.ValidInAll(d.values...)
	}
	if d.Count == 1 && !d.Consecutive && d.table != nil && d.Nulls != plan.KeepNulls {
		kept := slices.Clone(firsts)
		if !complete.All() {
			kept = slices.DeleteFunc(kept, func(row int32) bool { return !complete.Has(int(row)) })
		}
		return d.keepRows(d.data.of(b), kept), nil
	}
	d.counts = append(d.counts, make([]int, groups.Count-len(d.counts))...)
	var kept []int32
	for row := range b.Len() {
		if complete.Has(row) && d.admits(groups.Of(row)) || !complete.Has(row) && d.Nulls == plan.KeepNulls {
			kept = append(kept, int32(row))
		}
	}
	return d.keepRows(d.data.of(b), kept), nil
}

func (d *dedup) admits(group int32) bool {
	if d.Consecutive && group != d.last {
		d.counts[group], d.last = 0, group
	}
	d.counts[group]++
	return d.counts[group] <= d.Count
}
