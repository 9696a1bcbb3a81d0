package plan

import (
	"reflect"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Expr is a typed expression: a *Column, *Literal, *Call, *Member or *Lambda. It never changes.
type Expr interface {
	Type() *types.Type
	String() string
}

// Column is a value that one node computes and others pass on. Its address is its identity, and its
// name only a label, so a helper column cannot collide with a user's field.
type Column struct {
	Name string
	T    *types.Type
	// Mark is bookkeeping that follows rows without bearing on the answer. Plans don't show it.
	Mark bool
	// Outer is a value of an enclosing query's row. No input has it: a Lateral join supplies it.
	Outer bool
}

// Literal is a constant, boxed as by vector.Value.
type Literal struct {
	T     *types.Type
	Value any
}

// Call is a bound call. A conversion is a call named "cast", and has no Function.
type Call struct {
	Name     string
	Function *function.Function
	Args     []Expr
	Impl     *function.Impl
	Span     diag.Span
}

// Member is a field of a struct. Of an array of structs, it is the array of that field.
type Member struct {
	Of    Expr
	Name  string
	Index int
	T     *types.Type
}

// Lambda is an argument that its function evaluates, on values of its choosing for Params.
type Lambda struct {
	Params []*Column
	Body   Expr
}

func (c *Column) Type() *types.Type  { return c.T }
func (l *Literal) Type() *types.Type { return l.T }
func (c *Call) Type() *types.Type    { return c.Impl.Type }
func (m *Member) Type() *types.Type  { return m.T }
func (l *Lambda) Type() *types.Type  { return l.Body.Type() }

func (c *Column) String() string { return syntax.QuoteField(c.Name) }
func (m *Member) String() string { return m.Of.String() + "." + syntax.QuoteField(m.Name) }
func (l *Lambda) String() string { return "(" + list(l.Params) + ") -> " + l.Body.String() }

func (l *Literal) String() string {
	if l.T.Kind == types.IntervalKind {
		return "interval " + vector.Format(l.Value, types.BigInt) + " " + strings.ToLower(l.T.Unit)
	}
	switch l.Value.(type) {
	case nil, bool, int64, float64, []any, vector.Object:
		return vector.Format(l.Value, l.T)
	default:
		return "'" + strings.ReplaceAll(vector.Format(l.Value, l.T), "'", "''") + "'"
	}
}

func (c *Call) String() string {
	if c.Function == nil {
		return "cast(" + c.Args[0].String() + " as " + c.Type().String() + ")"
	}
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = arg.String()
		if inner, ok := arg.(*Call); ok && function.IsInfix(inner.Name) && (function.IsInfix(c.Name) || c.Name == "neg") {
			args[i] = "(" + args[i] + ")"
		}
	}
	return function.Spell(c.Name, args)
}

func list[T interface{ String() string }](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

// Operands returns the expressions directly within e.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Call:
		return e.Args
	case *Member:
		return []Expr{e.Of}
	case *Lambda:
		return []Expr{e.Body}
	}
	return nil
}

// Contains reports whether e, or any expression within it, passes a test.
func Contains(e Expr, test func(Expr) bool) bool {
	if test(e) {
		return true
	}
	for _, operand := range Operands(e) {
		if Contains(operand, test) {
			return true
		}
	}
	return false
}

// readsAny reports whether e reads a column that passes a test. That must be false of a lambda's parameters.
func readsAny(e Expr, test func(*Column) bool) bool {
	return Contains(e, func(part Expr) bool {
		column, ok := part.(*Column)
		return ok && test(column)
	})
}

// IsVolatile reports whether e may give another value each time, so that no rule may move or copy it.
func IsVolatile(e Expr) bool {
	return Contains(e, func(e Expr) bool {
		call, ok := e.(*Call)
		return ok && call.Function.Has(function.Volatile)
	})
}

// MayFail reports whether some row could make e raise an error.
func MayFail(e Expr) bool {
	return Contains(e, func(e Expr) bool {
		call, ok := e.(*Call)
		return ok && !call.Impl.Infallible
	})
}

// AreHarmless reports whether expressions may meet more rows or fewer without anyone's noticing.
func AreHarmless(exprs []Expr) bool {
	return !slices.ContainsFunc(exprs, IsVolatile) && !slices.ContainsFunc(exprs, MayFail)
}

// MeasureMayFail knows that of the aggregations only a sum of bigints can overflow with as many rows as fit in memory.
func MeasureMayFail(measure Expr) bool {
	call := measure.(*Call)
	return !AreHarmless(call.Args) || call.Name == "sum" && call.Args[0].Type().Kind == types.BigIntKind
}

// ColumnsIn returns the columns that the expressions read, perhaps with repeats.
func ColumnsIn(exprs ...Expr) []*Column {
	return appendColumns(make([]*Column, 0, 2*len(exprs)), exprs)
}

func appendColumns(columns []*Column, exprs []Expr) []*Column {
	for _, e := range exprs {
		switch e := e.(type) {
		case *Column:
			columns = append(columns, e)
		case *Lambda:
			columns = append(columns, slices.DeleteFunc(ColumnsIn(e.Body), func(c *Column) bool { return slices.Contains(e.Params, c) })...)
		default:
			columns = appendColumns(columns, Operands(e))
		}
	}
	return columns
}

// Replace returns e with each outermost part for which swap gives an expression replaced by that.
func Replace(e Expr, swap func(Expr) Expr) Expr {
	if swapped := swap(e); swapped != nil {
		return swapped
	}
	switch e := e.(type) {
	case *Call:
		call := *e
		call.Args = make([]Expr, len(e.Args))
		for i, arg := range e.Args {
			call.Args[i] = Replace(arg, swap)
		}
		return &call
	case *Member:
		return &Member{Replace(e.Of, swap), e.Name, e.Index, e.T}
	case *Lambda:
		return &Lambda{e.Params, Replace(e.Body, swap)}
	}
	return e
}

// Substitute returns e with columns replaced by their definitions.
func Substitute(e Expr, definitions map[*Column]Expr) Expr {
	return Replace(e, func(e Expr) Expr {
		column, _ := e.(*Column)
		return definitions[column]
	})
}

// Same reports whether two expressions are known to be the same column, member or constant.
func Same(a, b Expr) bool {
	switch a := a.(type) {
	case *Member:
		b, ok := b.(*Member)
		return ok && a.Index == b.Index && Same(a.Of, b.Of)
	case *Literal:
		b, ok := b.(*Literal)
		return ok && a.T.Equal(b.T) && reflect.DeepEqual(a.Value, b.Value)
	}
	return a == b
}

// Conjuncts splits a condition at its outermost `and`s.
func Conjuncts(condition Expr) []Expr { return splitAt("and", condition) }

// Disjuncts splits a condition at its outermost `or`s.
func Disjuncts(condition Expr) []Expr { return splitAt("or", condition) }

func splitAt(connective string, condition Expr) []Expr {
	if call, ok := condition.(*Call); ok && call.Name == connective {
		return append(splitAt(connective, call.Args[0]), splitAt(connective, call.Args[1])...)
	}
	return []Expr{condition}
}

// Exprs views columns as expressions.
func Exprs(columns []*Column) []Expr {
	exprs := make([]Expr, len(columns))
	for i, column := range columns {
		exprs[i] = column
	}
	return exprs
}
