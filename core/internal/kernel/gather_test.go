package kernel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func (d dice) rowsOrNegative(below int) []int32 {
	negatives := pick[int32](d, 0, 3)
	return fill(d.length(), func() int32 { return d.Int32N(int32(below)+negatives) - negatives })
}

func TestTake(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		v := d.anyColumn(d.length())
		rows := d.rowsOrNegative(v.Len())
		want := vector.Gather(valuesOf(v), rows)
		require.Equal(t, want, valuesOf(r.Take(d.dirty(), v, rows)))

		valid := r.GatherValid(nil, v.Valid(), rows)
		require.Equal(t, slices.Contains(want, nil), !valid.All())
		for i, value := range want {
			require.Equal(t, value != nil, valid.Has(i))
		}
	})
}

func TestGather(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		ints, bools, codes, rows := fill(50, d.Int64), fill(50, d.flip), fill(50, d.Int32), d.rowsOrNegative(50)
		require.Equal(t, vector.Gather(ints, rows), Gather(r, fill(99, d.Int64), ints, rows))
		require.Equal(t, vector.Gather(bools, rows), Gather(r, fill(99, d.flip), bools, rows))
		require.Equal(t, vector.Gather(codes, rows), Gather(r, rows, codes, rows))
	})
}

func TestSequence(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		start, step, length := d.IntN(100), d.IntN(5)-2, d.length()-1
		buffer := make([]int32, length+4)
		want := slices.Clone(buffer)
		for i := range length {
			want[i] = int32(start + i*step)
		}
		require.Len(t, r.Sequence(buffer, start, step, length), length)
		require.Equal(t, want, buffer)
	})
}

func TestMembersPresentAndBuckets(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		listed := column(d, types.BigInt, d.length(), func() int64 { return d.Int64N(300) - 150 })
		v, ids := d.column(types.BigInt, d.length()), mapped(d.rows(d.length(), 6), func(id int32) int32 { return id - 1 })
		where := func(length int, test func(row int32) bool) []int32 {
			return slices.DeleteFunc(vector.Sequence(0, length), func(row int32) bool { return !test(row) })
		}
		isListed := func(row int32) bool {
			return !v.IsNull(int(row)) && slices.Contains(valuesOf(listed), v.Value(int(row)))
		}
		require.Equal(t, where(v.Len(), isListed), r.Members(nil, r.NewBitSet(listed), v))
		require.Equal(t, where(len(ids), func(row int32) bool { return ids[row] >= 0 }), r.Present(nil, ids))
		require.Equal(t, where(len(ids), func(row int32) bool { return ids[row] < 0 }), r.Absent(nil, ids))
		buckets := r.Buckets(ids, 5)
		for g := range int32(5) {
			require.Equal(t, where(len(ids), func(row int32) bool { return ids[row] == g }), buckets.Of(g))
		}
	})
}

func TestRebase(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		rows, start := d.rowsOrNegative(50), d.Int32N(9)
		want := mapped(rows, func(row int32) int32 { return map[bool]int32{true: -1, false: start + row}[row < 0] })
		got := make([]int32, len(rows))
		r.Rebase(got, rows, int(start))
		require.Equal(t, want, got)
		r.Rebase(got, nil, int(start))
		require.Equal(t, vector.Sequence(int(start), len(rows)), got)
	})
}

func TestPairsComeInOrderHoweverFewAtATime(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		defer requireKernel(t, r)()
		built, groups, padded := d.rowsOrNegative(9), d.rowsOrNegative(9), d.flip()
		var want, got [][2]int32
		for row, group := range groups {
			if padded && group < 0 {
				want = append(want, [2]int32{int32(row), -1})
			}
			for partner, its := range built {
				if group >= 0 && its == group {
					want = append(want, [2]int32{int32(row), int32(partner)})
				}
			}
		}
		buckets, most := r.Buckets(built, 9), pick(d, 1, 7, 100, 1<<20)
		for at := (Cursor{}); int(at.Row) < len(groups); {
			probing, partners := r.Pairs(buckets, groups, &at, most, padded)
			require.LessOrEqual(t, len(probing), most)
			for i := range probing {
				got = append(got, [2]int32{probing[i], partners[i]})
			}
		}
		require.Equal(t, want, got)
	})
}
