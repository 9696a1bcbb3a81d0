package plan

import (
	"fmt"
	"slices"
)

// Traverse adds to each left row the array of right rows that a breadth-first search reaches from
// it: level by level, and within a level in the right's order. Starts, From and To have one type,
// or are arrays of it.
type Traverse struct {
	At
	Left, Right Node
	Starts      []Expr // over the left: the values to look for first
	From, To    Expr   // over the right: a row is found by To, and leads on to From
	BothWays    bool   // each of the two serves for both
	MaxDepth    int
	Document    []*Column // of the right: the members of each element
	WithDepth   bool      // each element has its level as a last member
	Found       *Column

	// Sources, if set, makes one search from all left rows, and gives one row. This column holds
	// the left rows, with the members Source.
	Sources *Column
	Source  []*Column
}

func (t *Traverse) Inputs() []Node                { return []Node{t.Left, t.Right} }
func (t Traverse) WithInputs(inputs ...Node) Node { t.Left, t.Right = inputs[0], inputs[1]; return &t }

func (t *Traverse) Uses() []*Column {
	return slices.Concat(ColumnsIn(t.Starts...), ColumnsIn(t.From, t.To), t.Document, t.Source)
}

func (t *Traverse) Columns() []*Column {
	if t.Sources != nil {
		return []*Column{t.Sources, t.Found}
	}
	return append(slices.Clip(t.Left.Columns()), t.Found)
}

func (t *Traverse) Order() Order {
	if t.Sources != nil {
		return Order{Rest: InputOrder}
	}
	return t.Left.Order()
}

func (t *Traverse) Describe() (op, detail string) {
	edge := "-->"
	if t.BothWays {
		edge = "<->"
	}

	return "Traverse", fmt.Sprintf("%s from %s along %s %s %s to depth %d", t.Found, list(t.Starts), t.From, edge, t.To, t.MaxDepth)
}
