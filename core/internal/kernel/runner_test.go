package kernel

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed afterwards.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// check holds the twins and, where there is a host, the kernels to one property on the same inputs.
func check(t *testing.T, property func(t *rapid.T, r *Runner, d dice)) {
	with := func(r *Runner) func(*rapid.T) {
		return func(t *rapid.T) {
			property(t, r, dice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))})
		}
	}
	t.Run("twin", rapid.MakeCheck(with(nil)))
	if hosted {
		r := &Runner{Enabled: true, eager: true}
		t.Run("kernel", rapid.MakeCheck(with(r)))
		require.Positive(t, r.Runs)
	}
}

// requireKernel returns a function that fails unless a kernel has run since, if the runner has any.
func requireKernel(t require.TestingT, r *Runner) func() {
	if r == nil {
		return func() {}
	}
	before := r.Runs
	return func() { require.Greater(t, r.Runs, before, "no kernel ran") }
}

// dice makes bulk data, which is slow to draw from rapid value by value.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func fill[T any](length int, next func() T) []T {
	values := make([]T, length)
	for i := range values {
		values[i] = next()
	}
	return values
}

func (d dice) flip() bool  { return d.IntN(2) == 0 }
func (d dice) length() int { return 1 + d.IntN(pick(d, 20, 70, 300)) }

func (d dice) ints() func() int64 {
	small := func() int64 { return d.Int64N(21) - 10 }
	edge := func() int64 {
		return pick[int64](d, 1, -1)<<pick(d, 0, 7, 31, 32, 51, 52, 53, 62, 63) + d.Int64N(3) - 1
	}
	shift := d.IntN(64)
	wide := func() int64 { return int64(d.Uint64()) >> shift }
	rarelyEdge := func() int64 {
		if d.IntN(40) == 0 {
			return edge()
		}
		return small()
	}
	return pick(d, small, small, edge, wide, rarelyEdge)
}

func (d dice) floats() func() float64 {
	quarters := func() float64 { return float64(d.IntN(41)-20) / 4 }
	odd := func() float64 {
		return pick(d, quarters(), quarters(), 0.1, math.Copysign(0, -1), math.NaN(), -math.NaN(), math.Inf(1), math.Inf(-1), 1e300, 5e-324)
	}
	return pick(d, quarters, odd, d.NormFloat64)
}

func (d dice) text(alphabet string, longest int) string {
	return string(fill(d.IntN(longest+1), func() byte { return alphabet[d.IntN(len(alphabet))] }))
}

func (d dice) validity(length int) (valid vector.Bitmap) {
	nulls := pick(d, 0, 0, 0.1, 0.5, 0.95)
	for row := range length {
		if d.Float64() < nulls {
			valid.Clear(row, length)
		}
	}
	return valid
}

// column is cut from a longer vector, for a bit offset, and has values under its nulls.
func column[T any](d dice, t *types.Type, length int, next func() T) *vector.Vector {
	start := d.IntN(12)
	total := start + length + d.IntN(3)
	v, valid := vector.From(t, fill(total, next), vector.Bitmap{}), d.validity(total)
	switch v.Layout() {
	case vector.Strings:
		v = vector.NewStrings(t, v.Offsets(), v.Texts().Bytes, valid)
	default:
		v = vector.From(t, fill(total, next), valid)
	}
	return v.Slice(start, length)
}

func (d dice) column(t *types.Type, length int) *vector.Vector {
	switch vector.LayoutOf(t) {
	case vector.Ints:
		return column(d, t, length, d.ints())
	case vector.Floats:
		return column(d, t, length, d.floats())
	case vector.Bools:
		return column(d, t, length, d.flip)
	default:
		prefix, longest := d.text("ab", 20), pick(d, 2, 9, 40)
		return column(d, t, length, func() string { return prefix + d.text("a\x00\xff", longest) })
	}
}

func (d dice) encoded(length int) *vector.Vector {
	dictionary := vector.Of(types.String, "pear", "", "fig", "apple", "apples")
	return vector.NewEncoded(types.String, d.rows(length+5, dictionary.Len()), dictionary, d.validity(length+5)).Slice(5, length)
}

func (d dice) anyColumn(length int) *vector.Vector {
	if d.IntN(5) == 0 {
		return d.encoded(length)
	}
	return d.column(pick(d, types.BigInt, types.Double, types.Boolean, types.String), length)
}

func (d dice) rows(length, below int) []int32 {
	return fill(length, func() int32 { return d.Int32N(int32(below)) })
}

// dirty returns a buffer that has been used before, or none.
func (d dice) dirty() *Buffer {
	junk := func() byte { return byte(d.Uint32()) }
	return pick(d, nil, &Buffer{fill(100, d.Uint64), fill(20, junk), fill(100, junk)})
}

type notANumber struct{}

// plain makes NaN equal to itself.
func plain(value any) any {
	if x, ok := value.(float64); ok && math.IsNaN(x) {
		return notANumber{}
	}
	return value
}

func valuesOf(v *vector.Vector) []any {
	values := make([]any, v.Len())
	for row := range values {
		values[row] = plain(v.Value(row))
	}
	return values
}

func TestOnlyAnEnabledRunnerWithEnoughRowsRunsKernels(t *testing.T) {
	disabled, small, large := &Runner{}, &Runner{Enabled: true}, &Runner{Enabled: true}
	disabled.Sequence(nil, 0, 1, minRows)
	small.Sequence(nil, 0, 1, minRows-1)
	large.Sequence(nil, 0, 1, minRows)
	require.Zero(t, disabled.Runs)
	require.Zero(t, small.Runs)
	require.Equal(t, hosted, large.Runs == 1)
}
