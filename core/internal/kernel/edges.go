package kernel

import (
	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// HasEdges tells for each row of a string vector whether it starts with a prefix and, after that,
// ends with a suffix. foldCase is as in Contains. The answer for a null means nothing.
func (r *Runner) HasEdges(v *vector.Vector, prefix, suffix string, foldCase bool) []bool {
	out, texts := make([]bool, v.Len()), v.Texts()
	wanted, ignored := searchPattern(prefix+suffix, foldCase)
	if r.emits(len(out)) {
		r.run(edgesKernel{textShapeOf(v)}, append(textArguments(v),
			address(wanted), address(ignored), number(len(prefix)), number(len(wanted)), address(out), number(len(out)))...)
		return out
	}
	for row := range out {
		text := texts.At(row)
		middle := len(text) - len(wanted)
		out[row] = middle >= 0
		for i := 0; out[row] && i < len(wanted); i++ {
			at := i
			if i >= len(prefix) {
				at += middle
			}
			out[row] = text[at]|ignored[i] == wanted[i]
		}
	}
	return out
}

type edgesKernel struct{ textShape }

func (k edgesKernel) emit(f *asm.Func) {
	textAt, _ := k.arg(f)
	wanted, ignored, prefixSize, size := f.Array(asm.U8), f.Array(asm.U8), f.Arg(asm.I32), f.Arg(asm.I32)
	out, length := f.Array(asm.U8), f.Arg(asm.I32)
	f.For(0, length, 1, func(row asm.Value) {
		t := textAt(row)
		middle := f.Let(t.size.Sub(size))
		f.If(middle.Ge(0), func() {
			matched := f.For(0, size, 1, func(i asm.Value) {
				f.BreakIf(t.byte(asm.Choose(i.Lt(prefixSize), i, i.Add(middle))).Or(ignored.At(i)).Ne(wanted.At(i)))
			})
			f.Set(out.At(row), matched.Eq(size))
		})
	})
}
