package kernel

import "ppl-playground/core/internal/kernel/asm"

// slotTable is a Numbering as a kernel sees it.
type slotTable struct {
	*asm.Func
	hashed                         bool
	keys, slots                    asm.Array
	nullSlot, base, outside, shift asm.Value
}

// run calls a kernel whose arguments start with those of slotTableArg.
func (n *Numbering) run(r *Runner, kernel shape, more ...asm.Argument) int {
	arguments := append(make([]asm.Argument, 0, 20),
		address(n.keys), address(n.slots), number(n.nullSlot()), number(n.base), number(n.outside), number(n.shift))
	return r.run(kernel, append(arguments, more...)...)
}

func slotTableArg(f *asm.Func, hashed bool) slotTable {
	return slotTable{f, hashed, f.Array(asm.I64), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I64), f.Arg(asm.I64), f.Arg(asm.I64)}
}

// locate sets slot as Numbering.slot would and runs then, unless the key is outside the window.
func (t slotTable) locate(slot, key asm.Value, then, otherwise func()) {
	if !t.hashed {
		offset := t.Let(key.Sub(t.base))
		t.IfElse(offset.And(t.outside).Eq(0), func() {
			t.Set(slot, offset.Shr(32).Shl(t.shift).Or(offset).Low())
			then()
		}, otherwise)
		return
	}
	hash := t.Let(key.Mul(hashMultiplier))
	t.Set(slot, hash.Xor(hash.Shr(32)).Mul(hashMultiplier).Shr(t.shift).Low())
	t.While(t.slots.At(slot), func() {
		t.BreakIf(t.keys.At(t.slots.At(slot).Sub(1)).Eq(key))
		t.Set(slot, slot.Add(1).And(t.nullSlot.Sub(1)))
	})
	then()
}

func nothing() {}

// lookupShape is what the kernels of Assign and Find depend on.
type lookupShape struct {
	kind                       keyKind
	hashed, nullable, selected bool
}

func (n *Numbering) shape(keys *Keys) lookupShape {
	return lookupShape{keys.kind, n.hashed, !keys.valid.All(), keys.rows.Selection != nil}
}

// assign is the kernel of Numbering.assign.
func (r *Runner) assign(n *Numbering, keys *Keys, from int, ids, firsts []int32) (done int) {
	count := []int32{int32(n.Len())}
	done = n.run(r, assignKernel{n.shape(keys)},
		address(keys.data), address(keys.right), bitmap(keys.valid), address(keys.rows.Selection),
		address(ids), number(from), number(len(ids)), address(firsts), address(count), number(n.room))
	n.keys = n.keys[:count[0]]
	return done
}

type assignKernel struct{ lookupShape }

func (k assignKernel) emit(f *asm.Func) {
	table := slotTableArg(f, k.hashed)
	keyAt, valid, rows := keysArg(f, k.kind), validityArg(f, k.nullable), selectionArg(f, k.selected)
	ids, from, length := f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	firsts, count, room := f.Array(asm.I32), f.Array(asm.I32).At(0), f.Arg(asm.I32)
	known := f.Let(count)

	f.For(from, length, 1, func(i asm.Value) {
		row, slot := f.Let(rows.row(i)), f.Let(table.nullSlot)
		key := keyAt(row)
		f.If(valid.has(row), func() { table.locate(slot, key, nothing, func() { f.Return(i) }) })
		next := f.Let(table.slots.At(slot))
		f.If(next.Eq(0), func() {
			id := f.Let(count)
			f.ReturnIf(id.Eq(room), i)
			f.Set(firsts.At(id.Sub(known)), i)
			f.Set(table.keys.At(id), key)
			f.Set(next, id.Add(1))
			f.Set(table.slots.At(slot), next)
			f.Set(count, next)
		})
		f.Set(ids.At(i), next.Sub(1))
	})
	f.Return(length)
}

func (r *Runner) find(n *Numbering, keys *Keys, ids []int32) {
	n.run(r, findKernel{n.shape(keys)},
		address(keys.data), address(keys.right), bitmap(keys.valid), address(keys.rows.Selection), address(ids), number(len(ids)))
}

type findKernel struct{ lookupShape }

func (k findKernel) emit(f *asm.Func) {
	table := slotTableArg(f, k.hashed)
	keyAt, valid, rows := keysArg(f, k.kind), validityArg(f, k.nullable), selectionArg(f, k.selected)
	ids, length, slot := f.Array(asm.I32), f.Arg(asm.I32), f.Var(asm.I32)

	f.For(0, length, 1, func(i asm.Value) {
		row, id := f.Let(rows.row(i)), f.Let(asm.Const(asm.I32, -1))
		f.If(valid.has(row), func() {
			table.locate(slot, keyAt(row), func() { f.Set(id, table.slots.At(slot).Sub(1)) }, nothing)
		})
		f.Set(ids.At(i), id)
	})
}

// restore puts every known key but null into empty slots.
func (r *Runner) restore(n *Numbering, nullID int32) {
	n.run(r, restoreKernel{n.hashed}, number(n.Len()), number(nullID))
}

type restoreKernel struct{ hashed bool }

func (k restoreKernel) emit(f *asm.Func) {
	table, count, nullID, slot := slotTableArg(f, k.hashed), f.Arg(asm.I32), f.Arg(asm.I32), f.Var(asm.I32)
	f.For(0, count, 1, func(id asm.Value) {
		f.If(id.Ne(nullID), func() {
			table.locate(slot, f.Let(table.keys.At(id)), func() { f.Set(table.slots.At(slot), id.Add(1)) }, nothing)
		})
	})
}
