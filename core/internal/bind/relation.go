package bind

import (
	"ppl-playground/core/internal/bind/option"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

// relation is a pipeline as far as it is bound: its rows, and the scope that names their columns.
// A command gets a copy, and builds on it with the methods here. They replace its slices and never
// write to them, so no other copy changes.
type relation struct {
	*binder
	scope.Scope
	// node has the columns of Fields and summary, and perhaps helper columns, which the next show drops.
	node    plan.Node
	summary *plan.Column // marks the rows that hold totals; nil if none can
	origin  *relation    // the pipeline's source, before any filter
	stage   *Stage       // that gave these rows

	// Of the command being bound:
	command ast.Command
	options option.Values
	tested  *Filter
}

func (r *relation) result() *plan.Plan {
	return &plan.Plan{Root: r.node, Fields: r.Fields.VisibleColumns(), Summary: r.summary}
}

// over starts a node of the current command on the rows so far.
func (r *relation) over() plan.Unary { return plan.Over(r.node, r.Span) }

// start makes a node's rows and columns the relation's: new rows, such as a table's or an aggregate's.
func (r *relation) start(node plan.Node) {
	r.node, r.Fields = node, scope.FieldsOf(node.Columns()...)
	r.summary = nil
}

// show makes these the fields, and drops every other column. computed defines those that are new.
func (r *relation) show(fields scope.Fields, computed ...plan.Item) {
	r.project(fields, plan.Items(computed).Definitions())
}

// bytesPerItem is about what one column of a projection takes, from binding to execution.
const bytesPerItem = 200

func (r *relation) project(fields scope.Fields, definitions map[*plan.Column]plan.Expr) {
	r.Env.Hold(bytesPerItem * len(fields))
	items := plan.Keep(fields.Columns()...)
	for i, item := range items {
		if e := definitions[item.Column]; e != nil {
			items[i].Expr = e
		}
	}
	if r.summary != nil {
		items = append(items, plan.Keep(r.summary)...)
	}
	r.node, r.Fields = &plan.Project{Unary: r.over(), Items: items}, fields
}

// set adds or replaces fields. All items read the fields as they were.
func (r *relation) set(items ...plan.Item) {
	r.show(r.Fields.With(plan.Items(items).Columns()...), items...)
}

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
	wanted := len(r.Fields)
	if r.summary != nil {
		wanted++
	}
	if len(r.node.Columns()) > wanted {
		r.show(r.Fields)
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

// window adds a helper column for each measure, over a frame or else over each whole group.
func (r *relation) window(frame *function.Frame, keys []plan.Expr, measures ...plan.Item) []*plan.Column {
	r.node = &plan.Window{Unary: r.over(), Measures: measures, Keys: keys, Frame: frame}
	return plan.Items(measures).Columns()
}

// rowNumber adds a helper column that counts from 1 along the rows with equal keys.
func (r *relation) rowNumber(name string, keys ...plan.Expr) *plan.Column {
	return r.window(&function.Frame{}, keys, plan.Define(name, r.MustAggregate("row_number")))[0]
}

// unnest repeats each row for each element of an array, and returns the column of the elements.
func (r *relation) unnest(name string, array plan.Expr, how plan.Expand) *plan.Column {
	how.Array, how.Element = r.helper(name, array), &plan.Column{Name: name, T: array.Type().Elem}
	how.Unary = r.over()
	r.node = &how
	return how.Element
}

// aggregate replaces the rows by one for each group, leaving out the groups where a required key is null.
func (r *relation) aggregate(measures, keys, required plan.Items) {
	measures, keys = r.CountAllElements(measures, keys, func(array plan.Expr) *plan.Column {
		return r.unnest("element", array, plan.Expand{KeepEmpty: true})
	})
	r.start(&plan.Aggregate{Unary: r.over(), Measures: measures, Keys: keys})
	if len(required) > 0 {
		r.filter(r.NoneNull(plan.Exprs(required.Columns())))
	}
}
