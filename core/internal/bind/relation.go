package bind

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// relation is a pipeline as far as it is bound. A command changes it in place. Its slices are
// replaced, never written to, so a copy of it is a snapshot.
type relation struct {
	*binder
	// node has the columns of fields and summary, and perhaps helper columns, which the next show drops.
	node    plan.Node
	fields  []field
	summary *plan.Column // marks the rows that hold totals; nil if none can
	sorted  bool         // a sort reaches this point, as a cluster sees it
	origin  *relation    // the pipeline's source, before any filter

	// Of the command being bound:
	previous string // the name of the one before it
	span     diag.Span
	options  options
	scope    scope
	tested   *Filter
}

// field is a column that the query can name.
type field struct {
	*plan.Column
	qualifiers []string               // names of its table, as in `accounts.age`
	open       bool                   // stands for columns that only a run can settle; its name is their pattern
	hidden     bool                   // left out unless named, as `_id` is
	variants   map[string]*types.Type // its table's multi-fields, such as `name.keyword`
	prefix     string                 // what a join put before its name, as the other side has that name too
}

func fieldsOf(columns ...*plan.Column) []field {
	fields := make([]field, len(columns))
	for i, column := range columns {
		fields[i].Column = column
	}
	return fields
}

func columnsOf(fields []field) []*plan.Column {
	columns := make([]*plan.Column, len(fields))
	for i, f := range fields {
		columns[i] = f.Column
	}
	return columns
}

// visible returns the fields that a result would show.
func (r *relation) visible() []field {
	return slices.DeleteFunc(slices.Clone(r.fields), func(f field) bool { return f.hidden })
}

func (r *relation) names() []string {
	var names []string
	for _, f := range r.visible() {
		names = append(names, f.Name)
	}
	return names
}

// position returns the index of the field with just that name, or -1.
func (r *relation) position(name string) int {
	return slices.IndexFunc(r.fields, func(f field) bool { return f.Name == name && !f.hidden })
}

func (r *relation) result() *plan.Plan {
	return &plan.Plan{Root: r.node, Fields: columnsOf(r.visible()), Summary: r.summary}
}

// over starts a node of the current command on the rows so far.
func (r *relation) over() plan.Unary { return plan.Over(r.node, r.span) }

// start makes a node's rows and columns the relation's: new rows, such as a table's or an aggregate's.
func (r *relation) start(node plan.Node) {
	r.node, r.fields, r.summary, r.sorted = node, fieldsOf(node.Columns()...), nil, false
}

// show makes these the fields, and drops every other column. computed defines those that are new.
func (r *relation) show(fields []field, computed ...plan.Item) {
	items, definitions := plan.Keep(columnsOf(fields)...), plan.Items(computed).Definitions()
	for i, item := range items {
		if e := definitions[item.Column]; e != nil {
			items[i].Expr = e
		}
	}
	if r.summary != nil {
		items = append(items, plan.Keep(r.summary)...)
	}
	r.node, r.fields = &plan.Project{Unary: r.over(), Items: items}, fields
}

// with returns the fields with new columns: each in the place of the field of its name, or else last.
func (r *relation) with(columns ...*plan.Column) []field {
	updated := relation{fields: slices.Clone(r.fields)}
	for _, column := range columns {
		updated.fields = slices.DeleteFunc(updated.fields, func(f field) bool { return f.hidden && f.Name == column.Name })
		if i := updated.position(column.Name); i >= 0 {
			updated.fields[i] = field{Column: column, qualifiers: updated.fields[i].qualifiers}
		} else {
			updated.fields = append(updated.fields, field{Column: column})
		}
	}
	return updated.fields
}

// set adds or replaces fields. All items read the fields as they were.
func (r *relation) set(items ...plan.Item) { r.show(r.with(plan.Items(items).Columns()...), items...) }

// helper returns a column that holds e, and that no name refers to.
func (r *relation) helper(name string, e plan.Expr) *plan.Column {
	if column, ok := e.(*plan.Column); ok {
		return column
	}
	item := plan.Define(name, e)
	r.node = &plan.Project{Unary: r.over(), Items: append(plan.Keep(r.node.Columns()...), item)}
	return item.Column
}

// dropHelpers ends a command that added columns of its own.
func (r *relation) dropHelpers() {
	wanted := len(r.fields)
	if r.summary != nil {
		wanted++
	}
	if len(r.node.Columns()) > wanted {
		r.show(r.fields)
	}
}

// filter keeps the rows where a condition is true.
func (r *relation) filter(condition plan.Expr) {
	r.node = &plan.Filter{Unary: r.over(), Conditions: plan.Conjuncts(condition)}
}

// where is filter for a condition that the user wrote, whose verdicts a trace counts.
func (r *relation) where(condition plan.Expr) {
	r.tested = &Filter{r.node, condition}
	r.filter(condition)
}

func (r *relation) sort(keys ...plan.SortKey) {
	if len(keys) > 0 {
		r.node = &plan.Sort{Unary: r.over(), Keys: keys}
	}
}

func (r *relation) limit(count, offset int) {
	r.node = &plan.Limit{Unary: r.over(), Range: plan.Range{Count: count, Offset: offset}}
}
