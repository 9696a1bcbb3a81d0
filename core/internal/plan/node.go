// Package plan is a query as relational operators over typed expressions.
//
// A plan is a DAG: a node with two consumers is evaluated once. Nodes never change, so a rewrite
// makes new ones, and walks memoize by node.
package plan

import (
	"slices"
	"unsafe"

	"ppl-playground/core/internal/diag"
)

// Plan is a whole query.
type Plan struct {
	Root   Node
	Fields []*Column // of the result, in order
	// Summary is true in the rows that hold totals. It is nil when there can be none.
	Summary *Column
}

// Outputs returns the columns that the root must deliver.
func (p *Plan) Outputs() []*Column {
	if p.Summary == nil {
		return p.Fields
	}
	return append(slices.Clip(p.Fields), p.Summary)
}

// Node is a relational operator.
type Node interface {
	// Span is the command that the node comes from.
	Span() diag.Span
	// Inputs lists the nodes that this one reads. The caller must not change the slice.
	Inputs() []Node
	// WithInputs returns a copy that reads other inputs, which have the columns that it uses.
	WithInputs(inputs ...Node) Node
	// Columns lists the output, with no column twice. The caller must not change the slice.
	Columns() []*Column
	// Uses lists the columns that the node reads, as opposed to passing them on unseen.
	Uses() []*Column
	// Order is the row order that the node promises.
	Order() Order
	Describe() (op, detail string)
}

// Pruner is a node that can leave out outputs that nobody needs.
type Pruner interface {
	// Prune returns the node itself if it has nothing to leave out.
	Prune(needed func(*Column) bool) Node
}

// At gives a node its span.
type At diag.Span

// Span returns the command that the node comes from.
func (a At) Span() diag.Span { return diag.Span(a) }

// Unary is part of each node with one input. By default that node keeps the input's columns and order.
type Unary struct {
	At
	Input Node
}

// Over starts a node that reads input, for the command at span.
func Over(input Node, span diag.Span) Unary { return Unary{At(span), input} }

func (u *Unary) Inputs() []Node     { return unsafe.Slice(&u.Input, 1) } // walks ask too often to allocate
func (u *Unary) Columns() []*Column { return u.Input.Columns() }
func (u *Unary) Order() Order       { return u.Input.Order() }
func (u *Unary) Uses() []*Column    { return nil }

// Is reports whether a node is of a type.
func Is[N Node](node Node) bool {
	_, ok := node.(N)
	return ok
}

// Shared holds the nodes that have several consumers.
type Shared map[Node]bool

// Walk returns each node once, before all of its inputs.
func Walk(root Node) (nodes []Node, shared Shared) {
	w := walk{nodes: make([]Node, 0, 16)}
	w.visit(root)
	slices.Reverse(w.nodes)
	return w.nodes, w.shared
}

type walk struct {
	seen    Index[Node]
	nodes   []Node
	shared  Shared
	descent Descent
}

func (w *walk) visit(n Node) {
	w.descent.Step()
	for _, input := range n.Inputs() {
		switch {
		case w.seen.Add(input):
			w.visit(input)
		case w.shared == nil:
			w.shared = Shared{input: true}
		default:
			w.shared[input] = true
		}
	}
	w.nodes = append(w.nodes, n)
}

// Item defines an output column. One that is its own Expr passes through.
type Item struct {
	Column *Column
	Expr   Expr
}

// Define makes a new column that holds e.
func Define(name string, e Expr) Item { return Item{&Column{Name: name, T: e.Type()}, e} }

// Keep passes columns through.
func Keep(columns ...*Column) []Item {
	items := make([]Item, len(columns))
	for i, column := range columns {
		items[i] = Item{column, column}
	}
	return items
}

func (i Item) String() string {
	if text := i.Expr.String(); i.Expr != i.Column && text != i.Column.Name && text != i.Column.String() {
		return i.Column.String() + " = " + text
	}
	return i.Expr.String()
}

// Items is the definitions of several columns.
type Items []Item

// Columns returns the defined columns.
func (items Items) Columns() []*Column {
	columns := make([]*Column, len(items))
	for i, item := range items {
		columns[i] = item.Column
	}
	return columns
}

// Exprs returns the definitions.
func (items Items) Exprs() []Expr {
	exprs := make([]Expr, len(items))
	for i, item := range items {
		exprs[i] = item.Expr
	}
	return exprs
}

// Definitions maps each column to its definition.
func (items Items) Definitions() map[*Column]Expr {
	definitions := make(map[*Column]Expr, len(items))
	for _, item := range items {
		definitions[item.Column] = item.Expr
	}
	return definitions
}

// DefinitionOf returns nil for anything but one of the columns. For a single one it is cheaper than Definitions.
func (items Items) DefinitionOf(e Expr) Expr {
	column, _ := e.(*Column)
	for i := range items {
		if items[i].Column == column {
			return items[i].Expr
		}
	}
	return nil
}

// Only returns the items whose columns pass a test.
func (items Items) Only(test func(*Column) bool) Items {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !test(item.Column) })
}

func (items Items) String() string { return list(items.Only(isShown)) }

func isShown(c *Column) bool { return !c.Mark }

func shown(columns []*Column) string { return Items(Keep(columns...)).String() }

// only returns the values at the positions whose columns pass a test.
func only[T any](values []T, columns []*Column, test func(*Column) bool) []T {
	var kept []T
	for i, column := range columns {
		if test(column) {
			kept = append(kept, values[i])
		}
	}
	return kept
}
