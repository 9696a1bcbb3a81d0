package kernel

import (
	"math"

	"ppl-playground/core/internal/kernel/asm"
)

// The arithmetic of the expression kernels. SIMD has no overflow flag, no integer division and no
// conversion of 64-bit integers, so each is built from what it has.

func (c *compiler) floatArithmetic(op Op, x, y lanes, valid asm.Value) block {
	if op >= Div {
		valid = valid.And(not(signs(func(j int) asm.Value { return isBadDivisor(op, y[j]) })))
	}
	return block{valid: valid, numbers: c.each(func(j int) asm.Value {
		switch op {
		case Add:
			return x[j].Add(y[j])
		case Sub:
			return x[j].Sub(y[j])
		case Mul:
			return x[j].Mul(y[j])
		case Div:
			return x[j].Div(y[j])
		default:
			return x[j].Div(y[j]).Floor().Mul(y[j])
		}
	})}
}

func isBadDivisor(op Op, y asm.Value) asm.Value {
	if op == FloorTo {
		return y.Le(0)
	}
	return y.Eq(0)
}

func (c *compiler) intArithmetic(op Op, x, y lanes, valid asm.Value) block {
	var z lanes
	switch op {
	case Add:
		z = c.each(func(j int) asm.Value { return x[j].Add(y[j]) })
		c.overflowIf(valid, func(j int) asm.Value { return x[j].Xor(z[j]).And(y[j].Xor(z[j])) })
	case Sub:
		z = c.each(func(j int) asm.Value { return x[j].Sub(y[j]) })
		c.overflowIf(valid, func(j int) asm.Value { return x[j].Xor(y[j]).And(x[j].Xor(z[j])) })
	case Mul:
		z = c.each(func(j int) asm.Value { return x[j].Mul(y[j]) })
		// A product that wrapped is at least 2⁶⁴ away from its estimate in floats.
		c.If(c.anyWider(32, x, y), func() {
			c.overflowIf(valid, func(j int) asm.Value {
				return c.toFloat(x[j]).Mul(c.toFloat(y[j])).Sub(c.toFloat(z[j])).Abs().Gt(0x1p63)
			})
		})
	default:
		return c.divide(op, x, y, valid)
	}
	return block{numbers: z, valid: valid}
}

func (c *compiler) divide(op Op, x, y lanes, valid asm.Value) block {
	bad := c.each(func(j int) asm.Value { return isBadDivisor(op, y[j]) })
	valid = c.Let(valid.And(not(signs(func(j int) asm.Value { return bad[j] }))))
	one := c.constant(asm.I64x2, 1)
	divisor := c.each(func(j int) asm.Value { return asm.Choose(bad[j], one, y[j]) })

	// Floats divide small integers exactly, and far faster.
	z := c.each(func(j int) asm.Value {
		return c.smallToInt(c.smallToFloat(x[j]).Div(c.smallToFloat(divisor[j])).Trunc())
	})
	c.If(c.anyWider(52, x, divisor), func() {
		wraps := c.each(func(j int) asm.Value { return x[j].Eq(math.MinInt64).And(divisor[j].Eq(-1)) })
		if op == Div {
			c.overflowIf(valid, func(j int) asm.Value { return wraps[j] })
		}
		for j := range z {
			c.Set(divisor[j], asm.Choose(wraps[j], one, divisor[j]))
			for lane := range byte(2) {
				c.Set(z[j], z[j].WithLane(lane, x[j].Lane(lane).Div(divisor[j].Lane(lane))))
			}
		}
	})
	if op == Div {
		return block{numbers: z, valid: valid}
	}

	multiple := c.each(func(j int) asm.Value { return z[j].Mul(divisor[j]) })
	if op == Mod {
		return block{numbers: c.each(func(j int) asm.Value { return x[j].Sub(multiple[j]) }), valid: valid}
	}
	floor := c.each(func(j int) asm.Value { return multiple[j].Sub(divisor[j].And(multiple[j].Gt(x[j]))) })
	c.overflowIf(valid, func(j int) asm.Value { return floor[j].Gt(x[j]) })
	return block{numbers: floor, valid: valid}
}

func (c *compiler) fit(x block, width asm.Value) block {
	most := c.Hoist(asm.Const(asm.I64x2, -1).Shr(asm.Const(asm.I32, 65).Sub(width)))
	least := c.Hoist(most.Xor(-1))
	c.overflowIf(x.valid, func(j int) asm.Value { return x.numbers[j].Gt(most).Or(x.numbers[j].Lt(least)) })
	return x
}

// overflowIf ends the kernel if the lane of a valid row is negative.
func (c *compiler) overflowIf(valid asm.Value, compute func(j int) asm.Value) {
	c.ReturnIf(signs(compute).And(valid), overflow)
}

// anyWider tells whether any number in two blocks needs more than so many bits, with its sign.
func (c *compiler) anyWider(bits int, x, y lanes) asm.Value {
	half := c.constant(asm.I64x2, 1<<(bits-1))
	raised := c.each(func(j int) asm.Value { return x[j].Add(half).Or(y[j].Add(half)) })
	return raised.reduce(func(a, b asm.Value) asm.Value { return a.Or(b) }).Shr(bits).Any()
}

// Floats near this one are a unit apart, so adding an integer of up to 52 bits to its bits adds it to its value.
const unitSpaced = 0x1.8p52

func (c *compiler) smallToFloat(x asm.Value) asm.Value {
	origin := c.constant(asm.F64x2, unitSpaced)
	return x.Add(origin.As(asm.I64x2)).As(asm.F64x2).Sub(origin)
}

func (c *compiler) smallToInt(x asm.Value) asm.Value {
	origin := c.constant(asm.F64x2, unitSpaced)
	return x.Add(origin).As(asm.I64x2).Sub(origin.As(asm.I64x2))
}

// toFloat converts each half exactly, so that only their sum is rounded.
func (c *compiler) toFloat(x asm.Value) asm.Value {
	high := c.smallToFloat(x.ShrSigned(32)).Mul(c.constant(asm.F64x2, 0x1p32))
	return high.Add(c.smallToFloat(x.And(c.constant(asm.I64x2, math.MaxUint32))))
}

func (c *compiler) constant(t asm.Type, number any) asm.Value { return c.Hoist(asm.Const(t, number)) }
