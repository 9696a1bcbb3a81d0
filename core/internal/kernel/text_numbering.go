package kernel

import (
	"encoding/binary"
	"math"
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// TextNumbering is Numbering for strings, of which it keeps copies. Its zero value is empty.
type TextNumbering struct {
	slots   []uint64 // a hash in the high half, and an id plus one in the low; zero if free
	offsets []int32  // the string with an id is bytes[offsets[id]:offsets[id+1]]
	bytes   []byte
	null    int32 // its id plus one; it has no slot
}

// Len returns the number of ids given out.
func (n *TextNumbering) Len() int { return max(len(n.offsets)-1, 0) }

// AssignTexts is Assign for a string vector, plain or encoded.
func (r *Runner) AssignTexts(out, outFirsts []int32, n *TextNumbering, v *vector.Vector) (ids, firsts []int32) {
	known, texts := n.Len(), v.Texts()
	ids, firsts = sized(out, v.Len()), sized(outFirsts, v.Len())
	for done := 0; done < len(ids); {
		n.makeRoom(r, len(texts.At(done)))
		if r.emits(len(ids)) {
			done = r.numberTexts(n, v, true, done, ids, firsts[n.Len()-known:])
		} else {
			done = n.assign(v, done, ids, firsts[n.Len()-known:])
		}
	}
	return ids, firsts[:n.Len()-known]
}

// FindTexts is Find for a string vector.
func (r *Runner) FindTexts(out []int32, n *TextNumbering, v *vector.Vector) []int32 {
	ids, texts := sized(out, v.Len()), v.Texts()
	n.makeRoom(r, 0)
	if r.emits(len(ids)) {
		r.numberTexts(n, v, false, 0, ids, nil)
		return ids
	}
	for row := range ids {
		ids[row] = -1
		if !v.IsNull(row) {
			ids[row] = int32(*n.slot(texts.At(row), hashText(texts.At(row)))) - 1
		}
	}
	return ids
}

// room is how many ids the slots can take.
func (n *TextNumbering) room() int { return len(n.slots) / 2 }

// makeRoom lets one more string of a size in.
func (n *TextNumbering) makeRoom(r *Runner, size int) {
	if len(n.bytes)+size > math.MaxInt32/2 {
		panic(diag.Errorf(diag.OutOfMemory, "the distinct strings take more than 1 GB")) // as in package vector
	}
	if len(n.bytes)+size > cap(n.bytes) {
		// Unlike slices.Grow, this leaves fresh memory untouched until it is used.
		n.bytes = append(make([]byte, 0, 2*len(n.bytes)+size+chunk), n.bytes...)
	}
	if n.Len() < n.room() {
		return
	}
	old := n.slots
	n.slots = make([]uint64, max(64, 4*len(old)))
	if old == nil {
		n.offsets = []int32{0}
	}
	n.offsets = slices.Grow(n.offsets, n.room()-n.Len())
	r.rehash(n.slots, old)
}

func (r *Runner) rehash(slots, old []uint64) {
	if r.emits(len(old)) {
		r.run(rehashKernel{}, address(slots), number(len(slots)-1), address(old), number(len(old)))
		return
	}
	mask := uint64(len(slots) - 1)
	for _, entry := range old {
		if entry != 0 {
			i := entry >> 32 & mask
			for slots[i] != 0 {
				i = (i + 1) & mask
			}
			slots[i] = entry
		}
	}
}

type rehashKernel struct{}

func (rehashKernel) emit(f *asm.Func) {
	slots, mask, old, length := f.Array(asm.I64), f.Arg(asm.I32), f.Array(asm.I64), f.Arg(asm.I32)
	f.For(0, length, 1, func(k asm.Value) {
		entry := f.Let(old.At(k))
		f.If(entry.Ne(0), func() {
			i := f.Let(entry.Shr(32).Low().And(mask))
			f.While(slots.At(i).Ne(0), func() { f.Set(i, i.Add(1).And(mask)) })
			f.Set(slots.At(i), entry)
		})
	})
}

// assign numbers the rows from one on, and returns the first that found no room.
func (n *TextNumbering) assign(v *vector.Vector, from int, ids, firsts []int32) int {
	known, texts := n.Len(), v.Texts()
	for row := from; row < len(ids); row++ {
		text, hash, next := "", uint64(0), n.null
		var slot *uint64
		if !v.IsNull(row) {
			text = texts.At(row)
			hash = hashText(text)
			slot = n.slot(text, hash)
			next = int32(*slot)
		}
		if next == 0 {
			if n.Len() == n.room() || len(n.bytes)+len(text) > cap(n.bytes) {
				return row
			}
			firsts[n.Len()-known] = int32(row)
			n.bytes = append(n.bytes, text...)
			n.offsets = append(n.offsets, int32(len(n.bytes)))
			next = int32(n.Len())
			if slot == nil {
				n.null = next
			} else {
				*slot = hash<<32 | uint64(next)
			}
		}
		ids[row] = next - 1
	}
	return len(ids)
}

// slot returns where a string is or would go.
func (n *TextNumbering) slot(text string, hash uint64) *uint64 {
	for i := hash; ; i++ {
		slot := &n.slots[i&uint64(len(n.slots)-1)]
		if next := uint32(*slot); next == 0 || *slot>>32 == hash && string(n.bytes[n.offsets[next-1]:n.offsets[next]]) == text {
			return slot
		}
	}
}

// hashText gives 32 bits. It takes eight bytes at a time, of which the last may overlap those before.
func hashText(text string) uint64 {
	word := func(at int) uint64 { return binary.LittleEndian.Uint64([]byte(text[at : at+8])) }
	hash, last := uint64(len(text)), uint64(0)
	for at := 0; at < len(text)-8; at += 8 {
		hash = (hash ^ word(at)) * hashMultiplier
		hash ^= hash >> 32
	}
	if len(text) >= 8 {
		last = word(len(text) - 8)
	} else {
		for i := range len(text) {
			last = last<<8 | uint64(text[i])
		}
	}
	hash = (hash ^ last) * hashMultiplier
	return (hash ^ hash>>32) * hashMultiplier >> 32
}

func (r *Runner) numberTexts(n *TextNumbering, v *vector.Vector, assigns bool, from int, ids, firsts []int32) (done int) {
	counters := []int32{int32(n.Len()), n.null, 0}
	arguments := append(textArguments(v), address(n.slots), number(len(n.slots)-1), address(n.offsets), address(n.bytes),
		number(n.room()), number(cap(n.bytes)), address(counters), address(ids), address(firsts), number(from), number(len(ids)))
	done = r.run(numberTextsKernel{textShapeOf(v), assigns}, arguments...)
	n.offsets, n.null = n.offsets[:counters[0]+1], counters[1]
	n.bytes = n.bytes[:n.offsets[counters[0]]]
	return done
}

// numberTextsKernel is the kernel of TextNumbering.assign, and of FindTexts.
type numberTextsKernel struct {
	textShape
	assigns bool
}

func (k numberTextsKernel) emit(f *asm.Func) {
	textAt, valid := k.arg(f)
	slots, mask, offsets, bytes := f.Array(asm.I64), f.Arg(asm.I32), f.Array(asm.I32), f.Array(asm.U8)
	room, byteRoom, counters := f.Arg(asm.I32), f.Arg(asm.I32), f.Array(asm.I32)
	ids, firsts, from, length := f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	count, null, sink := counters.At(0), counters.At(1), counters.At(2)
	known, next := f.Let(count), f.Var(asm.I32)
	stored := func(id asm.Value) text { return textBetween(f, bytes, offsets, id) }

	hashes := ids // until each is replaced by its row's id
	number := func(row asm.Value) {
		add := func(t text) {
			end := f.Let(offsets.At(count))
			f.ReturnIf(count.Eq(room).Or(end.Add(t.size).Gt(byteRoom)), row)
			t.copyTo(f, f.Let(bytes.Address(end)))
			f.Set(firsts.At(count.Sub(known)), row)
			f.Set(next, count.Add(1))
			f.Set(offsets.At(next), end.Add(t.size))
			f.Set(count, next)
		}
		f.IfElse(valid.has(row), func() {
			t := textAt(row)
			hash := f.Let(hashes.At(row))
			i := f.Let(hash.And(mask))
			f.While(slots.At(i).Ne(0), func() {
				f.If(slots.At(i).Shr(32).Low().Eq(hash), func() {
					f.BreakIf(t.equals(f, stored(f.Let(slots.At(i).Low().Sub(1)))))
				})
				f.Set(i, i.Add(1).And(mask))
			})
			f.Set(next, slots.At(i).Low())
			if k.assigns {
				f.If(next.Eq(0), func() {
					add(t)
					f.Set(slots.At(i), hash.Widen().Shl(32).Or(next.Widen()))
				})
			}
		}, func() {
			f.Set(next, 0)
			if k.assigns {
				f.If(null.Eq(0), func() {
					add(text{known, asm.Const(asm.I32, 0)})
					f.Set(null, next)
				})
				f.Set(next, null)
			}
		})
		f.Set(ids.At(row), next.Sub(1))
	}
	inChunks(f, from, length, func(start, end asm.Value) {
		f.For(start, end, 1, func(row asm.Value) { f.Set(hashes.At(row), textAt(row).hash(f)) })
		f.If(mask.Ge(cachedSlots), func() {
			home := func(row asm.Value) asm.Value { return slots.At(hashes.At(row).And(mask)) }
			likely := func(row asm.Value) text {
				entry := f.Let(home(row))
				return stored(f.Let(asm.Choose(entry.Shr(32).Low().Eq(hashes.At(row)).And(entry.Ne(0)), entry.Low().Sub(1), 0)))
			}
			prefetch(f, start, end, sink, func(row asm.Value) asm.Value { return home(row).Low() })
			prefetch(f, start, end, sink, func(row asm.Value) asm.Value {
				t := likely(row)
				return t.byte(asm.Const(asm.I32, 0)).Add(t.byte(t.size))
			})
		})
		f.For(start, end, 1, number)
	})
	f.Return(length)
}

// cachedSlots are few enough to stay in the processor's cache.
const cachedSlots = 1 << 15

// prefetch reads, for each of some rows, the memory that load names. WebAssembly has no instruction for
// that, but a loop without branches lets the processor wait for many cache misses at once.
// The sum is stored only so that the reads are not optimized away.
func prefetch(f *asm.Func, start, end, sink asm.Value, load func(row asm.Value) asm.Value) {
	sum := f.Var(asm.I32)
	f.For(start, end, 1, func(row asm.Value) { f.Increase(sum, load(row)) })
	f.Set(sink, sum)
}
