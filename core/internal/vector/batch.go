package vector

import (
	"slices"
	"unsafe"
)

// Batch is some rows of a relation. Selecting rows copies no values: each column remembers which
// rows of a base vector it stands for, and gathers them only if it is read.
type Batch struct {
	length  int
	columns []*Column
}

// Column is a batch's view of a vector: its rows from Start on or, unless Rows is nil, those of them that it lists.
type Column struct {
	Base  *Vector
	Start int
	Rows  []int32 // a negative row is null

	gathered *Vector
}

// NewBatch makes a batch from vectors of length rows each.
func NewBatch(length int, vectors ...*Vector) *Batch {
	b := &Batch{length, make([]*Column, len(vectors))}
	for i, v := range vectors {
		b.columns[i] = &Column{Base: v}
	}
	return b
}

// BatchOf makes a batch from the columns of batches of length rows.
func BatchOf(length int, columns ...*Column) *Batch { return &Batch{length, columns} }

// Len returns the number of rows.
func (b *Batch) Len() int { return b.length }

// Columns returns the columns without gathering them.
func (b *Batch) Columns() []*Column { return b.columns }

// Vector returns a column's values, one for each row of the batch.
func (b *Batch) Vector(index int) *Vector { return b.columns[index].Vector(b.length) }

// Vector returns the values of a column whose batch has the given length.
func (c *Column) Vector(length int) *Vector { return c.VectorBy(length, (*Vector).Take) }

// Ungathered returns the vector that Rows point into, or nil if the values are at hand already.
func (c *Column) Ungathered() *Vector {
	if c.Rows == nil || c.gathered != nil {
		return nil
	}
	return c.Base.Slice(c.Start, c.Base.length-c.Start)
}

// VectorBy is Vector with another implementation of Take.
func (c *Column) VectorBy(length int, take func(*Vector, []int32) *Vector) *Vector {
	if c.gathered == nil && c.Rows == nil {
		c.gathered = c.Base.Slice(c.Start, length)
	} else if c.gathered == nil {
		c.gathered = take(c.Ungathered(), c.Rows)
	}
	return c.gathered
}

// Pick returns the columns at the given positions.
func (b *Batch) Pick(indexes []int) *Batch {
	picked := &Batch{b.length, make([]*Column, len(indexes))}
	for i, index := range indexes {
		picked.columns[i] = b.columns[index]
	}
	return picked
}

// Beside returns the batch's columns followed by those of another of the same length.
func (b *Batch) Beside(other *Batch) *Batch {
	return &Batch{b.length, slices.Concat(b.columns, other.columns)}
}

// Slice returns length rows from start on.
func (b *Batch) Slice(start, length int) *Batch {
	if start == 0 && length == b.length {
		return b
	}
	slice := blankBatch(length, len(b.columns))
	for i, c := range b.columns {
		part := slice.columns[i]
		part.Base, part.Start = c.Base, c.Start
		if c.Rows == nil {
			part.Start += start
		} else {
			part.Rows = c.Rows[start : start+length]
		}
	}
	return slice
}

// blankBatch allocates its columns together.
func blankBatch(length, width int) *Batch {
	b, columns := &Batch{length, make([]*Column, width)}, make([]Column, width)
	for i := range columns {
		b.columns[i] = &columns[i]
	}
	return b
}

// Select returns the given rows, in the given order. A negative row is null in every column.
func (b *Batch) Select(rows []int32) *Batch { return b.SelectBy(rows, Compose) }

// SelectBy is Select with another implementation of Compose.
func (b *Batch) SelectBy(rows []int32, compose func(earlier, later []int32) []int32) *Batch {
	if len(rows) == 0 {
		return b.Slice(0, 0)
	}
	selected := blankBatch(len(rows), len(b.columns))
	var distinct []int // the first column with each list of rows; most share one
	for i, c := range b.columns {
		part := selected.columns[i]
		part.Base, part.Start, part.Rows = c.Base, c.Start, rows
		if len(c.Rows) == 0 {
			continue
		}
		if k := b.sharingRows(c, distinct); k >= 0 {
			part.Rows = selected.columns[k].Rows
		} else {
			part.Rows, distinct = compose(c.Rows, rows), append(distinct, i)
		}
	}
	return selected
}

// sharingRows returns the one of some columns that has the same list of rows as c, or -1.
func (b *Batch) sharingRows(c *Column, among []int) int {
	for _, k := range among {
		if &b.columns[k].Rows[0] == &c.Rows[0] {
			return k
		}
	}
	return -1
}

// Compose returns the rows that one selection takes from those of another.
func Compose(earlier, later []int32) []int32 {
	rows := make([]int32, len(later))
	for i, row := range later {
		rows[i] = -1
		if row >= 0 {
			rows[i] = earlier[row]
		}
	}
	return rows
}

// selection identifies a column's choice of rows within a batch.
type selection struct {
	start int
	first *int32
}

func (c *Column) selection() selection { return selection{c.Start, unsafe.SliceData(c.Rows)} }

// Reversed returns the rows last to first.
func (b *Batch) Reversed() *Batch {
	rows := make([]int32, b.length)
	for i := range rows {
		rows[i] = int32(len(rows) - 1 - i)
	}
	return b.Select(rows)
}

// Bytes estimates the memory that the batch would take with every column gathered.
func (b *Batch) Bytes() int {
	total := 0
	for _, c := range b.columns {
		total += b.length * max(4, c.Base.Bytes()/max(c.Base.length, 1))
	}
	return total
}

// ConcatBatches joins one or more batches of the same types. A column that views the same base
// vector in all of them, as a table's does, stays ungathered.
func ConcatBatches(batches []*Batch) *Batch { return ConcatBatchesBy(batches, (*Vector).Take, Rebase) }

// ConcatBatchesBy is ConcatBatches with other implementations of Take and Rebase.
func ConcatBatchesBy(batches []*Batch, take func(*Vector, []int32) *Vector, rebase func(out, rows []int32, start int)) *Batch {
	if len(batches) == 1 {
		return batches[0]
	}
	joined := &Batch{columns: make([]*Column, len(batches[0].columns))}
	for _, b := range batches {
		joined.length += b.length
	}
	for i, first := range batches[0].columns {
		all := func(test func(b *Batch) bool) bool {
			return !slices.ContainsFunc(batches, func(b *Batch) bool { return !test(b) })
		}
		switch {
		case !all(func(b *Batch) bool { return b.columns[i].Base == first.Base }):
			parts := make([]*Vector, len(batches))
			for k, b := range batches {
				parts[k] = b.columns[i].VectorBy(b.length, take)
			}
			joined.columns[i] = &Column{Base: Concat(parts...)}
		case i > 0 && all(func(b *Batch) bool {
			return b.columns[i-1].Base == joined.columns[i-1].Base && b.columns[i-1].selection() == b.columns[i].selection()
		}):
			joined.columns[i] = &Column{Base: first.Base, Start: joined.columns[i-1].Start, Rows: joined.columns[i-1].Rows}
		default:
			joined.columns[i] = concatViews(batches, i, joined.length, rebase)
		}
	}
	return joined
}

func concatViews(batches []*Batch, index, length int, rebase func(out, rows []int32, start int)) *Column {
	first := batches[0].columns[index]
	next, contiguous := first.Start, true
	for _, b := range batches {
		c := b.columns[index]
		contiguous = contiguous && c.Rows == nil && c.Start == next
		next += b.length
	}
	if contiguous {
		return &Column{Base: first.Base, Start: first.Start}
	}
	rows := make([]int32, length)
	rest := rows
	for _, b := range batches {
		c := b.columns[index]
		rebase(rest[:b.length], c.Rows, c.Start)
		rest = rest[b.length:]
	}
	return &Column{Base: first.Base, Rows: rows}
}

// Rebase fills out with the rows of a column's base that its Rows and Start stand for.
func Rebase(out, rows []int32, start int) {
	for i := range out {
		switch {
		case rows == nil:
			out[i] = int32(start + i)
		case rows[i] < 0:
			out[i] = -1
		default:
			out[i] = int32(start) + rows[i]
		}
	}
}
