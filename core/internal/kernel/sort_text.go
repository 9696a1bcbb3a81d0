package kernel

import (
	"encoding/binary"
	"math"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

const prefixBytes = 7

// byText sorts by the first few bytes, then each long run of ties by the next few, and so on.
func (s *sorter) byText(rows []int32, v *vector.Vector) {
	type run struct {
		rows  []int32
		depth int
	}
	prefixes, bounds := make([]int64, v.Len()), make([]int32, 2*(len(rows)/fewRows))
	for pending := []run{{rows, 0}}; len(pending) > 0; {
		rows, depth := pending[len(pending)-1].rows, pending[len(pending)-1].depth
		pending = pending[:len(pending)-1]
		s.loadPrefixes(prefixes, v, rows, depth)
		s.byNumbers(rows, intKeys, cast[byte](prefixes))
		for long := s.settleTies(bounds, prefixes, v, rows); len(long) > 0; long = long[2:] {
			pending = append(pending, run{rows[long[0]:long[1]], depth + prefixBytes})
		}
	}
}

// loadPrefixes sets prefixes[row] for some rows to a key that orders them by their bytes from a depth
// on. Its last byte is the number of those before it, or one more if the text goes on.
func (s *sorter) loadPrefixes(prefixes []int64, v *vector.Vector, rows []int32, depth int) {
	if s.emits(s.total) {
		s.run(prefixKernel{textShapeOf(v)}, append(textArguments(v), address(prefixes), address(rows), number(len(rows)), number(depth))...)
		return
	}
	texts := v.Texts()
	for _, row := range rows {
		var key [8]byte
		key[prefixBytes] = byte(copy(key[:], texts.At(int(row))[depth:]))
		prefixes[row] = int64(binary.BigEndian.Uint64(key[:]) ^ 1<<63)
	}
}

type prefixKernel struct{ textShape }

func (k prefixKernel) emit(f *asm.Func) {
	textAt, _ := k.arg(f)
	prefixes, rows, length, depth := f.Array(asm.I64), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	f.For(0, length, 1, func(i asm.Value) {
		t := textAt(rows.At(i))
		left := f.Let(t.size.Sub(depth))
		key := f.Let(left.Min(asm.Const(asm.I32, prefixBytes+1)).Widen())
		f.IfElse(left.Gt(prefixBytes), func() {
			f.Set(key, key.Or(reversedBytes(f, t.word(depth)).And(^0xff)))
		}, func() {
			f.For(0, left, 1, func(j asm.Value) {
				f.Set(key, key.Or(t.byte(depth.Add(j)).Widen().Shl(asm.Const(asm.I32, 56).Sub(j.Shl(3)).Widen())))
			})
		})
		f.Set(prefixes.At(rows.At(i)), key.Xor(math.MinInt64))
	})
}

// reversedBytes swaps neighbouring bytes, then pairs, then halves.
func reversedBytes(f *asm.Func, word asm.Value) asm.Value {
	reversed := f.Let(word)
	for i, lower := range []uint64{0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff} {
		f.Set(reversed, reversed.And(lower).Shl(8<<i).Or(reversed.Shr(8<<i).And(lower)))
	}
	return reversed
}

// settleTies sorts each short run of rows whose prefixes tie and whose texts go on. It returns the
// start and the end of each long one.
func (s *sorter) settleTies(out []int32, prefixes []int64, v *vector.Vector, rows []int32) (long []int32) {
	if s.emits(s.total) {
		return out[:s.run(settleTiesKernel{textShapeOf(v)},
			append(textArguments(v), address(out), address(prefixes), address(rows), number(len(rows)), number(s.flip|1))...)]
	}
	long, compare := out[:0], vector.Comparer(v, v)
	for start, end := 0, 0; start < len(rows); start = end {
		prefix := prefixes[rows[start]]
		for end < len(rows) && prefixes[rows[end]] == prefix {
			end++
		}
		switch {
		case byte(prefix) <= prefixBytes:
		case end-start <= fewRows:
			s.byComparing(rows[start:end], compare)
		default:
			long = append(long, int32(start), int32(end))
		}
	}
	return long
}

type settleTiesKernel struct{ textShape }

func (k settleTiesKernel) emit(f *asm.Func) {
	textAt, _ := k.arg(f)
	long, prefixes, rows, length, sign := f.Array(asm.I32), f.Array(asm.I64), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	count, start := f.Var(asm.I32), f.Var(asm.I32)
	insert := func(i asm.Value) {
		row, hole := f.Let(rows.At(i)), f.Let(i)
		t := textAt(row)
		f.While(hole.Gt(start), func() {
			before := f.Let(rows.At(hole.Sub(1)))
			f.BreakIf(textAt(before).compare(f, t, false).Mul(sign).Le(0))
			f.Set(rows.At(hole), before)
			f.Increase(hole, -1)
		})
		f.Set(rows.At(hole), row)
	}
	f.While(start.Lt(length), func() {
		prefix := f.Let(prefixes.At(rows.At(start)))
		end := f.For(start.Add(1), length, 1, func(i asm.Value) { f.BreakIf(prefixes.At(rows.At(i)).Ne(prefix)) })
		f.If(prefix.And(0xff).Gt(prefixBytes), func() {
			f.IfElse(end.Sub(start).Le(fewRows), func() { f.For(start.Add(1), end, 1, insert) }, func() {
				f.Set(long.At(count), start)
				f.Set(long.At(count.Add(1)), end)
				f.Increase(count, 2)
			})
		})
		f.Set(start, end)
	})
	f.Return(count)
}
