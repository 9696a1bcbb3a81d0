package kernel

import (
	"math"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// Take is vector.Take, which is also its twin: the given rows of any vector, with null for a negative one.
func (r *Runner) Take(out *Buffer, v *vector.Vector, rows []int32) *vector.Vector {
	layout := v.Layout()
	if !r.emits(len(rows)) || v.Len() == 0 || v.Nanos() != nil || layout == vector.Lists || layout == vector.Structs {
		return v.Take(rows)
	}
	if out == nil {
		out = new(Buffer)
	}
	if v.Dictionary() != nil {
		codes, allPresent := gather(r, out.output(len(rows), 4, false).codes(), v.Codes(), rows)
		return vector.NewEncoded(v.Type, codes, v.Dictionary(), r.takeValid(out, v, rows, allPresent))
	}
	if layout == vector.Strings {
		return r.takeTexts(out, v, rows, r.takeValid(out, v, rows, false))
	}
	taken := out.output(len(rows), widthOf(layout), false)
	var allPresent bool
	if layout == vector.Bools {
		_, allPresent = gather(r, taken.bools(), v.Bools(), rows)
	} else {
		_, allPresent = gather(r, taken.words, words(v), rows)
	}
	taken.valid = r.takeValid(out, v, rows, allPresent)
	return taken.vector(v.Type)
}

// takeValid is spared a pass over rows of which it is known that none is negative.
func (r *Runner) takeValid(out *Buffer, v *vector.Vector, rows []int32, allPresent bool) vector.Bitmap {
	if allPresent && v.Valid().All() {
		return vector.Bitmap{}
	}
	valid := r.GatherValid(out.bits, v.Valid(), rows)
	if !valid.All() {
		out.bits = valid.Bits
	}
	return valid
}

// chunk is how many bytes of text are copied at once, so a copy may run this far past its end.
const chunk = 16

func (r *Runner) takeTexts(out *Buffer, v *vector.Vector, rows []int32, valid vector.Bitmap) *vector.Vector {
	texts, offsets := v.Texts(), out.output(len(rows)+1, 4, false).codes()
	size := r.run(takeOffsetsKernel{}, address(offsets), address(texts.Offsets), address(rows), number(len(rows)))
	if size == overflow {
		return v.Take(rows) // for its error
	}
	out.text = sized(out.text, size+chunk)
	r.run(takeTextKernel{}, address(out.text), address(offsets),
		address(texts.Bytes), number(len(texts.Bytes)), address(texts.Offsets), address(rows), number(len(rows)))
	return vector.NewStrings(v.Type, offsets, out.text[:size], valid)
}

type takeOffsetsKernel struct{}

func (takeOffsetsKernel) emit(f *asm.Func) {
	out, offsets, rows, length := f.Array(asm.I32), f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32)
	total := f.Var(asm.I64)
	f.Set(out.At(0), 0)
	f.For(0, length, 1, func(i asm.Value) {
		row := f.Let(rows.At(i))
		f.If(row.Ge(0), func() { f.Increase(total, offsets.At(row.Add(1)).Sub(offsets.At(row)).Widen()) })
		f.Set(out.At(i.Add(1)), total.Low())
	})
	f.ReturnIf(total.Gt(math.MaxInt32-chunk), overflow)
	f.Return(total.Low())
}

type takeTextKernel struct{}

func (takeTextKernel) emit(f *asm.Func) {
	out, outOffsets := f.Array(asm.U8), f.Array(asm.I32)
	text, textSize, offsets, rows, length := f.Array(asm.U8), f.Arg(asm.I32), f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32)
	f.For(0, length, 1, func(i asm.Value) {
		to := f.Let(outOffsets.At(i))
		size := f.Let(outOffsets.At(i.Add(1)).Sub(to))
		f.If(size, func() {
			from := f.Let(offsets.At(rows.At(i)))
			copyAs := func(t asm.Type, step int) func() {
				return func() {
					f.For(0, size, step, func(j asm.Value) { f.Set(out.Wide(t, to.Add(j)), text.Wide(t, from.Add(j))) })
				}
			}
			f.IfElse(from.Add(size).Le(textSize.Sub(chunk)), copyAs(asm.I8x16, chunk), copyAs(asm.U8, 1))
		})
	})
}
