package kernel

import (
	"slices"
	"unsafe"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// Gather returns values[row] for each of rows, and zero for a negative one. Out may be rows itself.
func Gather[T element](r *Runner, out, values []T, rows []int32) []T {
	out, _ = gather(r, out, values, rows)
	return out
}

type element interface {
	int64 | uint64 | float64 | int32 | bool
}

// gather also tells whether no row was negative.
func gather[T element](r *Runner, out, values []T, rows []int32) (_ []T, allPresent bool) {
	out = sized(out, len(rows))
	if r.emits(len(rows)) {
		kernel := gatherKernel{element: [...]asm.Type{1: asm.U8, 4: asm.I32, 8: asm.I64}[unsafe.Sizeof(out[0])]}
		return out, r.run(kernel, address(out), address(values), address(rows), number(len(rows))) == 0
	}
	allPresent = true
	for i, row := range rows {
		var value T
		if row >= 0 {
			value = values[row]
		} else {
			allPresent = false
		}
		out[i] = value
	}
	return out, allPresent
}

// Compose is vector.Compose.
func (r *Runner) Compose(earlier, later []int32) []int32 {
	if !r.emits(len(later)) {
		return vector.Compose(earlier, later)
	}
	rows := make([]int32, len(later))
	r.run(gatherKernel{element: asm.I32, ifNegative: -1}, address(rows), address(earlier), address(later), number(len(later)))
	return rows
}

// gatherKernel returns 1 if some row was negative.
type gatherKernel struct {
	element    asm.Type
	ifNegative int
}

func (k gatherKernel) emit(f *asm.Func) {
	out, values, rows, length := f.Array(k.element), f.Array(k.element), f.Array(asm.I32), f.Arg(asm.I32)
	sawNegative := f.Var(asm.I32)
	oneByOne := func(from, to asm.Value) {
		f.For(from, to, 1, func(i asm.Value) {
			row := f.Let(rows.At(i))
			f.IfElse(row.Ge(0), func() { f.Set(out.At(i), values.At(row)) }, func() {
				f.Set(out.At(i), k.ifNegative)
				f.Set(sawNegative, 1)
			})
		})
	}
	done := f.For(0, length.Sub(blockRows-1), blockRows, func(first asm.Value) {
		from, to := f.Let(rows.Address(first)), f.Let(out.Address(first))
		anyNegative := from.Field(asm.I32x4, 0).Narrow(from.Field(asm.I32x4, 16)).Signs()
		f.IfElse(anyNegative, func() { oneByOne(first, first.Add(blockRows)) }, func() {
			for j := range blockRows {
				f.Set(to.Field(k.element, j*k.element.Size()), values.At(from.Field(asm.I32, 4*j)))
			}
		})
	})
	oneByOne(done, length)
	f.Return(sawNegative)
}

// Rebase is vector.Rebase.
func (r *Runner) Rebase(out, rows []int32, start int) {
	switch {
	case rows == nil:
		r.Sequence(out, start, 1, len(out))
	case r.emits(len(rows)):
		r.run(rebaseKernel{}, address(out[:len(rows)]), address(rows), number(len(rows)), number(start))
	default:
		vector.Rebase(out, rows, start)
	}
}

type rebaseKernel struct{}

func (rebaseKernel) emit(f *asm.Func) {
	out, rows, length, start := f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	f.ForEach(length, func(i asm.Value) {
		row := f.Let(rows.At(i))
		f.Set(out.At(i), asm.Choose(row.Ge(0), row.Add(start), -1))
	})
}

// GatherValid returns the validity of each of rows. A negative row is null.
func (r *Runner) GatherValid(out []byte, valid vector.Bitmap, rows []int32) vector.Bitmap {
	if valid.All() && r.AllPresent(rows) {
		return valid
	}
	gathered, count := vector.Bitmap{Bits: allSet(out, len(rows))}, 0
	if r.emits(len(rows)) {
		count = r.run(gatherValidKernel{!valid.All()}, address(gathered.Bits), bitmap(valid), address(rows), number(len(rows)))
	} else {
		for i, row := range rows {
			if row >= 0 && valid.Has(int(row)) {
				count++
			} else {
				gathered.Clear(i, len(rows))
			}
		}
	}
	if count == len(rows) {
		return vector.Bitmap{}
	}
	return gathered
}

// AllPresent reports whether no row is negative.
func (r *Runner) AllPresent(rows []int32) bool {
	if r.emits(len(rows)) {
		return r.run(anyNegativeKernel{}, address(rows), number(len(rows))) == 0
	}
	return !slices.ContainsFunc(rows, func(row int32) bool { return row < 0 })
}

type anyNegativeKernel struct{}

func (anyNegativeKernel) emit(f *asm.Func) {
	rows, length, union := f.Array(asm.I32), f.Arg(asm.I32), f.Var(asm.I32x4)
	done := f.For(0, length.Sub(3), 4, func(i asm.Value) { f.Set(union, union.Or(rows.Wide(asm.I32x4, i))) })
	f.For(done, length, 1, func(i asm.Value) { f.ReturnIf(rows.At(i).Lt(0), 1) })
	f.Return(union.Narrow(union).Signs())
}

type gatherValidKernel struct{ nullable bool }

func (k gatherValidKernel) emit(f *asm.Func) {
	out, valid, rows, length := f.Array(asm.U8), validityArg(f, k.nullable), f.Array(asm.I32), f.Arg(asm.I32)
	count := f.Var(asm.I32)
	f.For(0, length, blockRows, func(first asm.Value) {
		bits := f.Let(asm.Const(asm.I32, 0))
		for j := range blockRows {
			f.If(first.Add(j).Lt(length), func() {
				row := f.Let(rows.At(first.Add(j)))
				f.If(row.Ge(0), func() { f.Set(bits, bits.Or(valid.has(row).Shl(j))) })
			})
		}
		f.Set(out.At(first.Shr(3)), bits)
		f.Increase(count, bits.OnesCount())
	})
	f.Return(count)
}

// Sequence returns length numbers from start on, each step more than the last.
func (r *Runner) Sequence(out []int32, start, step, length int) []int32 {
	out = sized(out, length)
	done := 0
	if r.emits(length) {
		done = r.run(sequenceKernel{}, address(out), number(start), number(step), number(length))
	}
	for i := done; i < length; i++ {
		out[i] = int32(start + i*step)
	}
	return out
}

type sequenceKernel struct{}

func (sequenceKernel) emit(f *asm.Func) {
	out, start, step, length := f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	four, stride := f.Var(asm.I32x4), f.Let(step.Mul(4).Splat(asm.I32x4))
	for lane := range 4 {
		f.Set(four, four.WithLane(byte(lane), start.Add(step.Mul(lane))))
	}
	f.Return(f.For(0, length.Sub(3), 4, func(i asm.Value) {
		f.Set(out.Wide(asm.I32x4, i), four)
		f.Increase(four, stride)
	}))
}

// Narrow returns a vector of Ints that fit 32 bits as rows to gather, with -1 for each null.
func (r *Runner) Narrow(v *vector.Vector) []int32 {
	rows := make([]int32, v.Len())
	if r.emits(len(rows)) {
		r.run(narrowKernel{!v.Valid().All()}, address(rows), address(v.Ints()), bitmap(v.Valid()), number(len(rows)))
		return rows
	}
	for i, n := range v.Ints() {
		rows[i] = int32(n)
		if v.IsNull(i) {
			rows[i] = -1
		}
	}
	return rows
}

type narrowKernel struct{ nullable bool }

func (k narrowKernel) emit(f *asm.Func) {
	out, values, valid, length := f.Array(asm.I32), f.Array(asm.I64), validityArg(f, k.nullable), f.Arg(asm.I32)
	f.For(0, length, 1, func(i asm.Value) { f.Set(out.At(i), asm.Choose(valid.has(i), values.At(i).Low(), -1)) })
}
