package vector

import (
	"math"
	"strconv"

	"ppl-playground/core/internal/types"
)

// AppendJSONRows writes each row as a JSON array followed by a comma.
func (b *Batch) AppendJSONRows(dst []byte) []byte {
	columns := make([]jsonColumn, len(b.columns))
	for i, c := range b.columns {
		columns[i] = newJSONColumn(c, b.length)
	}
	for row := range b.length {
		dst = append(dst, '[')
		for i := range columns {
			dst = columns[i].appendRow(appendComma(dst, i), row)
		}
		dst = append(dst, ']', ',')
	}
	return dst
}

// jsonColumn reads a column's values where they lie, and spares the commonest types from boxing.
type jsonColumn struct {
	values *Vector
	rows   []int32 // of values; nil if they are in order
	ints   []int64
	floats []float64
	texts  *Texts
}

func newJSONColumn(c *Column, length int) jsonColumn {
	j := jsonColumn{values: c.Ungathered(), rows: c.Rows}
	if j.values == nil {
		j = jsonColumn{values: c.Vector(length)}
	}
	switch v := j.values; {
	case v.Type.IsInteger():
		j.ints = v.Ints()
	case v.Type.IsFloat():
		j.floats = v.Floats()
	case v.Type.Kind == types.StringKind:
		j.texts = new(v.Texts())
	}
	return j
}

func (j *jsonColumn) appendRow(dst []byte, row int) []byte {
	if j.rows != nil {
		row = int(j.rows[row])
	}
	switch {
	case row < 0 || j.values.IsNull(row):
		return append(dst, "null"...)
	case j.ints != nil:
		return strconv.AppendInt(dst, j.ints[row], 10)
	case j.texts != nil:
		return appendQuoted(dst, j.texts.At(row))
	case j.floats != nil && math.Abs(j.floats[row]) <= math.MaxFloat64:
		return appendFloat(dst, j.floats[row], j.values.Type)
	default:
		return AppendJSON(dst, j.values.Value(row), j.values.Type)
	}
}
