package plan

import (
	"fmt"
	"slices"

	"ppl-playground/core/internal/function"
)

// Aggregate gives one row for each combination of keys or, without keys, exactly one row.
// Null is a key like any other.
type Aggregate struct {
	Unary
	Measures Items // each a *Call of an aggregation
	Keys     Items
}

func (a Aggregate) WithInputs(inputs ...Node) Node { a.Input = inputs[0]; return &a }
func (a *Aggregate) Columns() []*Column            { return append(a.Measures.Columns(), a.Keys.Columns()...) }
func (a *Aggregate) Uses() []*Column {
	return ColumnsIn(append(a.Measures.Exprs(), a.Keys.Exprs()...)...)
}
func (a *Aggregate) Order() Order { return Order{Rest: FirstAppearance} }

func (a *Aggregate) Describe() (op, detail string) {
	return "Aggregate", a.Measures.String() + clause(" by ", a.Keys.String())
}

func (a *Aggregate) Prune(needed func(*Column) bool) Node {
	return narrower(a, &Aggregate{a.Unary, a.Measures.Only(needed), a.Keys})
}

func clause(keyword, text string) string {
	if text == "" {
		return ""
	}
	return keyword + text
}

// Window adds to each row aggregations over the rows that have its keys.
type Window struct {
	Unary
	Measures Items // each a *Call of an aggregation
	Keys     []Expr
	// Frame makes the aggregations run along the input's order. Without it they cover all rows.
	Frame *function.Frame
}

func (w Window) WithInputs(inputs ...Node) Node { w.Input = inputs[0]; return &w }
func (w *Window) Uses() []*Column               { return ColumnsIn(append(w.Measures.Exprs(), w.Keys...)...) }

func (w *Window) Columns() []*Column {
	columns := w.Input.Columns()
	if _, isFresh := w.Input.(*Window); !isFresh { // a stack of windows copies its columns only once
		columns = slices.Clip(columns)
	}
	return append(columns, w.Measures.Columns()...)
}

func (w *Window) Describe() (op, detail string) {
	return "Window", w.Measures.String() + clause(" by ", list(w.Keys)) + " over " + w.rows()
}

func (w *Window) rows() string {
	switch f := w.Frame; {
	case f == nil:
		return "all rows"
	case f.Size == 0 && f.ExcludeCurrent:
		return "earlier rows"
	case f.Size == 0:
		return "rows so far"
	default:
		rows := fmt.Sprintf("the last %d rows", f.Size)
		if f.ExcludeCurrent {
			rows = fmt.Sprintf("the %d rows before", f.Size)
		}
		if f.Global && len(w.Keys) > 0 {
			rows += " of any group"
		}
		return rows
	}
}

func (w *Window) Prune(needed func(*Column) bool) Node {
	switch measures := w.Measures.Only(needed); len(measures) {
	case len(w.Measures):
		return w
	case 0:
		return &Project{w.Unary, Items(Keep(w.Input.Columns()...)).Only(needed)}
	default:
		return &Window{w.Unary, measures, w.Keys, w.Frame}
	}
}

// Dedup keeps the first Count rows with each combination of keys.
type Dedup struct {
	Unary
	Keys        []Expr
	Count       int
	Nulls       NullKeys
	Consecutive bool // the count starts anew whenever the keys change
}

// NullKeys is what Dedup does with a row in which any key is null.
type NullKeys uint8

// The choices.
const (
	DropNulls NullKeys = iota
	KeepNulls
	GroupNulls // null is a key like any other
)

func (d Dedup) WithInputs(inputs ...Node) Node { d.Input = inputs[0]; return &d }
func (d *Dedup) Uses() []*Column               { return ColumnsIn(d.Keys...) }

func (d *Dedup) Describe() (op, detail string) {
	detail = fmt.Sprintf("first %d by %s", d.Count, list(d.Keys))
	if d.Consecutive {
		detail += " in each run"
	}
	if d.Nulls == KeepNulls {
		detail += ", keeping nulls"
	}
	return "Dedup", detail
}

// Totals passes its input on while it aggregates it, and then adds one row.
type Totals struct {
	Unary
	Measures Items
	Data     Items  // the output for each row of the input
	Summary  []Expr // the same columns in the last row, over Measures
}

func (t Totals) WithInputs(inputs ...Node) Node { t.Input = inputs[0]; return &t }
func (t *Totals) Columns() []*Column            { return t.Data.Columns() }
func (t *Totals) Uses() []*Column               { return ColumnsIn(slices.Concat(t.Measures, t.Data).Exprs()...) }
func (t *Totals) Order() Order                  { return Order{Rest: SummaryLast} }
func (t *Totals) Describe() (op, detail string) { return "Totals", list(t.Measures.Exprs()) }

func (t *Totals) Prune(needed func(*Column) bool) Node {
	summary := only(t.Summary, t.Columns(), needed)
	summed := ColumnsIn(summary...)
	measures := t.Measures.Only(func(c *Column) bool { return slices.Contains(summed, c) })
	return narrower(t, &Totals{t.Unary, measures, t.Data.Only(needed), summary})
}
