package kernel

import "ppl-playground/core/internal/kernel/asm"

// tableShape is what a kernel that uses a Numbering depends on.
type tableShape struct {
	width            int
	hashed, nullable bool
}

func (n *Numbering) shape() tableShape { return tableShape{len(n.axes), n.hashed, n.nullable} }

func (n *Numbering) arguments() []asm.Argument {
	arguments := append(make([]asm.Argument, 0, 12+4*len(n.axes)), address(n.words), address(n.nulls), address(n.slots), number(int(n.idMask())))
	for _, axis := range n.axes {
		arguments = append(arguments, number(axis.Least), number(axis.span))
	}
	return arguments
}

// slotTable is a Numbering as a kernel sees it.
type slotTable struct {
	*asm.Func
	tableShape
	words, nulls, slots asm.Array
	idMask              asm.Value
	leasts, spans       []asm.Value
}

// arg declares Numbering.arguments.
func (s tableShape) arg(f *asm.Func) slotTable {
	t := slotTable{Func: f, tableShape: s, words: f.Array(asm.I64), nulls: f.Array(asm.U8), slots: f.Array(asm.I32), idMask: f.Arg(asm.I32)}
	for range s.width {
		t.leasts, t.spans = append(t.leasts, f.Arg(asm.I64)), append(t.spans, f.Arg(asm.I64))
	}
	return t
}

// tupleValue is a tuple as a kernel sees it.
type tupleValue struct {
	words []asm.Value
	nulls asm.Value
}

func (v tupleValue) equals(other tupleValue) asm.Value {
	difference := v.nulls.Xor(other.nulls).Widen()
	for i, word := range v.words {
		difference = difference.Or(word.Xor(other.words[i]))
	}
	return difference.Eq(0)
}

// stored returns the memory of the tuple with an id.
func (t slotTable) stored(id asm.Value) tupleValue {
	start, stored := t.Let(t.words.Address(id.Mul(t.width))), tupleValue{nulls: asm.Const(asm.I32, 0)}
	for i := range t.width {
		stored.words = append(stored.words, start.Field(asm.I64, 8*i))
	}
	if t.nullable {
		stored.nulls = t.nulls.At(id)
	}
	return stored
}

// position is Numbering.position, except that it also tells whether the tuple is outside the axes.
func (t slotTable) position(key tupleValue) (slot, outside asm.Value) {
	slot, outside = asm.Const(asm.I32, 0), asm.Const(asm.I32, 0)
	for i, word := range key.words {
		offset, isNull := t.Let(word.Sub(t.leasts[i])), t.Let(key.nulls.Shr(i).And(1))
		outside = outside.Or(offset.Below(t.spans[i]).Or(isNull).Eq(0))
		slot = slot.Mul(t.Hoist(t.spans[i].Low().Add(1))).Add(asm.Choose(isNull, t.spans[i], offset).Low())
	}
	return t.Let(slot), outside
}

// hash is tuple.hash.
func (t slotTable) hash(key tupleValue) asm.Value {
	hash := t.Let(key.nulls.Widen())
	for _, word := range key.words {
		t.Set(hash, hash.Xor(word).Mul(hashMultiplier))
		t.Set(hash, hash.Xor(hash.Shr(32)))
	}
	return t.Let(hash.Mul(hashMultiplier).Shr(32).Low())
}

func (t slotTable) tag(hash asm.Value) asm.Value { return hash.And(t.Hoist(t.idMask.Xor(-1))) }

// probe returns the slot where a hashed tuple is or would go.
func (t slotTable) probe(key tupleValue, hash asm.Value) (slot asm.Value) {
	slot = t.Let(hash.And(t.idMask))
	entry := t.Let(t.slots.At(slot))
	t.While(entry, func() {
		t.If(t.tag(entry.Xor(hash)).Eq(0), func() {
			t.BreakIf(key.equals(t.stored(t.Let(entry.And(t.idMask).Sub(1)))))
		})
		t.Set(slot, slot.Add(1).And(t.idMask))
		t.Set(entry, t.slots.At(slot))
	})
	return slot
}

// chunkRows is how many rows are hashed, and have their slots fetched, at a time.
const chunkRows = 256

// inChunks runs body on ranges of up to chunkRows rows.
func inChunks(f *asm.Func, from, to asm.Value, body func(start, end asm.Value)) {
	f.For(from, to, chunkRows, func(start asm.Value) { body(start, f.Let(to.Min(start.Add(chunkRows)))) })
}

// lookUp is the kernel of Numbering.assign and, unless it assigns, of Find.
func (r *Runner) lookUp(n *Numbering, keys []Keys, assigns bool, from int, ids, firsts []int32) (done int) {
	kernel, arguments := lookUpKernel{tableShape: n.shape(), assigns: assigns}, n.arguments()
	for i := range keys {
		kernel.keys[i] = keyShapeOf(&keys[i])
		arguments = append(arguments, address(keys[i].data), bitmap(keys[i].valid))
	}
	count := []int32{int32(n.Len())}
	done = r.run(kernel, append(arguments,
		address(ids), number(from), number(len(ids)), address(firsts), address(count), number(min(n.room, n.capacity(len(keys)))), address(r.chunk[:]))...)
	n.words, n.nulls = n.words[:int(count[0])*len(keys)], n.nulls[:count[0]]
	return done
}

type lookUpKernel struct {
	tableShape
	keys    [MaxKeys]keyShape
	assigns bool
}

// tuplesArg declares the columns of keys, and returns the kernel's form of tuple.read.
func tuplesArg(f *asm.Func, shapes []keyShape) (read func(row asm.Value) tupleValue) {
	wordAt, valid := make([]func(asm.Value) asm.Value, len(shapes)), make([]validity, len(shapes))
	for i, shape := range shapes {
		wordAt[i], valid[i] = keysArg(f, shape.kind), validityArg(f, shape.nullable)
	}
	return func(row asm.Value) tupleValue {
		key := tupleValue{nulls: asm.Const(asm.I32, 0)}
		for i, shape := range shapes {
			word := wordAt[i](row)
			if shape.nullable {
				present := f.Let(valid[i].has(row))
				word, key.nulls = f.Let(asm.Choose(present, word, 0)), f.Let(key.nulls.Or(present.Xor(1).Shl(i)))
			}
			key.words = append(key.words, word)
		}
		return key
	}
}

func (k lookUpKernel) emit(f *asm.Func) {
	table, read := k.arg(f), tuplesArg(f, k.keys[:k.width])
	ids, from, length := f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	firsts, count, room, scratch := f.Array(asm.I32), f.Array(asm.I32).At(0), f.Arg(asm.I32), f.Array(asm.I32)
	known := f.Let(count)

	// answer sets a row's id to that in a slot, which it first fills if that is free and the kernel assigns.
	answer := func(row asm.Value, key tupleValue, slot, tag asm.Value) {
		next := f.Let(table.slots.At(slot).And(table.idMask))
		if !k.assigns {
			f.Set(ids.At(row), asm.Choose(key.nulls.Eq(0), next, 0).Sub(1))
			return
		}
		f.If(next.Eq(0), func() {
			id := f.Let(count)
			f.ReturnIf(id.Eq(room), row)
			f.Set(firsts.At(id.Sub(known)), row)
			for i, word := range table.stored(id).words {
				f.Set(word, key.words[i])
			}
			f.Set(table.nulls.At(id), key.nulls)
			f.Set(next, id.Add(1))
			f.Set(table.slots.At(slot), tag.Or(next))
			f.Set(count, next)
		})
		f.Set(ids.At(row), next.Sub(1))
	}

	if !k.hashed {
		f.For(from, length, 1, func(row asm.Value) {
			key := read(row)
			slot, outside := table.position(key)
			if k.assigns {
				f.ReturnIf(outside, row)
			} else { // as a null, which finds nothing, and without a branch
				key.nulls = f.Let(key.nulls.Or(outside))
				f.Set(slot, asm.Choose(key.nulls.Eq(0), slot, 0))
			}
			answer(row, key, slot, asm.Const(asm.I32, 0))
		})
		f.Return(length)
		return
	}
	// Most rows find their tuple in the first slot that they try. Loops without branches settle
	// those, which lets the processor wait for many cache misses at once. The last probes for the others.
	hashes := ids // until each is replaced by its row's id
	inChunks(f, from, length, func(start, end asm.Value) {
		entries, missed := scratch, f.Let(asm.Const(asm.I32, 0))
		f.For(start, end, 1, func(row asm.Value) { f.Set(hashes.At(row), table.hash(read(row))) })
		f.For(start, end, 1, func(row asm.Value) {
			f.Set(entries.At(row.Sub(start)), table.slots.At(hashes.At(row).And(table.idMask)))
		})
		misses := scratch // each is written after the entry in its place is read
		f.For(start, end, 1, func(row asm.Value) {
			key, hash, entry := read(row), f.Let(hashes.At(row)), f.Let(entries.At(row.Sub(start)))
			id := f.Let(entry.And(table.idMask).Sub(1))
			likely := f.Let(table.tag(entry.Xor(hash)).Eq(0).And(id.Ge(0)))
			settled := f.Let(likely.And(key.equals(table.stored(f.Let(asm.Choose(likely, id, 0))))))
			if !k.assigns { // a free slot settles it too, with the id -1
				f.Set(settled, settled.And(key.nulls.Eq(0)).Or(entry.Eq(0)))
			}
			f.Set(ids.At(row), asm.Choose(settled, id, hash))
			f.Set(misses.At(missed), row)
			f.Increase(missed, settled.Xor(1))
		})
		f.For(0, missed, 1, func(i asm.Value) {
			row := f.Let(misses.At(i))
			key, hash := read(row), f.Let(hashes.At(row))
			answer(row, key, table.probe(key, hash), table.tag(hash))
		})
	})
	f.Return(length)
}

// restoreKernel is the kernel of restore.
type restoreKernel struct{ tableShape }

func (k restoreKernel) emit(f *asm.Func) {
	table, count := k.arg(f), f.Arg(asm.I32)
	f.For(0, count, 1, func(id asm.Value) {
		key := table.stored(id)
		if !k.hashed {
			slot, _ := table.position(key)
			f.Set(table.slots.At(slot), id.Add(1))
			return
		}
		hash := table.hash(key)
		slot := f.Let(hash.And(table.idMask))
		f.While(table.slots.At(slot), func() { f.Set(slot, slot.Add(1).And(table.idMask)) })
		f.Set(table.slots.At(slot), table.tag(hash).Or(id.Add(1)))
	})
}
