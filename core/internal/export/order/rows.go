package order

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
)

// rows is a restated node, and what is known of the order that the original promised.
type rows struct {
	node     plan.Node
	keys     []plan.SortKey // columns of node that sort the rows into that order
	sortedAt diag.Span      // the command that last put keys first
	// unordered is a table whose file order would settle the ties that keys leave, or nil.
	unordered *plan.Scan
	// counted is true if the keys are one ascending integer that is never null.
	counted bool
	// If distinct, no two rows agree in all of identity. With no such column there is one row at most.
	distinct bool
	identity []*plan.Column
}

func (r rows) at(node plan.Node) rows {
	r.node = node
	return r
}

func (r rows) isSingle() bool { return r.distinct && len(r.identity) == 0 }

func (r rows) isIdentifiedBy(columns []*plan.Column) bool {
	return r.distinct && !slices.ContainsFunc(r.identity, func(c *plan.Column) bool { return !slices.Contains(columns, c) })
}

func (s *pass) scan(n *plan.Scan) rows {
	r := rows{node: n}
	for _, name := range s.Ordinals {
		for i, column := range n.Output {
			if column.Name == name && n.Fields[i] >= 0 {
				r.keys = plan.Then(r.keys, plan.Ascending(column))
			}
		}
	}
	if len(r.keys) == 0 {
		r.unordered = n
	}
	r.counted = len(r.keys) == 1 && r.keys[0].Column.T.IsInteger()
	return r
}

// project computes the items, and passes on the keys and the identity, under new names if they have got some.
func (r rows) project(origin plan.Node, items plan.Items) rows {
	items = slices.Clone(items)
	carry := func(column *plan.Column) *plan.Column {
		i := slices.IndexFunc(items, func(item plan.Item) bool { return item.Expr == column })
		if i < 0 {
			i, items = len(items), append(items, plan.Keep(column)...)
		}
		return items[i].Column
	}
	r.keys, r.identity = slices.Clone(r.keys), slices.Clone(r.identity)
	for i, key := range r.keys {
		r.keys[i].Column = carry(key.Column)
	}
	for i, column := range r.identity {
		r.identity[i] = carry(column)
	}
	return r.at(&plan.Project{Unary: plan.Over(r.node, origin.Span()), Items: items})
}

// sort moves no row. It puts keys before the earlier ones, which keep ties as a stable sort does.
func (r rows) sort(n *plan.Sort) rows {
	r.keys, r.sortedAt, r.counted = plan.Then(n.Keys, r.keys), n.Span(), false
	for enough := range len(r.keys) + 1 {
		if r.isIdentifiedBy(keyColumns(r.keys[:enough])) {
			r.keys, r.unordered = r.keys[:enough], nil
			break
		}
	}
	return r
}

// rowNumber adds a column that counts from 1, in order, the rows that agree in the partition.
func (r rows) rowNumber(origin plan.Node, name string, partition ...plan.Expr) (rows, *plan.Column) {
	item := plan.Define(name, measure("row_number"))
	window := plan.Window{Unary: plan.Over(r.node, origin.Span()), Measures: plan.Items{item}, Keys: partition, Frame: &function.Frame{}}
	return r.at(&Window{Window: window, Along: r.keys}), item.Column
}

// ordinal gives one column that rises along the order. Unless something reads it, it is pruned later.
func (r rows) ordinal(origin plan.Node) (rows, *plan.Column) {
	if r.counted {
		return r, r.keys[0].Column
	}
	return r.rowNumber(origin, "_row_")
}
