package kernel

import (
	"unsafe"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Buffer is reusable memory for one vector, which stays valid until the Buffer is next used.
// Pass nil for a vector that is to be kept.
type Buffer struct {
	words []uint64
	bits  []byte
	text  []byte
}

// output is a vector that is being written.
type output struct {
	length int
	words  []uint64
	valid  vector.Bitmap
}

// output returns room for rows of width bytes each. If they are nullable, all start out valid.
func (b *Buffer) output(length, width int, nullable bool) output {
	if b == nil {
		b = new(Buffer)
	}
	b.words = sized(b.words, (length*width+7)/8)
	out := output{length: length, words: b.words}
	if nullable {
		b.bits = allSet(b.bits, length)
		out.valid.Bits = b.bits
	}
	return out
}

func (o output) ints() []int64     { return cast[int64](o.words) }
func (o output) floats() []float64 { return cast[float64](o.words) }
func (o output) codes() []int32    { return cast[int32](o.words)[:o.length] }
func (o output) bools() []bool     { return cast[bool](o.words)[:o.length] }

// vector makes the rows a vector of numbers or booleans.
func (o output) vector(t *types.Type) *vector.Vector {
	switch vector.LayoutOf(t) {
	case vector.Ints:
		return vector.NewInts(t, o.ints(), o.valid)
	case vector.Floats:
		return vector.NewFloats(t, o.floats(), o.valid)
	default:
		return vector.NewBools(o.bools(), o.valid).As(t)
	}
}

// allSet returns a bitmap of length set bits.
func allSet(out []byte, length int) []byte {
	out = sized(out, (length+7)/8)
	for filled := copy(out, "\xff"); filled < len(out); filled *= 2 {
		copy(out[filled:], out[:filled])
	}
	return out
}

// cast views a slice's memory as values of another type.
func cast[To, From any](values []From) []To {
	var from From
	var to To
	length := uintptr(len(values)) * unsafe.Sizeof(from) / unsafe.Sizeof(to)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(values))), length)
}

// words returns the values of the Ints or Floats layout as bits.
func words(v *vector.Vector) []uint64 {
	if v.Layout() == vector.Floats {
		return cast[uint64](v.Floats())
	}
	return cast[uint64](v.Ints())
}

func widthOf(layout vector.Layout) int {
	if layout == vector.Bools {
		return 1
	}
	return 8
}

// sized returns length values, never nil, in out's memory if they fit. It does not clear them.
func sized[T any](out []T, length int) []T {
	switch {
	case out == nil:
		return make([]T, length)
	case cap(out) < length: // a filter leaves batches of about one size, of which some later one is a little longer
		return make([]T, length, length+length/8)
	default:
		return out[:length]
	}
}
