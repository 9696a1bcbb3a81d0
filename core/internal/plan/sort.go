package plan

import (
	"fmt"
	"slices"
)

// Sort orders rows by keys. Rows with equal keys stay in their order or, with ReverseTies, invert it.
type Sort struct {
	Unary
	Keys        []SortKey
	ReverseTies bool
}

func (s Sort) WithInputs(inputs ...Node) Node { s.Input = inputs[0]; return &s }
func (s *Sort) Uses() []*Column               { return keyColumns(s.Keys) }

func (s *Sort) Order() Order {
	ties := s.Input.Order()
	if s.ReverseTies {
		ties = ties.Reversed()
	}
	if ties.Rest == Interleaved {
		ties.Rest = InputOrder
	}
	return Order{Then(s.Keys, ties.Keys), ties.Rest}
}

// Then returns the keys of first, followed by those of second that can still tell rows apart.
func Then(first, second []SortKey) []SortKey {
	decided := keyColumns(first)
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(second), func(k SortKey) bool { return slices.Contains(decided, k.Column) }))
}

func (s *Sort) Describe() (op, detail string) {
	if s.ReverseTies {
		return "Sort", list(s.Keys) + ", ties reversed"
	}
	return "Sort", list(s.Keys)
}

// Range is Count rows after the first Offset.
type Range struct{ Count, Offset int }

func (r Range) String() string {
	if r.Offset > 0 {
		return fmt.Sprintf("%d from %d", r.Count, r.Offset)
	}
	return fmt.Sprint(r.Count)
}

// Within returns the rows that r takes from those of outer.
func (r Range) Within(outer Range) Range {
	return Range{max(0, min(r.Count, outer.Count-r.Offset)), outer.Offset + r.Offset}
}

// Limit keeps a range of rows.
type Limit struct {
	Unary
	Range Range
}

func (l Limit) WithInputs(inputs ...Node) Node { l.Input = inputs[0]; return &l }
func (l *Limit) Describe() (op, detail string) { return "Limit", l.Range.String() }

// TopK is a Sort of which only a range of rows is wanted.
type TopK struct {
	Sort
	Range Range
}

func (t TopK) WithInputs(inputs ...Node) Node { t.Input = inputs[0]; return &t }

func (t *TopK) Describe() (op, detail string) {
	_, keys := t.Sort.Describe()
	return "TopK", t.Range.String() + " by " + keys
}

// Reverse gives the rows last to first.
type Reverse struct{ Unary }

func (r Reverse) WithInputs(inputs ...Node) Node { r.Input = inputs[0]; return &r }
func (r *Reverse) Order() Order                  { return r.Input.Order().Reversed() }
func (r *Reverse) Describe() (op, detail string) { return "Reverse", "" }
