package exec

import (
	"cmp"
	"math"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// expand gives a batch at a time however long the arrays are, and copies no values.
type expand struct {
	*plan.Expand
	x        *Execution
	input    operator
	position int // of the array

	batch   *vector.Batch
	arrays  *vector.Column // ungathered, since an earlier expand may have repeated a long one
	size    int            // of the batches made from this one
	row     int
	emitted int32 // elements of that row
}

func (x *Execution) expand(n *plan.Expand) operator {
	return &expand{Expand: n, x: x, input: x.open(n.Input), position: x.scope(n.Input).Position(n.Array)}
}

func (e *expand) next() (*vector.Batch, error) {
	if e.batch == nil || e.row == e.batch.Len() {
		b, err := e.input.next()
		if b == nil {
			return nil, err
		}
		e.start(b)
	}
	offsets, limit := e.arrays.Base.Offsets(), int32(cmp.Or(e.Limit, math.MaxInt32))
	rows, elements := make([]int32, 0, e.size), make([]int32, 0, e.size)
	for e.row < e.batch.Len() && len(rows) < e.size {
		first, length := extent(e.arrays, offsets, e.row)
		length = min(length, limit)
		if length == 0 && e.KeepEmpty {
			rows, elements = append(rows, int32(e.row)), append(elements, -1)
		}
		for ; e.emitted < length && len(rows) < e.size; e.emitted++ {
			rows, elements = append(rows, int32(e.row)), append(elements, first+e.emitted)
		}
		if e.emitted == length {
			e.row, e.emitted = e.row+1, 0
		}
	}
	return e.batch.Select(rows).Beside(vector.BatchOf(len(rows), &vector.Column{Base: e.arrays.Base.Elements(), Rows: elements})), nil
}

// start takes the next batch. Wide rows give shorter batches, since whoever reads a column copies it for each.
func (e *expand) start(b *vector.Batch) {
	const mostBytes = 1 << 26
	width := b.Bytes() / b.Len()
	for _, c := range b.Columns() {
		if layout := c.Base.Layout(); layout == vector.Lists || layout == vector.Strings && c.Base.Dictionary() == nil {
			offsets, longest := c.Base.Offsets(), int32(0)
			for row := range b.Len() {
				_, length := extent(c, offsets, row)
				longest = max(longest, length)
			}
			width += int(longest)
		}
	}
	e.batch, e.arrays, e.row = b, b.Columns()[e.position], 0
	e.size = max(1, min(e.x.options.BatchSize, mostBytes/width))
}

// extent returns where a row's elements or bytes are, given the offsets of the column's base.
func extent(c *vector.Column, offsets []int32, row int) (first, length int32) {
	if c.Rows != nil {
		row = int(c.Rows[row])
	}
	if row < 0 {
		return 0, 0
	}
	row += c.Start
	return offsets[row], offsets[row+1] - offsets[row]
}
