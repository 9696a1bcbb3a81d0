// Package group numbers the distinct combinations of key values, for grouping and joining.
package group

import (
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/vector"
)

// Table gives each combination of keys the next id from 0 when it first appears. It numbers each
// key by itself, and then pairs of numbers, so that every table it looks into has integer keys.
type Table struct {
	kernels *kernel.Runner
	columns []column
	pairs   []pairing
}

type pairing struct {
	numbering   kernel.Numbering
	ids, firsts []int32
}

// NewTable makes a table for one or more keys. Each must keep its type from batch to batch.
func NewTable(keyCount int, kernels *kernel.Runner) *Table {
	return &Table{kernels, make([]column, keyCount), make([]pairing, keyCount-1)}
}

// Len returns the number of ids given out.
func (t *Table) Len() int {
	if len(t.pairs) == 0 {
		return t.columns[0].len()
	}
	return t.pairs[len(t.pairs)-1].numbering.Len()
}

// Assign returns each row's id, and the rows where new ids first appear. Null is a key like any
// other. Both slices are valid until the table is next used.
func (t *Table) Assign(keys []*vector.Vector) (ids, firsts []int32) {
	ids, firsts = t.columns[0].assign(t.kernels, keys[0])
	for i := range t.pairs {
		next, _ := t.columns[i+1].assign(t.kernels, keys[i+1])
		p := &t.pairs[i]
		p.ids, p.firsts = t.kernels.Assign(p.ids, p.firsts, &p.numbering, kernel.Pairs(ids, next))
		ids, firsts = p.ids, p.firsts
	}
	return ids, firsts
}

// Find returns each row's id, or -1 if it has none or one of its keys is null. The slice is valid
// until the table is next used.
func (t *Table) Find(keys []*vector.Vector) []int32 {
	ids := t.columns[0].find(t.kernels, keys[0])
	for i := range t.pairs {
		p := &t.pairs[i]
		p.ids = t.kernels.Find(p.ids, &p.numbering, kernel.Pairs(ids, t.columns[i+1].find(t.kernels, keys[i+1])))
		ids = p.ids
	}
	return ids
}
