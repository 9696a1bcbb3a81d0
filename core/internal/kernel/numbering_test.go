package kernel

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// null stands in for nil, which as the key of a large map crashes Go's WebAssembly runtime.
const null = "no value"

func keysIn(v *vector.Vector) []any {
	return mapped(valuesOf(v), func(value any) any {
		if value == nil {
			return null
		}
		return value
	})
}

// keySource returns a maker of batches of one kind of key, each with the values that they stand for.
func (d dice) keySource() func(finding bool) (Keys, []any) {
	if d.IntN(4) == 0 {
		return func(finding bool) (Keys, []any) {
			length := d.length()
			left, right := d.rows(length, pick(d, 3, 40, 1<<20)), d.rows(length, pick(d, 1, 9, 1<<30))
			if finding {
				pick(d, left, right)[0] = -1
			}
			values := make([]any, length)
			for i := range values {
				values[i] = [2]int32{left[i], right[i]}
			}
			return Pairs(left, right), values
		}
	}
	position, drift := d.ints()(), pick[int64](d, 1, -1, 300, -1<<40)
	drifting := func() int64 { position += drift; return position - drift*d.Int64N(50) }
	as := pick(d, types.BigInt, types.Double, types.Boolean)
	next := pick(d, d.encoded,
		func(length int) *vector.Vector { return d.column(as, length) },
		func(length int) *vector.Vector { return column(d, types.BigInt, 3*length, drifting) })
	return func(bool) (Keys, []any) {
		v := next(d.length())
		if d.flip() {
			return KeysOf(v, nil), keysIn(v)
		}
		rows := d.rows(d.length(), v.Len())
		return KeysOf(v, rows), vector.Gather(keysIn(v), rows)
	}
}

func TestNumbering(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		var n Numbering
		known, next := map[any]int32{}, d.keySource()
		for range 6 {
			// Kernels and twins take turns on one table, as they do when batches differ in size.
			r := pick(d, r, r, nil)
			keys, values := next(true)
			want := mapped(values, func(value any) int32 {
				if id, ok := known[value]; ok && value != null {
					return id
				}
				return -1
			})
			ran := requireKernel(t, r)
			require.Equal(t, want, r.Find(nil, &n, keys))
			ran()

			keys, values = next(false)
			want, wantFirsts := make([]int32, len(values)), []int32{}
			for i, value := range values {
				if _, ok := known[value]; !ok {
					known[value], wantFirsts = int32(len(known)), append(wantFirsts, int32(i))
				}
				want[i] = known[value]
			}
			ran = requireKernel(t, r)
			ids, firsts := r.Assign(nil, nil, &n, keys)
			ran()
			require.Equal(t, want, ids)
			require.Equal(t, wantFirsts, firsts)
			require.Equal(t, len(known), n.Len())
		}
	})
}

func TestKeysAreHashedOnlyWhileTheyAreSparse(t *testing.T) {
	r := &Runner{Enabled: true}
	var n Numbering
	assign := func(keys []int64) []int32 {
		ids, _ := r.Assign(nil, nil, &n, KeysOf(vector.NewInts(types.BigInt, keys, vector.Bitmap{}), nil))
		return ids
	}
	assign([]int64{-5, 1000})
	require.False(t, n.hashed)
	assign([]int64{300_000})
	require.True(t, n.hashed)
	assign(mapped(vector.Sequence(0, 200_000), func(i int32) int64 { return int64(i) }))
	require.False(t, n.hashed)
	require.Equal(t, []int32{2, 0, 3}, assign([]int64{300_000, -5, 0}))
}
