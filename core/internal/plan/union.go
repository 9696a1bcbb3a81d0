package plan

import "slices"

// Union gives the rows of all its inputs. It keeps each input's own order but, unless InOrder,
// promises nothing about how the inputs interleave.
type Union struct {
	At
	Branches []Node
	Output   []*Column
	Sources  [][]*Column // for each branch, its columns that become Output
	InOrder  bool
}

// UnionOf lines the branches' columns up by position. They have the same types.
func UnionOf(at At, branches ...Node) *Union {
	u := &Union{At: at, Branches: branches}
	for _, branch := range branches {
		u.Sources = append(u.Sources, branch.Columns())
	}
	for _, column := range u.Sources[0] {
		u.Output = append(u.Output, new(*column))
	}
	return u
}

func (u *Union) Inputs() []Node                { return u.Branches }
func (u Union) WithInputs(inputs ...Node) Node { u.Branches = inputs; return &u }
func (u *Union) Columns() []*Column            { return u.Output }
func (u *Union) Uses() []*Column               { return slices.Concat(u.Sources...) }

func (u *Union) Order() Order {
	if u.InOrder {
		return Order{Rest: OneAfterAnother}
	}
	return Order{Rest: Interleaved}
}

func (u *Union) Describe() (op, detail string) {
	if u.InOrder {
		return "Union", "in order"
	}
	return "Union", ""
}

func (u *Union) Prune(needed func(*Column) bool) Node {
	pruned := *u
	pruned.Output, pruned.Sources = only(u.Output, u.Output, needed), nil
	for _, sources := range u.Sources {
		pruned.Sources = append(pruned.Sources, only(sources, u.Output, needed))
	}
	return narrower(u, &pruned)
}
