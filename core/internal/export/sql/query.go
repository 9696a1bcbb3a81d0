package sql

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ppl-playground/core/internal/export/term"
	"ppl-playground/core/internal/plan"
)

// newline stands for a line break of ours until the end, so that indenting leaves those in users' text alone.
// No valid UTF-8 holds this byte.
const newline = "\xff"

const lineWidth = 100

// stage is the latest clause that a SELECT has. An earlier one cannot be added without changing its meaning.
type stage uint8

const (
	plain stage = iota
	windowed
	grouped
	limited
)

// query is a SELECT in the making. Its list of columns stays open until it is rendered.
type query struct {
	table   string // the name in from, unless that is a join
	from    string
	values  map[*plan.Column]value
	where   []string
	groupBy []string
	orderBy []plan.SortKey
	limit   string
	stage   stage
	// labelsAll writes AS even after a field that has its label already.
	labelsAll bool
}

// value is how a SELECT spells a column.
type value struct {
	sql     string
	isField bool   // of a table in FROM, and not computed here
	field   string // its name there
}

func (q query) clone() *query {
	q.values, q.where = maps.Clone(q.values), slices.Clip(q.where)
	return &q
}

func (q *query) computes(column *plan.Column) bool { return !q.values[column].isField }

func (q *query) isSortedBy(keys []plan.SortKey) bool {
	return slices.EqualFunc(q.orderBy, keys, func(a, b plan.SortKey) bool {
		return a.Descending == b.Descending && q.values[a.Column] == q.values[b.Column]
	})
}

func (w *writer) printer(q *query) term.Printer {
	return term.Printer{Lowering: w.Lowering, Column: func(column *plan.Column) string { return q.values[column].sql }}
}

// read starts a SELECT on a table or step.
func (w *writer) read(table string, columns []*plan.Column, fields []string) *query {
	q := &query{table: table, from: w.Name(table), values: map[*plan.Column]value{}}
	for i, column := range columns {
		sql := w.Name(fields[i])
		if w.looksVariable(fields[i]) {
			sql = q.from + "." + sql
		}
		q.values[column] = value{sql, true, fields[i]}
	}
	return q
}

// looksVariable reports whether a name alone, even in quotes, would be taken for a variable.
func (w *writer) looksVariable(name string) bool {
	return w.Target == term.DataFusion && strings.HasPrefix(name, "@")
}

// step adds to the WITH clause, and starts a SELECT on that.
func (w *writer) step(name string, columns []*plan.Column, labels []string, body string) *query {
	name = w.taken.claim(name)
	w.steps = append(w.steps, name+" AS ("+strings.ReplaceAll(newline+body, newline, newline+"  ")+"\n)")
	return w.read(name, columns, labels)
}

// source returns a SELECT with no clause but FROM that has some columns of q, which becomes a step if need be.
func (w *writer) source(q *query, columns []*plan.Column) *query {
	name := [...]string{plain: "computed", windowed: "windowed", grouped: "grouped", limited: "limited"}[q.stage]
	switch {
	case q.stage > plain:
	case q.table == "":
		name = "joined"
	case len(q.where) > 0:
		name = "filtered"
	case !slices.ContainsFunc(columns, q.computes):
		return q
	}
	labels := names{}.claimAll(columns)
	return w.step(name, columns, labels, w.render(q, columns, labels))
}

// render writes a SELECT of the columns, under labels.
func (w *writer) render(q *query, columns []*plan.Column, labels []string) string {
	keys := w.sortNames(q, columns, labels)
	if keys == nil {
		return w.render(w.sortApart(q, columns), columns, labels)
	}
	items := make([]string, len(columns))
	for i, column := range columns {
		v := q.values[column]
		if items[i] = v.sql; !v.isField || v.field != labels[i] || q.labelsAll {
			items[i] += " AS " + w.Name(labels[i])
		}
	}
	if len(items) == 0 {
		items = []string{"1 AS one"}
	}
	sql := "SELECT" + wrapped(items, ",") + q.clauses()
	if len(q.orderBy) > 0 {
		p := term.Printer{Lowering: w.Lowering, Column: func(column *plan.Column) string { return keys[column] }}
		sql += newline + "ORDER BY " + p.Keys(term.Keys(q.orderBy))
	}
	if q.limit != "" {
		sql += newline + q.limit
	}
	return sql
}

func (q *query) clauses() string {
	sql := newline + "FROM " + q.from
	if len(q.where) > 0 {
		sql += newline + "WHERE" + wrapped(q.where, " AND")
	}
	if len(q.groupBy) > 0 {
		sql += newline + "GROUP BY" + wrapped(q.groupBy, ",")
	}
	return sql
}

// sortNames returns what ORDER BY calls each key: its label, or else a field that no label hides. If some key
// has neither, it returns nil.
func (w *writer) sortNames(q *query, columns []*plan.Column, labels []string) map[*plan.Column]string {
	keys := map[*plan.Column]string{}
	for _, key := range q.orderBy {
		v := q.values[key.Column]
		if i := slices.IndexFunc(columns, func(c *plan.Column) bool { return q.values[c] == v }); i >= 0 {
			if keys[key.Column] = w.Name(labels[i]); w.looksVariable(labels[i]) {
				keys[key.Column] = strconv.Itoa(i + 1)
			}
		} else if v.isField && len(q.groupBy) == 0 && !slices.Contains(labels, v.field) {
			keys[key.Column] = v.sql
		} else {
			return nil
		}
	}
	return keys
}

// sortApart makes a step of all but the ORDER BY and LIMIT, in which each key gets a name of its own.
func (w *writer) sortApart(q *query, columns []*plan.Column) *query {
	unsorted := q.clone()
	unsorted.orderBy, unsorted.limit, unsorted.stage = nil, "", plain
	for _, key := range q.orderBy {
		if !slices.Contains(columns, key.Column) {
			columns = append(slices.Clip(columns), key.Column)
		}
	}
	labels := names{}.claimAll(columns)
	sorted := w.step("unsorted", columns, labels, w.render(unsorted, columns, labels))
	sorted.orderBy, sorted.limit = q.orderBy, q.limit
	return sorted
}

// wrapped writes items after a keyword: on its line if they fit, and else one to a line.
func wrapped(items []string, separator string) string {
	if line := strings.Join(items, separator+" "); len(line) <= lineWidth || len(items) == 1 {
		return " " + line
	}
	return newline + "  " + strings.Join(items, separator+newline+"  ")
}

// names hands out names that differ in more than case, as Spark ignores it by default.
type names map[string]bool

func (taken names) claim(wanted string) string {
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s_%d", strings.TrimSuffix(wanted, "_"), n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func (taken names) claimAll(columns []*plan.Column) []string {
	labels := columnNames(columns)
	for i, label := range labels {
		labels[i] = taken.claim(label)
	}
	return labels
}

func columnNames(columns []*plan.Column) []string {
	labels := make([]string, len(columns))
	for i, column := range columns {
		labels[i] = column.Name
	}
	return labels
}
