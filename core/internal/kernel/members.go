package kernel

import (
	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// BitSet is a set of integers that lie close together.
type BitSet struct {
	vector.Bounds
	bits []uint32 // for each integer within the bounds, and a clear one for all others
}

// NewBitSet returns the set of the values of a vector of Ints, or nil if they lie too far apart.
func (r *Runner) NewBitSet(v *vector.Vector) *BitSet {
	const widest = 1 << 24
	set := &BitSet{Bounds: vector.NoBounds()}
	if v.Len() > 0 {
		set.Bounds = r.Bounds(KeysOf(v), v.Len())[0]
	}
	if set.span() > widest {
		return nil
	}
	set.bits = make([]uint32, set.span()/32+1)
	if r.emits(v.Len()) {
		r.run(setBitsKernel{!v.Valid().All()}, address(set.bits), address(v.Ints()), bitmap(v.Valid()), number(v.Len()), number(set.Least))
		return set
	}
	for row, n := range v.Ints() {
		if offset := uint64(n - set.Least); !v.IsNull(row) {
			set.bits[offset/32] |= 1 << (offset % 32)
		}
	}
	return set
}

type setBitsKernel struct{ nullable bool }

func (k setBitsKernel) emit(f *asm.Func) {
	bits, values, valid, length, least := f.Array(asm.I32), f.Array(asm.I64), validityArg(f, k.nullable), f.Arg(asm.I32), f.Arg(asm.I64)
	f.For(0, length, 1, func(row asm.Value) {
		f.If(valid.has(row), func() {
			offset := f.Let(values.At(row).Sub(least).Low())
			word := bits.At(offset.Shr(5))
			f.Set(word, word.Or(asm.Const(asm.I32, 1).Shl(offset)))
		})
	})
}

func (s *BitSet) span() uint64 { return axisOver(s.Bounds).span }

// Members returns, in order, the rows of a vector of Ints whose values are in a set.
func (r *Runner) Members(out []int32, set *BitSet, v *vector.Vector) []int32 {
	rows := sized(out, v.Len())
	if r.emits(len(rows)) {
		return rows[:r.run(membersKernel{!v.Valid().All()},
			address(rows), address(v.Ints()), bitmap(v.Valid()), number(len(rows)), address(set.bits), number(set.Least), number(set.span()))]
	}
	rows = rows[:0]
	for row, n := range v.Ints() {
		offset := min(uint64(n-set.Least), set.span())
		if set.bits[offset/32]>>(offset%32)&1 != 0 && !v.IsNull(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

type membersKernel struct{ nullable bool }

func (k membersKernel) emit(f *asm.Func) {
	rows, values, valid, length := f.Array(asm.I32), f.Array(asm.I64), validityArg(f, k.nullable), f.Arg(asm.I32)
	bits, least, span := f.Array(asm.I32), f.Arg(asm.I64), f.Arg(asm.I64)
	count := f.Var(asm.I32)
	f.ForEach(length, func(row asm.Value) {
		distance := f.Let(values.At(row).Sub(least))
		offset := f.Let(asm.Choose(distance.Below(span), distance, span).Low())
		f.Set(rows.At(count), row)
		f.Increase(count, bits.At(offset.Shr(5)).Shr(offset).And(valid.has(row))) // a shift counts modulo 32
	})
	f.Return(count)
}

// Present returns, in order, the positions of the ids that are not negative.
func (r *Runner) Present(out, ids []int32) []int32 { return r.bySign(out, ids, false) }

// Absent returns, in order, the positions of the negative ids.
func (r *Runner) Absent(out, ids []int32) []int32 { return r.bySign(out, ids, true) }

func (r *Runner) bySign(out, ids []int32, negative bool) []int32 {
	positions := sized(out, len(ids))
	if r.emits(len(ids)) {
		return positions[:r.run(bySignKernel{negative}, address(positions), address(ids), number(len(ids)))]
	}
	positions = positions[:0]
	for i, id := range ids {
		if id < 0 == negative {
			positions = append(positions, int32(i))
		}
	}
	return positions
}

type bySignKernel struct{ negative bool }

func (k bySignKernel) emit(f *asm.Func) {
	positions, ids, length, count := f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32), f.Var(asm.I32)
	f.ForEach(length, func(i asm.Value) {
		f.Set(positions.At(count), i)
		if k.negative {
			f.Increase(count, ids.At(i).Lt(0))
		} else {
			f.Increase(count, ids.At(i).Ge(0))
		}
	})
	f.Return(count)
}
