package plan

import (
	"slices"
	"strconv"
)

// Expand repeats each row for each element of an array, in order, and adds the element as a column.
type Expand struct {
	Unary
	Array, Element *Column
	Limit          int  // of elements taken from each array; 0 for all
	KeepEmpty      bool // a row without elements stays, with a null one
}

func (e Expand) WithInputs(inputs ...Node) Node { e.Input = inputs[0]; return &e }
func (e *Expand) Columns() []*Column            { return append(slices.Clip(e.Input.Columns()), e.Element) }
func (e *Expand) Uses() []*Column               { return []*Column{e.Array} }

func (e *Expand) Describe() (op, detail string) {
	detail = e.Element.String() + " = each of " + e.Array.String()
	if e.Limit > 0 {
		detail += ", at most " + strconv.Itoa(e.Limit)
	}
	if e.KeepEmpty {
		detail += ", or null"
	}
	return "Expand", detail
}
