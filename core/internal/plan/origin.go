package plan

import (
	"iter"
	"slices"

	"ppl-playground/core/internal/vector"
)

// Lineage yields each node from root down, with what a value is in terms of the columns below that node.
// It stops expanding at the first call, as a full expansion may be exponentially long.
func Lineage(root Node, value Expr) iter.Seq2[Node, Expr] {
	return func(yield func(Node, Expr) bool) {
		nodes, _ := Walk(root)
		for _, n := range nodes {
			if project, ok := n.(*Project); ok && IsPath(value) {
				value = Replace(value, project.Items.DefinitionOf)
			}
			if !yield(n, value) {
				return
			}
		}
	}
}

// Origin returns what a value is at the end of its Lineage.
func Origin(root Node, value Expr) Expr {
	for _, definition := range Lineage(root, value) {
		value = definition
	}
	return value
}

// IsPath reports whether an expression is a column, or a member of one at any depth.
func IsPath(e Expr) bool {
	if member, ok := e.(*Member); ok {
		return IsPath(member.Of)
	}
	_, isColumn := e.(*Column)
	return isColumn
}

// StoredValues returns the table's column that a value is, under whatever name, or nil if it is computed.
func StoredValues(root Node, value Expr) *vector.Vector {
	for n, path := range Lineage(root, value) {
		if scan, ok := n.(*Scan); ok {
			if values := scan.ValuesOf(path); values != nil {
				return values
			}
		}
	}
	return nil
}

// MayBeNull is false only of a table's column that has no nulls, and that no outer join can have padded.
func MayBeNull(root Node, value Expr) bool {
	nodes, _ := Walk(root)
	pads := func(n Node) bool {
		join, ok := n.(*Join)
		return ok && len(join.Added()) > 0 && join.Kind != InnerJoin
	}
	values := StoredValues(root, value)
	return values == nil || values.Valid().Count(values.Len()) < values.Len() || slices.ContainsFunc(nodes, pads)
}
