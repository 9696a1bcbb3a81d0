package kernel

import (
	"math"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// Keys is a batch of keys to number. Each is read as an int64 that is equal, and ordered, as its value is.
type Keys struct {
	rows   Rows
	kind   keyKind
	data   []byte  // the values, or the left of each pair
	right  []int32 // of each pair
	valid  vector.Bitmap
	domain int // how many codes or booleans there can be
}

type keyKind uint8

const (
	intKeys keyKind = iota
	floatKeys
	boolKeys
	codeKeys
	pairKeys
)

// KeysOf returns the selected rows of a vector as keys, or all rows for a nil selection. The vector
// holds Ints (nanoseconds are ignored), Floats, Bools, or strings encoded with one dictionary throughout.
// The two zeros of floats are one key, and so are all NaNs.
func KeysOf(v *vector.Vector, selection []int32) Keys {
	k := Keys{rows: Rows{Length: v.Len()}, valid: v.Valid()}
	if selection != nil {
		k.rows = Rows{Length: len(selection), Selection: selection}
	}
	switch v.Layout() {
	case vector.Ints:
		k.kind, k.data = intKeys, cast[byte](v.Ints())
	case vector.Floats:
		k.kind, k.data = floatKeys, cast[byte](v.Floats())
	case vector.Bools:
		k.kind, k.data, k.domain = boolKeys, cast[byte](v.Bools()), 2
	default:
		k.kind, k.domain, k.data = codeKeys, v.Dictionary().Len(), cast[byte](v.Codes())
	}
	return k
}

// Pairs returns two columns of ids as one column of keys. Only Find takes negative ids.
func Pairs(left, right []int32) Keys {
	return Keys{rows: Rows{Length: len(left)}, kind: pairKeys, data: cast[byte](left), right: right[:len(left)]}
}

func (k *Keys) at(row int) int64 {
	switch k.kind {
	case intKeys:
		return cast[int64](k.data)[row]
	case floatKeys:
		x := cast[float64](k.data)[row]
		magnitude := int64(math.Float64bits(math.Abs(x)))
		switch {
		case x >= 0:
			return magnitude
		case x < 0:
			return -magnitude
		default:
			return math.MinInt64
		}
	case boolKeys:
		return int64(k.data[row])
	case codeKeys:
		return int64(cast[int32](k.data)[row])
	default:
		return int64(cast[int32](k.data)[row])<<32 | int64(uint32(k.right[row]))
	}
}

// keysArg declares the arguments data and right, and returns the kernel's form of Keys.at.
func keysArg(f *asm.Func, kind keyKind) (at func(row asm.Value) asm.Value) {
	element := [...]asm.Type{intKeys: asm.I64, floatKeys: asm.I64, boolKeys: asm.U8, codeKeys: asm.I32, pairKeys: asm.I32}[kind]
	data, right := f.Array(element), f.Array(asm.I32)
	return func(row asm.Value) asm.Value {
		switch x := f.Let(data.At(row)); kind {
		case intKeys:
			return x
		case floatKeys:
			magnitude, sign := f.Let(x.And(math.MaxInt64)), f.Let(x.ShrSigned(63))
			return f.Let(asm.Choose(magnitude.Le(math.Float64bits(math.Inf(1))), magnitude.Xor(sign).Sub(sign), math.MinInt64))
		case pairKeys:
			return f.Let(x.Widen().Shl(32).Or(right.At(row).Widen()))
		default:
			return f.Let(x.Widen())
		}
	}
}
