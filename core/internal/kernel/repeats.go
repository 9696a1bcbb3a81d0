package kernel

import (
	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// Repeats spots strings that came before in a vector, so that what is costly can be done for the
// others alone. Each row equals the row firsts[codes[row]], which is no later. It may miss any
// repeat, and its twin misses all.
func (r *Runner) Repeats(out, outFirsts []int32, v *vector.Vector) (codes, firsts []int32) {
	texts := v.Texts()
	if texts.Codes != nil || !r.emits(v.Len()) {
		return r.Sequence(out, 0, 1, v.Len()), r.Sequence(outFirsts, 0, 1, v.Len())
	}
	codes, firsts = sized(out, v.Len()), sized(outFirsts, v.Len())
	count := r.run(repeatsKernel{!v.Valid().All()}, address(codes), address(firsts), address(make([]int32, 1<<repeatBits+1)),
		address(texts.Bytes), address(texts.Offsets), bitmap(v.Valid()), number(v.Len()))
	return codes, firsts[:count]
}

const repeatBits = 11

// repeatsKernel remembers the latest code, plus one, for each hash of a string's end, and then one for null.
type repeatsKernel struct{ nullable bool }

func (k repeatsKernel) emit(f *asm.Func) {
	const hashedBytes, multiplier = 24, 0x1e3779b1
	codes, firsts, latest := f.Array(asm.I32), f.Array(asm.I32), f.Array(asm.I32)
	text, offsets, valid, length := f.Array(asm.U8), f.Array(asm.I32), validityArg(f, k.nullable), f.Arg(asm.I32)
	count := f.Var(asm.I32)
	f.For(0, length, 1, func(row asm.Value) {
		start := f.Let(offsets.At(row))
		size, slot := f.Let(offsets.At(row.Add(1)).Sub(start)), f.Let(asm.Const(asm.I32, 1<<repeatBits))
		f.If(valid.has(row), func() {
			hash := f.Let(size)
			f.For(asm.Choose(size.Gt(hashedBytes), size.Sub(hashedBytes), 0), size, 1, func(i asm.Value) {
				f.Set(hash, hash.Shl(5).Add(hash).Add(text.At(start.Add(i))))
			})
			f.Set(slot, hash.Mul(multiplier).Shr(32-repeatBits))
		})
		code := f.Let(latest.At(slot).Sub(1))
		f.If(code.Ge(0).And(valid.has(row)), func() {
			earlier := f.Let(firsts.At(code))
			other := f.Let(offsets.At(earlier))
			f.IfElse(offsets.At(earlier.Add(1)).Sub(other).Eq(size), func() {
				same := f.For(0, size, 1, func(i asm.Value) { f.BreakIf(text.At(start.Add(i)).Ne(text.At(other.Add(i)))) })
				f.If(same.Ne(size), func() { f.Set(code, -1) })
			}, func() { f.Set(code, -1) })
		})
		f.If(code.Lt(0), func() {
			f.Set(code, count)
			f.Set(firsts.At(code), row)
			f.Increase(count, 1)
			f.Set(latest.At(slot), count)
		})
		f.Set(codes.At(row), code)
	})
	f.Return(count)
}
