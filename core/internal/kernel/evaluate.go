package kernel

import (
	"sync"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Select returns, in order, those of the first length rows where a condition is true.
// It reports false, and no rows, if integer arithmetic overflowed in any row, needed or not.
func (r *Runner) Select(out []int32, condition *Expr, length int) (rows []int32, ok bool) {
	rows = sized(out, length)[:0]
	rest := interpreter{to: length}
	if program, ok := r.program(condition, length); ok {
		rest.from = length &^ (blockRows - 1)
		program.pass(number(rest.from), address(rows), address(setBits()))
		count := r.run(selectKernel{program.shape()}, program.arguments...)
		if count == overflow {
			return rows, false
		}
		rows = rows[:count]
	}
	if rest.length() == 0 {
		return rows, true
	}
	result := rest.evaluate(condition)
	if rest.overflowed {
		return rows[:0], false
	}
	for i, holds := range result.bools() {
		if holds && result.valid.Has(i) {
			rows = append(rows, int32(rest.from+i))
		}
	}
	return rows, true
}

type selectKernel struct{ condition code }

func (k selectKernel) emit(f *asm.Func) {
	condition := compile(f, k.condition)
	length, rows, positions := f.Arg(asm.I32), f.Array(asm.I32), f.Array(asm.I32)
	count := f.Var(asm.I32)
	f.For(0, length, blockRows, func(first asm.Value) {
		result := condition(first)
		chosen := f.Let(result.bits.And(result.valid))
		// Write a whole block of rows, and keep as many as were chosen.
		from, to := f.Let(positions.Address(chosen.Mul(blockRows))), f.Let(rows.Address(count))
		firsts := f.Let(first.Splat(asm.I32x4))
		f.Set(to.Field(asm.I32x4, 0), from.Field(asm.I32x4, 0).Add(firsts))
		f.Set(to.Field(asm.I32x4, 16), from.Field(asm.I32x4, 16).Add(firsts))
		f.Increase(count, chosen.OnesCount())
	})
	f.Return(count)
}

// setBits lists, for each byte, the positions of its set bits.
var setBits = sync.OnceValue(func() [][blockRows]int32 {
	table := make([][blockRows]int32, wholeBlock+1)
	for bits := range table {
		positions := table[bits][:0]
		for position := range int32(blockRows) {
			if bits>>position&1 != 0 {
				positions = append(positions, position)
			}
		}
	}
	return table
})

// Compute returns an expression's first length values as a vector of type t, which has its layout.
// It reports false, and no vector, if integer arithmetic overflowed in any row.
func (r *Runner) Compute(out *Buffer, e *Expr, t *types.Type, length int) (v *vector.Vector, ok bool) {
	width := widthOf(e.layout)
	computed := out.output(length, width, e.nullable)
	rest := interpreter{to: length}
	if program, ok := r.program(e, length); ok {
		rest.from = length &^ (blockRows - 1)
		program.pass(number(rest.from), address(computed.words), address(computed.valid.Bits))
		if r.run(computeKernel{program.shape()}, program.arguments...) == overflow {
			return nil, false
		}
	}
	if rest.length() == 0 {
		return computed.vector(t), true
	}
	result := rest.evaluate(e)
	if rest.overflowed {
		return nil, false
	}
	copy(cast[byte](computed.words)[rest.from*width:], result.data)
	for i := 0; i < rest.length() && !result.valid.All(); i++ {
		if !result.valid.Has(i) {
			computed.valid.Clear(rest.from+i, length)
		}
	}
	return computed.vector(t), true
}

type computeKernel struct{ expr code }

func (k computeKernel) emit(f *asm.Func) {
	expr, root := compile(f, k.expr), k.expr.root()
	length, out, valid := f.Arg(asm.I32), f.Array(elementOf(root.layout)), f.Array(asm.U8)
	f.For(0, length, blockRows, func(first asm.Value) {
		result := expr(first)
		if root.layout == vector.Bools {
			f.Set(out.Wide(asm.I64, first), bitsToBytes(result.bits))
		} else {
			result.numbers.store(f, out, first)
		}
		if root.nullable {
			f.Set(valid.At(first.Shr(3)), result.valid)
		}
	})
}
