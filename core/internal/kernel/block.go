package kernel

import (
	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// SIMD kernels work on blocks of eight rows, so that a block's validity, or its booleans, are the
// bits of one byte. The rows after the last whole block are left to the twin.
const (
	blockRows  = 8
	wholeBlock = 1<<blockRows - 1
)

// lanes is a block of 64-bit numbers, two to a vector.
type lanes [blockRows / 2]asm.Value

func elementOf(layout vector.Layout) asm.Type {
	switch layout {
	case vector.Ints:
		return asm.I64
	case vector.Floats:
		return asm.F64
	default:
		return asm.U8
	}
}

func lanesOf(layout vector.Layout) asm.Type {
	if layout == vector.Floats {
		return asm.F64x2
	}
	return asm.I64x2
}

// each computes a block, vector by vector.
func each(f *asm.Func, compute func(j int) asm.Value) (block lanes) {
	for j := range block {
		block[j] = f.Let(compute(j))
	}
	return block
}

func loadLanes(f *asm.Func, t asm.Type, values asm.Array, first asm.Value) lanes {
	start := f.Let(values.Address(first))
	return each(f, func(j int) asm.Value { return start.Field(t, 16*j) })
}

func (l lanes) store(f *asm.Func, values asm.Array, first asm.Value) {
	start := f.Let(values.Address(first))
	for j, pair := range l {
		f.Set(start.Field(pair.Type(), 16*j), pair)
	}
}

// reduce combines the block's vectors into one.
func (l lanes) reduce(combine func(x, y asm.Value) asm.Value) asm.Value {
	return combine(combine(l[0], l[1]), combine(l[2], l[3]))
}

// signs has a bit for each row: the sign of its lane, which for a comparison is its truth.
func signs(compute func(j int) asm.Value) asm.Value {
	narrow := func(x, y asm.Value) asm.Value { return x.As(asm.I32x4).Narrow(y.As(asm.I32x4)) }
	return lanes{compute(0), compute(1), compute(2), compute(3)}.reduce(narrow).Signs()
}

// masks is the inverse of signs: all ones in the lane of each row whose bit is set.
func masks(f *asm.Func, bits asm.Value) lanes {
	spread := f.Let(bits.Splat(asm.I32x4).As(asm.I64x2))
	return each(f, func(j int) asm.Value {
		own := f.Hoist(asm.Pair(1<<(2*j), 2<<(2*j)))
		return spread.And(own).Eq(own)
	})
}

const everyByte = 0x0101010101010101

// bytesToBits packs eight booleans: the multiplication moves the bit of each into the top byte.
func bytesToBits(bytes asm.Value) asm.Value { return bytes.Mul(0x0102040810204080).Shr(56).Low() }

// bitsToBytes unpacks eight booleans: each byte keeps its own bit, and carries it to the top.
func bitsToBytes(bits asm.Value) asm.Value {
	own := bits.Widen().Mul(everyByte).And(uint64(0x8040201008040201))
	return own.Add(0x7f * everyByte).Shr(7).And(everyByte)
}
