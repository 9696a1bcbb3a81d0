package kernel

import (
	"math"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// foldShape is what both kernels that fold depend on.
type foldShape struct {
	fold     Fold
	layout   vector.Layout
	nullable bool
}

func (f *folding) shape() foldShape {
	s := foldShape{f.fold, vector.Ints, !f.valid.All()}
	if f.floats {
		s.layout = vector.Floats
	}
	return s
}

func (s foldShape) sumsInts() bool { return s.fold == Sum && s.layout == vector.Ints }

func (s foldShape) combine(x, y asm.Value) asm.Value {
	switch s.fold {
	case Min:
		return x.Min(y)
	case Max:
		return x.Max(y)
	default:
		return x.Add(y)
	}
}

// neutral is the number that changes no result, and so stands in for a null.
func (s foldShape) neutral() any {
	if s.layout == vector.Floats {
		return [...]float64{Min: math.Inf(1), Max: math.Inf(-1)}[s.fold]
	}
	return [...]int{Min: math.MaxInt64, Max: math.MinInt64}[s.fold]
}

// state is a State as a kernel sees it, in memory or in variables.
type state struct{ count, value, carry asm.Value }

func (s *States) arguments(more ...asm.Argument) []asm.Argument {
	return append(append(make([]asm.Argument, 0, 3+len(more)), address(s.counts), address(s.values), address(s.carries)), more...)
}

// statesArg declares States.arguments. Of a state, only the parts that the fold has may be used.
func (s foldShape) statesArg(f *asm.Func) (stateOf func(group any) state) {
	counts, values, carries := f.Array(asm.I64), f.Array(elementOf(s.layout)), f.Array(asm.I64)
	return func(group any) state { return state{counts.At(group), values.At(group), carries.At(group)} }
}

// copy assigns the parts of a state that the fold has.
func (s foldShape) copy(f *asm.Func, to, from state) {
	f.Set(to.count, from.count)
	if s.fold != Count {
		f.Set(to.value, from.value)
	}
	if s.sumsInts() {
		f.Set(to.carry, from.carry)
	}
}

// add folds x, which stands for count values, into a state.
func (s foldShape) add(f *asm.Func, into state, x, count asm.Value) {
	switch {
	case s.sumsInts():
		before := f.Let(into.value)
		sum := f.Let(before.Add(x))
		f.If(before.Xor(sum).And(x.Xor(sum)).Lt(0), func() { f.Increase(into.carry, x.ShrSigned(63).Or(1)) })
		f.Set(into.value, sum)
	case s.fold == Sum:
		f.Increase(into.value, x)
	case s.fold != Count:
		f.If(count, func() { f.Set(into.value, asm.Choose(into.count.Eq(0), x, s.combine(into.value, x))) })
	}
	f.Increase(into.count, count.Widen())
}

// addRow folds one row of values into a state.
func (s foldShape) addRow(f *asm.Func, into state, values asm.Array, valid validity, row asm.Value) {
	present := f.Let(valid.has(row))
	var x asm.Value
	if s.fold != Count {
		// A null adds zero, which costs less than a mispredicted branch.
		x = f.Let(values.At(row).And(asm.Const(asm.I64, 0).Sub(present.Widen())).As(elementOf(s.layout)))
	}
	s.add(f, into, x, present)
}

// foldBlocks folds the whole blocks of an ungrouped vector, and returns how many rows they hold.
func (r *Runner) foldBlocks(f *folding) (rows int) {
	rows = f.Length &^ (blockRows - 1)
	r.run(foldBlocksKernel{f.shape()}, f.states.arguments(address(f.values), bitmap(f.valid), number(rows))...)
	return rows
}

type foldBlocksKernel struct{ foldShape }

func (k foldBlocksKernel) emit(f *asm.Func) {
	stateOf, values, valid, length := k.statesArg(f), f.Array(asm.I64), validityArg(f, k.nullable), f.Arg(asm.I32)
	neutral := f.Hoist(asm.Const(lanesOf(k.layout), k.neutral()))
	partial := each(f, func(int) asm.Value { return neutral })
	count, highs := f.Var(asm.I32), f.Var(asm.I64x2)

	f.For(0, length, blockRows, func(first asm.Value) {
		x, present := loadLanes(f, lanesOf(k.layout), values, first), f.Let(valid.block(first))
		f.Increase(count, present.OnesCount())
		if k.nullable {
			for j, mask := range masks(f, present) {
				f.Set(x[j], asm.Choose(mask, x[j], neutral))
			}
		}
		for j := range x {
			f.Set(partial[j], k.combine(partial[j], x[j]))
			if k.sumsInts() {
				// The high halves, raised by 2³¹ since a signed shift is slow, cannot overflow.
				f.Increase(highs, x[j].Xor(f.Hoist(asm.Const(asm.I64x2, math.MinInt64))).Shr(32))
			}
		}
	})

	pair := f.Let(partial.reduce(k.combine))
	result, into := f.Let(k.combine(pair.Lane(0), pair.Lane(1))), stateOf(0)
	k.add(f, into, result, count)
	if k.sumsInts() {
		// The sum of the high halves is within 2³¹ of the true sum's, which shows how often the result wrapped.
		high := highs.Lane(0).Add(highs.Lane(1)).Sub(length.Widen().Shl(31))
		f.Increase(into.carry, high.Sub(result.ShrSigned(32)).Add(1<<31).ShrSigned(32))
	}
}

// foldRows is the kernel of folding.twin.
func (r *Runner) foldRows(f *folding, trace *output) (ok bool) {
	kernel := foldRowsKernel{f.shape(), f.Selection != nil, f.Groups != nil, comeInRuns(f.Groups), trace != nil}
	if trace == nil {
		trace = &output{}
	}
	return overflow != r.run(kernel, f.states.arguments(address(f.values), bitmap(f.valid), number(f.Length),
		address(f.Selection), address(f.Groups), address(trace.words), address(trace.valid.Bits))...)
}

// comeInRuns tells from a sample whether nearly all rows are in the group of the row before, as in a log grouped by time.
func comeInRuns(groups []int32) bool {
	const samples = 16
	for i := 1; i < len(groups); i += len(groups)/samples + 1 {
		if groups[i] != groups[i-1] {
			return false
		}
	}
	return len(groups) > 0
}

type foldRowsKernel struct {
	foldShape
	selected, grouped, inRuns, traced bool
}

func (k foldRowsKernel) emit(f *asm.Func) {
	stateOf, values, valid, length := k.statesArg(f), f.Array(asm.I64), validityArg(f, k.nullable), f.Arg(asm.I32)
	rows, groups := selectionArg(f, k.selected), f.Array(asm.I32)
	trace, traceValid := f.Array(elementOf(k.layout)), f.Array(asm.U8)

	// The state of a lone group, or of that of a run, stays in variables.
	group, inVariables := f.Var(asm.I32), !k.grouped || k.inRuns
	into := state{f.Var(asm.I64), f.Var(elementOf(k.layout)), f.Var(asm.I64)}
	k.copy(f, into, stateOf(group))
	carries := f.Var(asm.I64)
	f.For(0, length, 1, func(i asm.Value) {
		switch {
		case k.inRuns:
			f.If(groups.At(i).Ne(group), func() {
				k.copy(f, stateOf(group), into)
				f.Set(group, groups.At(i))
				k.copy(f, into, stateOf(group))
			})
		case k.grouped:
			into = stateOf(f.Let(groups.At(i)))
		}
		k.addRow(f, into, values, valid, f.Let(rows.row(i)))
		switch {
		case !k.traced:
		case k.fold == Count:
			f.Set(trace.At(i), into.count)
		default:
			f.Set(trace.At(i), into.value)
			if k.sumsInts() {
				f.Set(carries, carries.Or(into.carry))
			}
			if k.nullable {
				bits := traceValid.At(i.Shr(3))
				f.If(into.count.Eq(0), func() { f.Set(bits, bits.Xor(asm.Const(asm.I32, 1).Shl(i.And(7)))) })
			}
		}
	})
	if inVariables {
		k.copy(f, stateOf(group), into)
	}
	f.ReturnIf(carries.Ne(0), overflow)
}
