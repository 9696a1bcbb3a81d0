package kernel

import (
	"unsafe"

	"ppl-playground/core/internal/kernel/asm"
)

// The kernels in this file load files. Each takes the regular cases, which are nearly all, and
// says where it stopped. The caller has a general loop for what stands there, and that loop is their twin.

// Field is the place of a value in a file's text. Escapes is 1 if it has doubled quotes, and 0 if it can be copied.
type Field interface {
	~struct {
		Start, End int32
		Escapes    uint8
	}
}

const fieldSize, startOffset, endOffset, escapesOffset = 12, 0, 4, 8

// fewestFields are worth a call. A load runs the same few kernels throughout, so it does not wait for minRows.
const fewestFields = 32

func (r *Runner) emitsFields(count int) bool { return r.emits(count * minRows / fewestFields) }

func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// SplitRows finds the fields of the CSV rows from start on, while each has just width of them on one line, with no
// space before a quote. It returns how many rows it put in out, and where they end.
// Unless quotes are allowed, a field that starts with one stops it too.
func SplitRows[F Field](r *Runner, out []F, text string, start int, delimiter byte, width int, allowsQuotes bool) (rows, end int) {
	if !r.emits(len(text)-start) || len(out) < width {
		return 0, start
	}
	reached := []int32{int32(start)}
	rows = r.run(splitRowsKernel{allowsQuotes}, address(out), number(len(out)/width), address(bytesOf(text)),
		number(len(text)), address(reached), number(int(delimiter)), number(width))
	return rows, int(reached[0])
}

type splitRowsKernel struct{ allowsQuotes bool }

func (k splitRowsKernel) emit(f *asm.Func) {
	out, mostRows, text, length := f.Array(asm.U8), f.Arg(asm.I32), f.Array(asm.U8), f.Arg(asm.I32)
	reached, delimiter, width := f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	at, field, found := f.Let(reached.At(0)), f.Let(out.Address(0)), f.Var(asm.I32)
	// marks has a bit for each delimiter, quote and line break that is still to come in a window of the text.
	const windowBytes = 64
	window, marks, last := f.Let(at.Sub(windowBytes)), f.Var(asm.I64), f.Let(length.Sub(windowBytes+2))
	all := func(c any) asm.Value { return f.Hoist(asm.Const(asm.I32, c).Splat(asm.I8x16)) }
	const quote = int('"')
	f.For(0, mostRows, 1, func(row asm.Value) {
		nextMark := func() {
			f.While(marks.Eq(0), func() {
				f.Increase(window, windowBytes)
				f.ReturnIf(window.Gt(last), row)
				for offset := 0; offset < windowBytes; offset += chunk {
					bytes := f.Let(text.Wide(asm.I8x16, window.Add(offset)))
					marked := bytes.Eq(all(delimiter)).Or(bytes.Eq(all(quote))).Or(bytes.Eq(all(int('\n')))).Or(bytes.Eq(all(int('\r'))))
					f.Set(marks, marks.Or(marked.Signs().Widen().Shl(offset)))
				}
			})
			f.Set(at, window.Add(marks.TrailingZeros().Low()))
			f.Set(marks, marks.And(marks.Sub(1)))
			f.Set(found, text.At(at))
		}
		// nextByte gives up on the row unless a mark follows at once.
		nextByte := func() {
			expected := f.Let(at.Add(1))
			nextMark()
			f.ReturnIf(at.Ne(expected), row)
		}
		seekPast := func(ignored any) {
			nextMark()
			f.While(found.Eq(ignored), nextMark)
			f.Set(field.Field(asm.I32, endOffset), at)
		}
		quoted := func() {
			f.Set(field.Field(asm.I32, startOffset), at.Add(1))
			nextMark()
			f.While(found.Eq(quote), func() {
				seekPast(delimiter)
				f.ReturnIf(found.Ne(quote), row)
				nextByte()
				f.If(found.Eq(quote), func() { f.Set(field.Field(asm.U8, escapesOffset), 1) })
			})
		}
		plain := func() {
			f.Set(field.Field(asm.I32, startOffset), at)
			seekPast(quote)
		}
		f.Set(found, delimiter)
		f.For(0, width, 1, func(asm.Value) {
			f.ReturnIf(found.Ne(delimiter).Or(at.Gt(last)), row)
			f.Set(field.Field(asm.U8, escapesOffset), 0)
			first := f.Let(text.At(at))
			f.If(first.Eq(int(' ')), func() { f.ReturnIf(text.At(at.Add(1)).Or(2).Eq(quote), row) }) // a quote or a space
			if k.allowsQuotes {
				f.IfElse(first.Eq(quote), quoted, plain)
			} else {
				f.ReturnIf(first.Eq(quote), row)
				plain()
			}
			f.Increase(at, 1)
			f.Increase(field, fieldSize)
		})
		f.If(found.Eq(int('\r')), func() {
			f.Increase(at, -1)
			nextByte()
			f.Increase(at, 1)
		})
		f.ReturnIf(found.Ne(int('\n')), row)
		f.Set(reached.At(0), at)
	})
	f.Return(mostRows)
}

// AppendFields copies every stride-th field from text to the end of a column of strings, within the capacity of its
// offsets and bytes. It returns those, and how many of the fields that it copied were empty.
func AppendFields[F Field](r *Runner, offsets []int32, bytes []byte, text string, fields []F, stride int) (_ []int32, _ []byte, empty int) {
	count := min((len(fields)+stride-1)/stride, cap(offsets)-len(offsets))
	if !r.emitsFields(count) {
		return offsets, bytes, 0
	}
	empties := []int32{0}
	done := r.run(appendFieldsKernel{}, address(offsets[len(offsets)-1:]), address(bytes), number(cap(bytes)-chunk),
		address(bytesOf(text)), number(len(text)-chunk), address(fields), number(stride*fieldSize), number(count), address(empties))
	offsets = offsets[:len(offsets)+done]
	return offsets, bytes[:offsets[len(offsets)-1]], int(empties[0])
}

type appendFieldsKernel struct{}

func (appendFieldsKernel) emit(f *asm.Func) {
	offsets, bytes, room := f.Array(asm.I32), f.Array(asm.U8), f.Arg(asm.I32)
	text, lastEnd, fields, step := f.Array(asm.U8), f.Arg(asm.I32), f.Array(asm.U8), f.Arg(asm.I32)
	count, empties := f.Arg(asm.I32), f.Array(asm.I32)
	field, to, empty := f.Let(fields.Address(0)), f.Let(offsets.At(0)), f.Var(asm.I32)
	done := f.For(0, count, 1, func(i asm.Value) {
		from, end := f.Let(field.Field(asm.I32, startOffset)), f.Let(field.Field(asm.I32, endOffset))
		size := f.Let(end.Sub(from))
		f.BreakIf(field.Field(asm.U8, escapesOffset).Or(end.Gt(lastEnd)).Or(to.Add(size).Gt(room)))
		f.Set(bytes.Wide(asm.I8x16, to), text.Wide(asm.I8x16, from))
		f.For(chunk, size, chunk, func(j asm.Value) { f.Set(bytes.Wide(asm.I8x16, to.Add(j)), text.Wide(asm.I8x16, from.Add(j))) })
		f.Increase(to, size)
		f.Increase(empty, size.Eq(0))
		f.Set(offsets.At(i.Add(1)), to)
		f.Increase(field, step)
	})
	f.Set(empties.At(0), empty)
	f.Return(done)
}
