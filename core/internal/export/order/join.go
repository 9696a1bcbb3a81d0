package order

import (
	"cmp"
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

func (s *pass) join(n *plan.Join, left, right rows) (rows, error) {
	right = right.apartFrom(left, n)
	switch n.Kind {
	case plan.SemiJoin, plan.AntiJoin:
		return left.at(joined(n, n.Kind, left.node, right.node, n.Conditions...)), nil
	case plan.MarkJoin:
		return left.at(marked(n, left.node, right.node)), nil
	}

	var matched []plan.Expr
	for _, key := range n.Matching(n.Conditions).Keys {
		matched = append(matched, key.Right)
	}
	kind, atMostOne := n.Kind, right.isIdentifiedBy(plainColumns(matched))
	if kind == plan.SingleJoin {
		if kind = plan.LeftJoin; !atMostOne {
			return left, refuse(n, "a subquery that may give several rows").WithHint("end it with stats or head 1")
		}
	}
	if atMostOne && !kind.KeepsRight() {
		return left.at(joined(n, kind, left.node, right.node, n.Conditions...)), nil
	}

	out := rows{unordered: cmp.Or(left.unordered, right.unordered)}
	if !kind.KeepsRight() {
		out.keys = slices.Concat(left.keys, right.keys)
		return out.at(joined(n, kind, left.node, right.node, n.Conditions...)), nil
	}
	// Right rows without a match come last. They are those in which the left's ordinal is null.
	left, ordinal := left.ordinal(n)
	unmatched := plan.Define("_unmatched_", test("isnull", ordinal))
	out.keys = slices.Concat(plan.Ascending(unmatched.Column, ordinal), right.keys)
	return out.at(extend(joined(n, kind, left.node, right.node, n.Conditions...), n, unmatched)), nil
}

func joined(origin *plan.Join, kind plan.JoinKind, left, right plan.Node, conditions ...plan.Expr) plan.Node {
	return &plan.Join{At: origin.At, Kind: kind, Left: left, Right: right, Conditions: conditions}
}

// apartFrom renames the columns that both sides carry because they read one node.
func (r rows) apartFrom(other rows, origin plan.Node) rows {
	taken, items := plan.Positions(other.node.Columns()), plan.Keep(r.node.Columns()...)
	for i, item := range items {
		if taken.Has(item.Column) {
			items[i] = plan.Define(item.Column.Name, item.Column)
		}
	}
	return r.project(origin, items)
}

// filter spares `where x not in [...]` the rows whose mark is true or null, which it would only drop.
func (s *pass) filter(n *plan.Filter, in rows) rows {
	join, _ := n.Input.(*plan.Join)
	others := slices.DeleteFunc(slices.Clone(n.Conditions), func(condition plan.Expr) bool {
		not, ok := condition.(*plan.Call)
		return ok && join != nil && join.Mark != nil && not.Name == "not" && not.Args[0] == join.Mark
	})
	if len(others) == len(n.Conditions) {
		return in.at(n.WithInputs(in.node))
	}
	branches := in.node.Inputs()
	unmatched := branches[len(branches)-1].Inputs()[0]
	in.node = extend(unmatched, n, plan.Item{Column: join.Mark, Expr: &plan.Literal{T: types.Boolean, Value: false}})
	if len(others) > 0 {
		in.node = filter(in.node, n, others...)
	}
	return in
}

// marked unites the left rows for which the mark is true, null and false. The keys still sort them.
func marked(n *plan.Join, left, right plan.Node) plan.Node {
	matches := slices.Concat(n.Conditions, n.In)
	union := &plan.Union{At: n.At, Output: append(slices.Clip(left.Columns()), n.Mark)}
	add := func(part plan.Node, mark any) {
		item := plan.Define(n.Mark.Name, &plan.Literal{T: types.Boolean, Value: mark})
		union.Branches = append(union.Branches, extend(part, n, item))
		union.Sources = append(union.Sources, append(slices.Clip(left.Columns()), item.Column))
	}
	add(joined(n, plan.SemiJoin, left, right, matches...), true)
	rest := joined(n, plan.AntiJoin, left, right, matches...)
	if len(n.Unknown) > 0 {
		unknown := append(slices.Clip(n.Conditions), test("or", n.Unknown...))
		add(joined(n, plan.SemiJoin, rest, right, unknown...), nil)
		rest = joined(n, plan.AntiJoin, rest, right, unknown...)
	}
	add(rest, false)
	return union
}
