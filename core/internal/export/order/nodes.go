package order

import (
	"slices"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Window is a window that states the order along which its frame runs.
type Window struct {
	plan.Window
	Along []plan.SortKey
	// ByValue measures the frame in the values of the one key of Along, and not in rows.
	ByValue bool
}

func (w Window) WithInputs(inputs ...plan.Node) plan.Node { w.Input = inputs[0]; return &w }
func (w *Window) Uses() []*plan.Column                    { return append(w.Window.Uses(), keyColumns(w.Along)...) }

func (w *Window) Prune(needed func(*plan.Column) bool) plan.Node {
	pruned := w.Window.Prune(needed)
	if pruned == &w.Window {
		return w
	} else if narrower, ok := pruned.(*plan.Window); ok {
		return &Window{*narrower, w.Along, w.ByValue}
	}
	return pruned
}

// Unbounded is the bound of a frame that starts with its group.
const Unbounded = -1

// Bounds returns how far before the current row a running frame starts and ends.
func (w *Window) Bounds() (from, to int) {
	if w.Frame.ExcludeCurrent {
		to = 1
	}
	if w.Frame.Size == 0 {
		return Unbounded, to
	}
	return to + w.Frame.Size - 1, to
}

// Fetch sorts its input and keeps a range of the rows. Only at the root, where it has no range,
// does anything rely on the order of its output.
type Fetch struct {
	plan.Unary
	Keys  []plan.SortKey
	Range *plan.Range
}

func (f Fetch) WithInputs(inputs ...plan.Node) plan.Node { f.Input = inputs[0]; return &f }
func (f *Fetch) Uses() []*plan.Column                    { return keyColumns(f.Keys) }
func (f *Fetch) Describe() (op, detail string)           { return "Fetch", "" }

func keyColumns(keys []plan.SortKey) []*plan.Column {
	columns := make([]*plan.Column, len(keys))
	for i, key := range keys {
		columns[i] = key.Column
	}
	return columns
}

// call makes a call that is only ever exported, never run.
func call(name string, t *types.Type, args ...plan.Expr) *plan.Call {
	return &plan.Call{Name: name, Function: function.Scalar(name), Args: args, Impl: &function.Impl{Type: t, Infallible: true}}
}

func measure(name string, args ...plan.Expr) *plan.Call {
	return &plan.Call{Name: name, Function: function.Aggregate(name), Args: args, Impl: &function.Impl{Type: types.BigInt}}
}

func test(name string, args ...plan.Expr) plan.Expr { return call(name, types.Boolean, args...) }

func number(n int64) plan.Expr { return &plan.Literal{T: types.BigInt, Value: n} }

func filter(input, origin plan.Node, conditions ...plan.Expr) plan.Node {
	return &plan.Filter{Unary: plan.Over(input, origin.Span()), Conditions: conditions}
}

func extend(input, origin plan.Node, items ...plan.Item) plan.Node {
	return &plan.Project{Unary: plan.Over(input, origin.Span()), Items: slices.Concat(plan.Keep(input.Columns()...), items)}
}
