package kernel

import "ppl-playground/core/internal/kernel/asm"

// Buckets lists the rows of each group, in order: those of group g are Rows[Starts[g]:Starts[g+1]].
type Buckets struct{ Starts, Rows []int32 }

// Of returns the rows of a group, which are none for a negative one.
func (b Buckets) Of(group int32) []int32 {
	if group < 0 {
		return nil
	}
	return b.Rows[b.Starts[group]:b.Starts[group+1]]
}

// Buckets sorts row numbers by their groups, of which there are so many. A row of a negative group is in none.
func (r *Runner) Buckets(groups []int32, count int) Buckets {
	starts, rows := make([]int32, count+2), make([]int32, len(groups))
	if r.emits(len(groups)) {
		r.run(bucketsKernel{}, address(starts), address(rows), address(groups), number(len(groups)), number(count))
		return Buckets{starts, rows[:starts[count+1]]}
	}
	for _, g := range groups {
		if g >= 0 {
			starts[g+2]++
		}
	}
	for g := range count {
		starts[g+2] += starts[g+1]
	}
	for row, g := range groups {
		if g >= 0 {
			rows[starts[g+1]] = int32(row)
			starts[g+1]++
		}
	}
	return Buckets{starts, rows[:starts[count+1]]}
}

type bucketsKernel struct{}

func (bucketsKernel) emit(f *asm.Func) {
	starts, rows, groups, length, count := f.Array(asm.I32), f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32), f.Arg(asm.I32)
	eachGrouped := func(visit func(row, g asm.Value)) {
		f.For(0, length, 1, func(row asm.Value) {
			g := f.Let(groups.At(row))
			f.If(g.Ge(0), func() { visit(row, g) })
		})
	}
	eachGrouped(func(_, g asm.Value) { f.Increase(starts.At(g.Add(2)), 1) })
	f.For(0, count, 1, func(g asm.Value) { f.Increase(starts.At(g.Add(2)), starts.At(g.Add(1))) })
	eachGrouped(func(row, g asm.Value) {
		f.Set(rows.At(starts.At(g.Add(1))), row)
		f.Increase(starts.At(g.Add(1)), 1)
	})
}

// SingleBuckets are those of so many rows that are each a group of their own.
func (r *Runner) SingleBuckets(count int) Buckets {
	starts := r.Sequence(nil, 0, 1, count+1)
	return Buckets{starts, starts[:count]}
}

// Cursor is a probing row, and how many of its pairs have been listed.
type Cursor struct{ Row, Listed int32 }

// Pairs lists each probing row beside each row of its group's bucket, from a cursor on, and moves
// the cursor. It lists no more than most. With padded, a row of a negative group stands once, beside -1.
func (r *Runner) Pairs(b Buckets, groups []int32, at *Cursor, most int, padded bool) (probing, partners []int32) {
	if !r.emits(max(len(groups)-int(at.Row), len(b.Rows))) {
		return pairsTwin(b, groups, at, most, padded)
	}
	cursor := []Cursor{*at}
	list := func(kernel pairsKernel) int {
		return r.run(kernel, address(b.Starts), address(b.Rows), address(groups), number(len(groups)),
			address(cursor), number(most), address(probing), address(partners))
	}
	count := list(pairsKernel{padded: padded, onlyCounts: true})
	probing, partners = make([]int32, count), make([]int32, count)
	list(pairsKernel{padded: padded})
	*at = cursor[0]
	return probing, partners
}

func pairsTwin(b Buckets, groups []int32, at *Cursor, most int, padded bool) (probing, partners []int32) {
	padding := []int32{-1}
	for ; int(at.Row) < len(groups); *at = (Cursor{Row: at.Row + 1}) {
		rows := b.Of(groups[at.Row])
		if padded && groups[at.Row] < 0 {
			rows = padding
		}
		for _, row := range rows[at.Listed:] {
			if len(partners) == most {
				return probing, partners
			}
			probing, partners = append(probing, at.Row), append(partners, row)
			at.Listed++
		}
	}
	return probing, partners
}

// pairsKernel returns the number of pairs. Counting them first costs less than clearing room for too many.
type pairsKernel struct{ padded, onlyCounts bool }

func (k pairsKernel) emit(f *asm.Func) {
	starts, rows, groups, length := f.Array(asm.I32), f.Array(asm.I32), f.Array(asm.I32), f.Arg(asm.I32)
	cursor, most, probing, partners := f.Array(asm.I32), f.Arg(asm.I32), f.Array(asm.I32), f.Array(asm.I32)
	count, listed := f.Var(asm.I32), f.Let(cursor.At(1))
	// list adds size pairs of a row, or leaves the loop with as many as there is room for.
	list := func(row, size asm.Value, partner func(j asm.Value) asm.Value) {
		taken := f.Let(size.Min(most.Sub(count)))
		if !k.onlyCounts {
			f.For(0, taken, 1, func(j asm.Value) {
				f.Set(probing.At(count.Add(j)), row)
				f.Set(partners.At(count.Add(j)), partner(j))
			})
		}
		f.Increase(count, taken)
		f.Increase(listed, taken)
		f.BreakIf(taken.Lt(size))
		f.Set(listed, 0)
	}
	reached := f.For(cursor.At(0), length, 1, func(row asm.Value) {
		group := f.Let(groups.At(row))
		f.IfElse(group.Ge(0), func() {
			first := f.Let(starts.At(group).Add(listed))
			list(row, f.Let(starts.At(group.Add(1)).Sub(first)), func(j asm.Value) asm.Value { return rows.At(first.Add(j)) })
		}, func() {
			if k.padded {
				list(row, asm.Const(asm.I32, 1), func(asm.Value) asm.Value { return asm.Const(asm.I32, -1) })
			}
		})
	})
	if !k.onlyCounts {
		f.Set(cursor.At(0), reached)
		f.Set(cursor.At(1), listed)
	}
	f.Return(count)
}
