package compat

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

// mayBeNull is false only of a table's column that has no nulls, and that no outer join can have padded.
func mayBeNull(root plan.Node, value plan.Expr) bool {
	nodes, _ := plan.Walk(root)
	pads := func(n plan.Node) bool {
		join, ok := n.(*plan.Join)
		return ok && len(join.Added()) > 0 && join.Kind != plan.InnerJoin
	}
	values := plan.StoredValues(root, value)
	return values == nil || values.Valid().Count(values.Len()) < values.Len() || slices.ContainsFunc(nodes, pads)
}
