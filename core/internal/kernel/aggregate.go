package kernel

import (
	"math"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Fold is a way to combine values. All skip nulls.
type Fold uint8

// The folds. Count takes a vector of any layout, or nil to count rows; the others take Ints,
// without nanoseconds, or Floats. A NaN makes the minimum and maximum NaN.
const (
	Count Fold = iota
	Sum
	Min
	Max
)

// Rows names the rows of a vector to visit.
type Rows struct {
	Length    int     // how many
	Selection []int32 // which; nil means the first Length
	Groups    []int32 // the group of each in turn; nil puts all in group 0
}

func (rows *Rows) row(i int) int {
	if rows.Selection == nil {
		return i
	}
	return int(rows.Selection[i])
}

// check makes sure that a kernel finds as many rows as it is told of, in a vector of some length.
func (rows *Rows) check(length int) {
	if rows.Selection != nil {
		length = len(rows.Selection)
	}
	if length < rows.Length || rows.Groups != nil && len(rows.Groups) < rows.Length {
		panic("kernel: fewer rows than Length")
	}
}

func (rows *Rows) group(i int) int32 {
	if rows.Groups == nil {
		return 0
	}
	return rows.Groups[i]
}

// Aggregate folds the rows of a vector into the states of their groups.
func (r *Runner) Aggregate(fold Fold, states *States, v *vector.Vector, rows Rows) {
	f := newFolding(fold, states, v, rows)
	whole := rows.Selection == nil && rows.Groups == nil
	switch {
	case rows.Length == 0:
	case fold == Count && rows.Groups == nil && (whole || f.valid.All()):
		states.counts[0] += int64(f.valid.Count(rows.Length))
	case !r.emits(rows.Length):
		f.twin(0, nil)
	case whole:
		f.twin(r.foldBlocks(&f), nil)
	default:
		r.foldRows(&f, nil)
	}
}

// Running is Aggregate, and also returns each visited row's result so far as a vector of type t.
// All but a count are null until their group has a value. It reports false if a sum overflowed.
func (r *Runner) Running(out *Buffer, fold Fold, states *States, v *vector.Vector, rows Rows, t *types.Type) (results *vector.Vector, ok bool) {
	f := newFolding(fold, states, v, rows)
	trace := out.output(rows.Length, 8, fold != Count && !f.valid.All())
	if rows.Length > 0 && r.emits(rows.Length) {
		ok = r.foldRows(&f, &trace)
	} else {
		ok = f.twin(0, &trace)
	}
	return trace.vector(t), ok
}

// folding is one call's work.
type folding struct {
	Rows
	fold   Fold
	states *States
	values []uint64
	floats bool
	valid  vector.Bitmap
}

func newFolding(fold Fold, states *States, v *vector.Vector, rows Rows) folding {
	f := folding{Rows: rows, fold: fold, states: states}
	length := rows.Length
	if v != nil {
		f.valid, length = v.Valid(), v.Len()
	}
	rows.check(length)
	if fold != Count {
		f.values, f.floats = words(v), v.Layout() == vector.Floats
	}
	return f
}

// twin folds the rows from a position on. Given a trace, it records each result and reports whether all fitted.
func (f *folding) twin(from int, trace *output) (ok bool) {
	ok = true
	layout := f.shape().layout
	for i := from; i < f.Length; {
		group := f.group(i)
		state := f.states.At(int(group), layout) // once for a run of the group's rows
		for ; i < f.Length && f.group(i) == group; i++ {
			if row := f.row(i); f.valid.Has(row) {
				switch {
				case f.fold == Count:
				case f.floats:
					state.foldFloat(f.fold, math.Float64frombits(f.values[row]))
				default:
					state.foldInt(f.fold, int64(f.values[row]))
				}
				state.Count++
			}
			if trace != nil {
				f.record(trace, i, state)
				ok = ok && state.Carry == 0
			}
		}
		f.states.Set(int(group), state)
	}
	return ok
}

func (f *folding) record(trace *output, i int, state State) {
	switch {
	case f.fold == Count:
		trace.words[i] = uint64(state.Count)
	case state.Count == 0:
		trace.valid.Clear(i, f.Length)
	case f.floats:
		trace.words[i] = math.Float64bits(state.Float)
	default:
		trace.words[i] = uint64(state.Int)
	}
}

func (s *State) foldInt(fold Fold, x int64) {
	switch {
	case fold == Sum:
		sum := s.Int + x
		if (s.Int^sum)&(x^sum) < 0 {
			s.Carry += x>>63 | 1
		}
		s.Int = sum
	case s.Count == 0:
		s.Int = x
	case fold == Min:
		s.Int = min(s.Int, x)
	default:
		s.Int = max(s.Int, x)
	}
}

func (s *State) foldFloat(fold Fold, x float64) {
	switch {
	case fold == Sum:
		s.Float += x
	case s.Count == 0:
		s.Float = x
	case fold == Min:
		s.Float = min(s.Float, x)
	default:
		s.Float = max(s.Float, x)
	}
}
