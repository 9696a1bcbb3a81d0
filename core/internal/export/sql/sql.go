// Package sql writes a plan whose order is explicit as one SQL query.
//
// Each node joins the SELECT of its input where SQL's order of clauses allows. Where it does not,
// and where a node has two consumers, that SELECT becomes a named step in the WITH clause.
package sql

import (
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/export/order"
	"ppl-playground/core/internal/export/term"
	"ppl-playground/core/internal/plan"
)

// Write returns the query, after a comment on the tables that it reads.
func Write(p *plan.Plan, ppl string, target term.Target) (string, error) {
	w := &writer{Lowering: &term.Lowering{Target: target, Query: ppl}, written: map[plan.Node]*query{}, taken: names{}}
	nodes, shared := plan.Walk(p.Root)
	for _, n := range nodes {
		if scan, ok := n.(*plan.Scan); ok {
			w.taken.claim(scan.Table.Name)
		}
	}
	header := w.Tables(p.Root)
	for _, n := range slices.Backward(nodes) {
		if !n.Span().IsZero() {
			w.At = n.Span()
		}
		if w.written[n] = w.node(n); shared[n] {
			w.written[n] = w.source(w.written[n], n.Columns())
		}
	}
	labels := make([]string, len(p.Fields))
	for i, field := range p.Fields {
		labels[i] = field.Name
	}
	body := w.render(w.written[p.Root], p.Fields, labels)
	if len(w.steps) > 0 {
		body = "WITH " + strings.Join(w.steps, ",\n") + "\n" + body
	}
	return header + strings.ReplaceAll(body, newline, "\n") + "\n", w.Err
}

type writer struct {
	*term.Lowering
	written map[plan.Node]*query
	steps   []string
	taken   names // by tables and steps
}

func (w *writer) node(node plan.Node) *query {
	switch n := node.(type) {
	case *plan.Scan:
		return w.read(n.Table.Name, n.Output, columnNames(n.Output))
	case *plan.Filter:
		q := w.open(n, n.Uses(), plain)
		for _, condition := range w.Terms(n.Conditions...) {
			q.where = append(q.where, w.printer(q).Conjunct(condition))
		}
		return q
	case *plan.Project:
		return w.project(n)
	case *plan.Aggregate:
		return w.aggregate(n)
	case *order.Window:
		return w.window(n)
	case *order.Fetch:
		return w.fetch(n)
	case *plan.Union:
		return w.union(n)
	case *plan.Join:
		return w.join(n)
	}
	panic(fmt.Sprintf("%T is left after ordering", node))
}

// open returns the SELECT that a node adds a clause to: its input's, unless that is past the
// latest stage that the clause can follow, or itself computes a column that the node reads.
func (w *writer) open(n plan.Node, reads []*plan.Column, latest stage) *query {
	input := n.Inputs()[0]
	q := w.written[input]
	if q.stage > latest || slices.ContainsFunc(reads, q.computes) {
		q = w.source(q, input.Columns())
	}
	return q.clone()
}

func (w *writer) project(n *plan.Project) *query {
	var calculations []plan.Expr
	for _, item := range n.Items {
		if _, passes := item.Expr.(*plan.Column); !passes {
			calculations = append(calculations, item.Expr)
		}
	}
	latest := limited // before a LIMIT, a calculation could fail on a row that is then left out
	if slices.ContainsFunc(calculations, plan.MayFail) {
		latest = grouped
	}
	q := w.open(n, plan.ColumnsIn(calculations...), latest)
	for _, item := range n.Items {
		if column, passes := item.Expr.(*plan.Column); passes {
			q.values[item.Column] = q.values[column]
		} else {
			q.values[item.Column] = value{sql: w.printer(q).Print(w.Term(item.Expr))}
		}
	}
	return q
}

func (w *writer) aggregate(n *plan.Aggregate) *query {
	w.CheckKeys(n.Keys.Exprs()...)
	q := w.open(n, n.Uses(), plain)
	q.stage = grouped
	p := w.printer(q)
	for _, key := range n.Keys {
		column, passes := key.Expr.(*plan.Column)
		if q.values[key.Column] = q.values[column]; !passes {
			q.values[key.Column] = value{sql: p.Print(w.Term(key.Expr))}
		}
		if _, constant := key.Expr.(*plan.Literal); constant { // a bare number would stand for a position
			q.groupBy = append(q.groupBy, "COALESCE("+q.values[key.Column].sql+", NULL)")
		} else {
			q.groupBy = append(q.groupBy, q.values[key.Column].sql)
		}
	}
	for _, measure := range n.Measures {
		q.values[measure.Column] = value{sql: p.Print(w.Measure(measure.Expr, false))}
	}
	if len(n.Columns()) == 0 { // only an aggregate in the SELECT makes it give one row
		return w.step("grouped", nil, nil, "SELECT COUNT(*) AS n"+q.clauses())
	}
	return q
}

func (w *writer) window(n *order.Window) *query {
	w.CheckKeys(n.Keys...)
	w.CheckOrder(n.Along)
	q := w.open(n, n.Uses(), windowed)
	q.stage = windowed
	for _, measure := range n.Measures {
		q.values[measure.Column] = value{sql: w.printer(q).Window(n).Print(w.Measure(measure.Expr, true))}
	}
	return q
}

func (w *writer) fetch(n *order.Fetch) *query {
	w.CheckOrder(n.Keys)
	q := w.written[n.Input]
	if n.Range == nil && q.isSortedBy(n.Keys) {
		return q
	}
	q = w.open(n, nil, grouped)
	q.orderBy = n.Keys
	if r := n.Range; r != nil {
		if q.stage, q.limit = limited, fmt.Sprintf("LIMIT %d", r.Count); r.Offset > 0 {
			q.limit += fmt.Sprintf(" OFFSET %d", r.Offset)
		}
	}
	return q
}

func (w *writer) union(n *plan.Union) *query {
	labels := names{}.claimAll(n.Output)
	branches := make([]string, len(n.Branches))
	for i, branch := range n.Branches {
		q := w.written[branch]
		if q.stage == limited {
			q = w.source(q, branch.Columns())
		}
		if i == 0 && w.Target == term.DataFusion && slices.ContainsFunc(n.Branches, func(b plan.Node) bool { return w.written[b].from != q.from }) {
			q = q.clone()
			q.labelsAll = true // or the union's columns keep this table's name, and are lost when the branch proves empty
		}
		branches[i] = w.render(q, n.Sources[i], labels)
	}
	return w.step("combined", n.Output, labels, strings.Join(branches, newline+"UNION ALL"+newline))
}

var joinWords = map[plan.JoinKind]string{
	plan.InnerJoin: "JOIN", plan.LeftJoin: "LEFT JOIN", plan.RightJoin: "RIGHT JOIN", plan.FullJoin: "FULL JOIN",
	plan.SemiJoin: "LEFT SEMI JOIN", plan.AntiJoin: "LEFT ANTI JOIN",
}

func (w *writer) join(n *plan.Join) *query {
	q := &query{values: map[*plan.Column]value{}}
	aliases := names{}
	var tables []string
	for _, input := range n.Inputs() {
		side := w.source(w.written[input], input.Columns())
		alias, table := w.Name(aliases.claim(side.table)), side.from
		if alias != table {
			table += " AS " + alias
		}
		tables = append(tables, table)
		for _, column := range input.Columns() {
			v := side.values[column]
			q.values[column] = value{sql: alias + "." + w.Name(v.field), field: v.field, isField: true}
		}
	}
	q.from = tables[0] + newline + joinWords[n.Kind] + " " + tables[1] + " ON " + w.printer(q).Print(term.All(w.Terms(n.Conditions...)...))
	return q
}
