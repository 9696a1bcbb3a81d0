package asm

import (
	"encoding/binary"
	"math"
	"slices"
)

// Type is the type of a value, or of an array's elements.
type Type uint8

// The types. Those with an x are 128-bit vectors of lanes.
const (
	U8 Type = iota // only in memory; it is read as an I32
	I32
	I64
	F64
	I8x16
	I16x8
	I32x4
	I64x2
	F64x2
	typeCount
)

// opcode is an instruction's number, marked if it follows the SIMD prefix.
type opcode uint16

const simd opcode = 0x100

func (op opcode) encode(immediates ...byte) []byte {
	if op < simd {
		return append([]byte{byte(op)}, immediates...)
	}
	return append(appendUnsigned([]byte{0xfd}, int(op-simd)), immediates...)
}

var layouts = [typeCount]struct {
	valueType   byte
	log2Size    int
	load, store opcode
	scalar      Type // that an element or a lane is read as
}{
	U8:    {0x7f, 0, 0x2d, 0x3a, I32},
	I32:   {0x7f, 2, 0x28, 0x36, I32},
	I64:   {0x7e, 3, 0x29, 0x37, I64},
	F64:   {0x7c, 3, 0x2b, 0x39, F64},
	I8x16: {0x7b, 4, simd, simd | 0x0b, I32},
	I16x8: {0x7b, 4, simd, simd | 0x0b, I32},
	I32x4: {0x7b, 4, simd, simd | 0x0b, I32},
	I64x2: {0x7b, 4, simd, simd | 0x0b, I64},
	F64x2: {0x7b, 4, simd, simd | 0x0b, F64},
}

// Size returns the bytes that a value takes in memory.
func (t Type) Size() int { return 1 << layouts[t].log2Size }

func (t Type) isVector() bool { return t >= I8x16 }

// Value is an expression without side effects. It is computed wherever it is used, so name it with
// Let to compute it once, or before its variables change.
type Value struct {
	typ            Type
	code           []byte
	address, store []byte // if it can be assigned, the code before and after the new value
}

// Type returns the value's type.
func (v Value) Type() Type { return v.typ }

// Const returns a Go number as a constant, in every lane for a vector. A Value must have the type already.
func Const(t Type, number any) Value {
	if v, ok := number.(Value); ok {
		if v.typ != t {
			panic("asm: operand of the wrong type")
		}
		return v
	}
	switch t {
	case I32:
		return Value{typ: t, code: appendSigned([]byte{0x41}, int64(int32(convert[int64](number))))}
	case I64:
		return Value{typ: t, code: appendSigned([]byte{0x42}, convert[int64](number))}
	case F64:
		return Value{typ: t, code: binary.LittleEndian.AppendUint64([]byte{0x44}, math.Float64bits(convert[float64](number)))}
	default:
		return Const(layouts[t].scalar, number).Splat(t)
	}
}

func convert[T int64 | float64](number any) T {
	switch n := number.(type) {
	case int:
		return T(n)
	case uint64:
		return T(n)
	default:
		return T(number.(float64))
	}
}

// Pair returns a constant I64x2.
func Pair(first, second uint64) Value {
	code := binary.LittleEndian.AppendUint64((simd | 0x0c).encode(), first)
	return Value{typ: I64x2, code: binary.LittleEndian.AppendUint64(code, second)}
}

const anyAlignment = 0

// Field returns the memory at a constant offset from an address.
func (v Value) Field(t Type, offset int) Value {
	layout, where := layouts[t], appendUnsigned([]byte{anyAlignment}, offset)
	if t == U8 {
		t = I32
	}
	return Value{
		typ:     t,
		code:    slices.Concat(Const(I32, v).code, layout.load.encode(where...)),
		address: v.code,
		store:   layout.store.encode(where...),
	}
}

// WidenedPair reads two I32 at a constant offset from an address, and extends them with zeros to an I64x2.
func (v Value) WidenedPair(offset int) Value {
	return Value{typ: I64x2, code: slices.Concat(Const(I32, v).code, (simd | 0x06).encode(appendUnsigned([]byte{anyAlignment}, offset)...))}
}

// Array is the address of elements of one type.
type Array struct {
	base    Value
	element Type
}

// Address returns where an element is.
func (a Array) Address(index any) Value {
	return a.base.Add(Const(I32, index).Shl(layouts[a.element].log2Size))
}

// At returns an element.
func (a Array) At(index any) Value { return a.Address(index).Field(a.element, 0) }

// Wide returns the elements from index on as one value of a wider type.
func (a Array) Wide(t Type, index any) Value { return a.Address(index).Field(t, 0) }
