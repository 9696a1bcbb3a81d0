package kernel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func (d dice) sortInput(length int) *vector.Vector {
	switch d.IntN(6) {
	case 0: // crowds of keys that differ only in their low bits
		crowds := fill(pick(d, 2, 5, 30), d.Int64)
		return column(d, types.BigInt, length, func() int64 { return pick(d, crowds...) ^ d.Int64N(500) })
	case 1:
		nanos := fill(length, func() uint16 { return uint16(d.IntN(1000)) })
		return vector.NewTimes(types.Timestamp, fill(length, func() int64 { return d.Int64N(9) }), nanos, d.validity(length))
	default:
		return d.anyColumn(length)
	}
}

func TestSortBy(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		scale := 2
		if d.IntN(20) == 0 {
			scale = 40 // for the widest digits
		}
		v, order := d.sortInput(scale*d.length()), Order{d.flip(), d.flip()}
		rows := d.rows(scale*d.length(), v.Len())
		want, compare := slices.Clone(rows), vector.Comparer(v, v)
		slices.SortStableFunc(want, func(i, j int32) int {
			reversed := order.Descending
			if v.IsNull(int(i)) || v.IsNull(int(j)) {
				reversed = order.NullsLast
			}
			if reversed {
				return compare(j, i)
			}
			return compare(i, j)
		})
		if len(rows) > fewRows {
			defer requireKernel(t, r)()
		}
		r.SortBy(rows, v, order)
		require.Equal(t, want, rows)
	})
}
