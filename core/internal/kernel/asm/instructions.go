package asm

// opcodes gives an operation's instruction for each type that has one.
type opcodes [typeCount]opcode

// bitwise gives the instructions of an operation that ignores lanes.
func bitwise(i32, i64, vector opcode) opcodes {
	vector |= simd
	return opcodes{I32: i32, I64: i64, I8x16: vector, I16x8: vector, I32x4: vector, I64x2: vector, F64x2: vector}
}

func instruction(result Type, op opcode, operands ...Value) Value {
	if op == 0 {
		panic("asm: no such instruction for this type")
	}
	var code []byte
	for _, operand := range operands {
		code = append(code, operand.code...)
	}
	return Value{typ: result, code: append(code, op.encode()...)}
}

func (v Value) unary(result Type, ops opcodes) Value { return instruction(result, ops[v.typ], v) }

func (v Value) binary(w any, ops opcodes) Value {
	return instruction(v.typ, ops[v.typ], v, Const(v.typ, w))
}

// Add is v + w.
func (v Value) Add(w any) Value {
	return v.binary(w, opcodes{I32: 0x6a, I64: 0x7c, F64: 0xa0, I32x4: simd | 0xae, I64x2: simd | 0xce, F64x2: simd | 0xf0})
}

// Sub is v - w.
func (v Value) Sub(w any) Value {
	return v.binary(w, opcodes{I32: 0x6b, I64: 0x7d, I8x16: simd | 0x71, I32x4: simd | 0xb1, I64x2: simd | 0xd1, F64x2: simd | 0xf1})
}

// Mul is v * w.
func (v Value) Mul(w any) Value {
	return v.binary(w, opcodes{I32: 0x6c, I64: 0x7e, I64x2: simd | 0xd5, F64x2: simd | 0xf2})
}

// Div is v / w. For integers it traps on a zero divisor and on overflow.
func (v Value) Div(w any) Value { return v.binary(w, opcodes{I64: 0x7f, F64x2: simd | 0xf3}) }

// Min is the lesser of v and w, or NaN if either is.
func (v Value) Min(w Value) Value {
	if layouts[v.typ].scalar == F64 {
		return v.binary(w, opcodes{F64: 0xa4, F64x2: simd | 0xf4})
	}
	return Choose(v.Lt(w), v, w)
}

// Max is the greater of v and w, or NaN if either is.
func (v Value) Max(w Value) Value {
	if layouts[v.typ].scalar == F64 {
		return v.binary(w, opcodes{F64: 0xa5, F64x2: simd | 0xf5})
	}
	return Choose(v.Gt(w), v, w)
}

// Abs drops the sign of floats.
func (v Value) Abs() Value { return v.unary(v.typ, opcodes{F64x2: simd | 0xec}) }

// Floor rounds floats down.
func (v Value) Floor() Value { return v.unary(v.typ, opcodes{F64x2: simd | 0x75}) }

// Trunc rounds floats towards zero.
func (v Value) Trunc() Value { return v.unary(v.typ, opcodes{F64x2: simd | 0x7a}) }

// Single rounds floats to single precision.
func (v Value) Single() Value {
	return v.unary(F64x2, opcodes{F64x2: simd | 0x5e}).unary(F64x2, opcodes{F64x2: simd | 0x5f})
}

// And is v & w.
func (v Value) And(w any) Value { return v.binary(w, bitwise(0x71, 0x83, 0x4e)) }

// Or is v | w.
func (v Value) Or(w any) Value { return v.binary(w, bitwise(0x72, 0x84, 0x50)) }

// Xor is v ^ w.
func (v Value) Xor(w any) Value { return v.binary(w, bitwise(0x73, 0x85, 0x51)) }

// Shl is v << count. The count for a vector is an I32.
func (v Value) Shl(count any) Value {
	return v.shift(count, opcodes{I32: 0x74, I64: 0x86, I64x2: simd | 0xcb})
}

// Shr is v >> count, filling with zeros.
func (v Value) Shr(count any) Value {
	return v.shift(count, opcodes{I32: 0x76, I64: 0x88, I64x2: simd | 0xcd})
}

// ShrSigned is v >> count, filling with the sign.
func (v Value) ShrSigned(count any) Value {
	return v.shift(count, opcodes{I32: 0x75, I64: 0x87, I64x2: simd | 0xcc})
}

func (v Value) shift(count any, ops opcodes) Value {
	if v.typ.isVector() {
		return instruction(v.typ, ops[v.typ], v, Const(I32, count))
	}
	return v.binary(count, ops)
}

// TrailingZeros counts the zeros below the lowest set bit.
func (v Value) TrailingZeros() Value { return v.unary(v.typ, opcodes{I32: 0x68, I64: 0x7a}) }

// OnesCount counts the set bits.
func (v Value) OnesCount() Value { return v.unary(I32, opcodes{I32: 0x69}) }

// compare gives an I32 of 0 or 1 for scalars, and for vectors a mask: lanes of all zeros or all ones.
func (v Value) compare(w any, ops opcodes) Value {
	result := v.binary(w, ops)
	switch {
	case !v.typ.isVector():
		result.typ = I32
	case v.typ == F64x2:
		result.typ = I64x2
	}
	return result
}

// Eq is v == w.
func (v Value) Eq(w any) Value {
	return v.compare(w, opcodes{I32: 0x46, I64: 0x51, F64: 0x61, I8x16: simd | 0x23, I64x2: simd | 0xd6, F64x2: simd | 0x47})
}

// Ne is v != w.
func (v Value) Ne(w any) Value {
	return v.compare(w, opcodes{I32: 0x47, I64: 0x52, F64: 0x62, I64x2: simd | 0xd7, F64x2: simd | 0x48})
}

// Lt is v < w. Like the other comparisons it takes integers as signed.
func (v Value) Lt(w any) Value {
	return v.compare(w, opcodes{I32: 0x48, I64: 0x53, I64x2: simd | 0xd8, F64x2: simd | 0x49})
}

// Le is v <= w.
func (v Value) Le(w any) Value {
	return v.compare(w, opcodes{I32: 0x4c, I64: 0x57, I64x2: simd | 0xda, F64x2: simd | 0x4b})
}

// Below is v < w, with integers taken as unsigned.
func (v Value) Below(w any) Value {
	return v.compare(w, opcodes{I32: 0x49, I64: 0x54, I8x16: simd | 0x26, I32x4: simd | 0x3a})
}

// Gt is v > w.
func (v Value) Gt(w any) Value { return Const(v.typ, w).Lt(v) }

// Ge is v >= w.
func (v Value) Ge(w any) Value { return Const(v.typ, w).Le(v) }

// Choose is then where the condition holds, and otherwise elsewhere. It computes both, and does
// not branch. The condition is an I32, or a mask to choose lane by lane.
func Choose(condition, then Value, otherwise any) Value {
	op := opcode(0x1b)
	if condition.typ.isVector() {
		op = simd | 0x52
	}
	return instruction(then.typ, op, then, Const(then.typ, otherwise), condition)
}

// Widen extends an I32 to an I64 with zeros.
func (v Value) Widen() Value { return v.unary(I64, opcodes{I32: 0xad}) }

// Low returns the low half of an I64.
func (v Value) Low() Value { return v.unary(I32, opcodes{I64: 0xa7}) }

// As returns the same bits under another type of the same size.
func (v Value) As(t Type) Value {
	if v.typ == t || v.typ.isVector() && t.isVector() {
		return Value{typ: t, code: v.code}
	}
	return v.unary(t, opcodes{I64: 0xbf, F64: 0xbd})
}

// Splat returns a vector with v in every lane.
func (v Value) Splat(t Type) Value {
	ops := opcodes{I8x16: simd | 0x0f, I32x4: simd | 0x11, I64x2: simd | 0x12, F64x2: simd | 0x14}
	return instruction(t, ops[t], Const(layouts[t].scalar, v))
}

// Lane returns one lane of a vector.
func (v Value) Lane(lane byte) Value {
	result := v.unary(layouts[v.typ].scalar, opcodes{I64x2: simd | 0x1d, F64x2: simd | 0x21})
	result.code = append(result.code, lane)
	return result
}

// WithLane returns the vector with one lane replaced.
func (v Value) WithLane(lane byte, w Value) Value {
	ops := opcodes{I32x4: simd | 0x1c, I64x2: simd | 0x1e}
	result := instruction(v.typ, ops[v.typ], v, Const(layouts[v.typ].scalar, w))
	result.code = append(result.code, lane)
	return result
}

// Narrow packs the lanes of two I32x4 into an I16x8, saturating, so that each keeps its sign.
func (v Value) Narrow(w Value) Value { return v.binary(w, opcodes{I32x4: simd | 0x85}).As(I16x8) }

// Signs gathers the sign bit of each lane into an I32, the first lane's lowest.
func (v Value) Signs() Value { return v.unary(I32, opcodes{I8x16: simd | 0x64, I16x8: simd | 0x84}) }

// Any tells whether a vector has any bit set.
func (v Value) Any() Value { return v.unary(I32, bitwise(0, 0, 0x53)) }
