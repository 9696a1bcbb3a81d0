package order

import (
	"cmp"
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

const (
	branchStride = 1_000_000_000_000_000     // more rows than any branch has
	farthest     = 9_000_000_000_000_000_000 // beyond an ordinal, even one that counts nanoseconds since 1970
)

// union gives its branches one after another, by a single key, as their own differ in number and type.
func (s *pass) union(n *plan.Union) rows {
	position := &plan.Column{Name: "_order_", T: types.BigInt}
	union := &plan.Union{At: n.At, Output: append(slices.Clip(n.Output), position)}
	out := rows{node: union, keys: plan.Ascending(position)}
	// One branch and a summary row need no numbering if the first has an ordinal, as the second can go far beyond it.
	summed := len(n.Branches) == 2 && s.done[n.Branches[1]].isSingle()
	for i, branch := range n.Branches {
		in, offset := s.done[branch], int64(i)*branchStride
		if summed && i == 1 {
			offset = farthest
		}
		in, place := s.place(n, in, offset, summed)
		item := plan.Define(position.Name, place)
		union.Branches = append(union.Branches, extend(in.node, n, item))
		union.Sources = append(union.Sources, append(slices.Clip(n.Sources[i]), item.Column))
		out.unordered = cmp.Or(out.unordered, in.unordered)
	}
	return out
}

// place numbers the rows of a branch from an offset. With room, any integers below farthest will do.
func (s *pass) place(n *plan.Union, in rows, offset int64, room bool) (rows, plan.Expr) {
	switch {
	case len(in.keys) == 0 && !s.DataFusion:
		return in, number(offset)
	case in.counted && room && offset == 0:
		if ordinal := in.keys[0].Column; ordinal.T.Kind == types.BigIntKind {
			return in, ordinal
		}
	}
	var row plan.Expr
	if in, row = in.rowNumber(n, "_row_"); s.DataFusion {
		// It fails to plan a sort of a union if it can tell that the key is constant or rising in a branch. This hides that.
		row = call("nullif", types.BigInt, row, number(0))
	}
	if offset == 0 {
		return in, row
	}
	return in, call("+", types.BigInt, number(offset), row)
}

// concatenates reports whether a sort only puts the branches of a union one after another.
func concatenates(sort *plan.Sort) bool {
	union, ok := sort.Input.(*plan.Union)
	if !ok || len(sort.Keys) != 1 || sort.Keys[0].Descending {
		return false
	}
	key := slices.Index(union.Output, sort.Keys[0].Column)
	for i, branch := range union.Branches {
		project, ok := branch.(*plan.Project)
		if !ok {
			return false
		}
		if constant, ok := project.Items.Definitions()[union.Sources[i][key]].(*plan.Literal); !ok || constant.Value != int64(i) {
			return false
		}
	}
	return true
}
