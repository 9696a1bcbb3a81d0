package plan

import (
	"fmt"
	"slices"

	"ppl-playground/core/internal/diag"
)

// JoinKind says what a Join makes of each left row and the right rows that match it.
type JoinKind string

// The kinds of join.
const (
	InnerJoin  JoinKind = "inner"  // each matching pair
	LeftJoin   JoinKind = "left"   // those, and each left row without a match
	RightJoin  JoinKind = "right"  // those, and each right row without a match
	FullJoin   JoinKind = "full"   // those, and the rows of either side without a match
	SemiJoin   JoinKind = "semi"   // each left row that has a match
	AntiJoin   JoinKind = "anti"   // each left row that has none
	MarkJoin   JoinKind = "mark"   // each left row, and whether it has a match
	SingleJoin JoinKind = "single" // a left join in which a second match is an error
)

// KeepsLeft reports whether left rows come out without a match.
func (k JoinKind) KeepsLeft() bool { return k != InnerJoin && k != RightJoin && k != SemiJoin }

// KeepsRight reports whether right rows come out without a match.
func (k JoinKind) KeepsRight() bool { return k == RightJoin || k == FullJoin }

// Join matches the pairs of rows for which all conditions are true. The sides have no column in
// common. Rows come in the left's order, the matches of each in the right's order, and right rows
// without a match last.
type Join struct {
	At
	Kind        JoinKind
	Left, Right Node
	Conditions  []Expr
	// Factored is set once the optimizer has drawn what follows from each `or` among the conditions.
	Factored bool

	// Of a MarkJoin, which is SQL's EXISTS or, with In, its IN:
	Mark    *Column
	In      []Expr // further conditions, each `left value = right column`
	Unknown []Expr // without a match, the mark is null if a pair meets Conditions and one of these
}

func (j *Join) Inputs() []Node                { return []Node{j.Left, j.Right} }
func (j Join) WithInputs(inputs ...Node) Node { j.Left, j.Right = inputs[0], inputs[1]; return &j }
func (j *Join) Uses() []*Column               { return ColumnsIn(slices.Concat(j.Conditions, j.In)...) }

// Columns copies those of a chain of joins only once.
func (j *Join) Columns() []*Column {
	columns := j.Left.Columns()
	if !Is[*Join](j.Left) {
		columns = slices.Clip(columns)
	}
	if added := j.Added(); len(added) > 0 {
		return append(columns, added...)
	}
	return slices.Clip(columns)
}

// Added lists the columns that follow the left's.
func (j *Join) Added() []*Column {
	switch j.Kind {
	case SemiJoin, AntiJoin:
		return nil
	case MarkJoin:
		return []*Column{j.Mark}
	default:
		return j.Right.Columns()
	}
}

func (j *Join) Order() Order {
	switch j.Kind {
	case InnerJoin, LeftJoin:
		return Order{j.Left.Order().Keys, LeftThenRight}
	case RightJoin, FullJoin:
		return Order{Rest: UnmatchedLast}
	default:
		return j.Left.Order()
	}
}

func (j *Join) Describe() (op, detail string) {
	detail = string(j.Kind)
	switch {
	case j.Kind == InnerJoin && len(j.Conditions) == 0:
		detail = "cross"
	case j.Kind == MarkJoin:
		detail += " " + j.Mark.String() + clause(" if ", conjunction(j.In))
	}
	return "Join", detail + clause(" on ", conjunction(j.Conditions))
}

// Matching is a join's conditions in the order of evaluation: those on one side's rows, the keys
// on the rows that are left, and the rest on the pairs with equal keys.
type Matching struct {
	Left, Right []Expr
	Keys        []Key
	Rest        []Expr
}

// Key is a condition that equates a value of each side.
type Key struct{ Condition, Left, Right Expr }

// Matching sorts conditions. One that may fail does not overtake a test of pairs, which may be its guard.
func (j *Join) Matching(conditions []Expr) (m Matching) {
	readsLeft, readsRight := Reads(j.Left), Reads(j.Right)
	for _, condition := range conditions {
		var a, b Expr
		if call, ok := condition.(*Call); ok && call.Name == "=" {
			a, b = call.Args[0], call.Args[1]
			if readsRight(a) {
				a, b = b, a
			}
		}
		switch {
		case IsVolatile(condition), MayFail(condition) && len(m.Keys)+len(m.Rest) > 0:
			m.Rest = append(m.Rest, condition)
		case !readsRight(condition):
			m.Left = append(m.Left, condition)
		case !readsLeft(condition):
			m.Right = append(m.Right, condition)
		case a != nil && !readsRight(a) && !readsLeft(b):
			m.Keys = append(m.Keys, Key{condition, a, b})
		default:
			m.Rest = append(m.Rest, condition)
		}
	}
	return m
}

// Reads returns the test of whether an expression reads any of a node's columns.
func Reads(n Node) func(Expr) bool {
	positions := Positions(n.Columns())
	return func(e Expr) bool { return readsAny(e, positions.Has) }
}

// Lateral is a mark or single join whose right side is a correlated subquery, run anew for each left row.
type Lateral struct {
	Join
	Params Items // the Outer columns that the right side reads, each defined as a column of the left
}

func (l Lateral) WithInputs(inputs ...Node) Node { l.Left, l.Right = inputs[0], inputs[1]; return &l }
func (l *Lateral) Uses() []*Column               { return append(l.Join.Uses(), ColumnsIn(l.Params.Exprs()...)...) }

func (l *Lateral) Describe() (op, detail string) {
	op, detail = l.Join.Describe()
	return op, detail + " for each " + list(l.Params.Exprs())
}

// IsCorrelated reports whether an expression reads a row of an enclosing query.
func IsCorrelated(e Expr) bool {
	return readsAny(e, func(c *Column) bool { return c.Outer })
}

// Watch passes its input on, and reports a finding if that has more than Rows rows.
type Watch struct {
	Unary
	Rows    int
	Finding diag.Finding
}

func (w Watch) WithInputs(inputs ...Node) Node { w.Input = inputs[0]; return &w }
func (w *Watch) Describe() (op, detail string) {
	return "Watch", fmt.Sprintf("for more than %d rows", w.Rows)
}
