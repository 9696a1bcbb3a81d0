// Package term restates PPL's expressions in the operators and functions of another engine, so that
// they keep their meaning there. What would not keep it is refused.
package term

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Target is a language that plans are exported to.
type Target string

// The targets. Substrait plans use DataFusion's functions where the standard has none.
const (
	Spark      Target = "Spark SQL"
	DataFusion Target = "DataFusion SQL"
	Substrait  Target = "Substrait"
)

// Kind is the form of a term.
type Kind uint8

// The kinds.
const (
	Column    Kind = iota
	Literal        // of an interval, Value counts the type's unit
	Member         // Name, of the struct Args[0]
	Operator       // Name is as SQL spells it
	Function       // Name is the target's
	Aggregate      // in a window, too
	Cast           // of Args[0], which fails where the value does not fit
	Case           // conditions and values in turn, and perhaps a last value
)

// Term is an expression of the target. It never changes, and may be part of several others.
type Term struct {
	Kind     Kind
	Type     *types.Type
	Name     string
	Args     []*Term
	Column   *plan.Column
	Value    any
	Distinct bool  // of an aggregate
	Order    []Key // in which an aggregate takes its values

	size int // as written out, beyond itself
}

// Key sorts by a term. Null is less than any value.
type Key struct {
	Term       *Term
	Descending bool
}

// Of refers to a column.
func Of(column *plan.Column) *Term { return &Term{Kind: Column, Type: column.T, Column: column} }

// Keys restates sort keys.
func Keys(keys []plan.SortKey) []Key {
	terms := make([]Key, len(keys))
	for i, key := range keys {
		terms[i] = Key{Of(key.Column), key.Descending}
	}
	return terms
}

// Count is COUNT(*).
func Count() *Term { return aggregate("count", types.BigInt) }

// All is true where each of the conditions is, and so everywhere if there are none.
func All(conditions ...*Term) *Term {
	if len(conditions) == 0 {
		return literal(types.Boolean, true)
	}
	return chain("AND", conditions...)
}

func (t *Term) occurrences(of *Term) (count int) {
	if t == of {
		return 1
	}
	for _, arg := range t.Args {
		count += arg.occurrences(of)
	}
	return count
}

func compose(kind Kind, name string, t *types.Type, args ...*Term) *Term {
	composed := &Term{Kind: kind, Name: name, Type: t, Args: args}
	for _, arg := range args {
		composed.size += arg.size + 1
	}
	return composed
}

func literal(t *types.Type, value any) *Term { return &Term{Kind: Literal, Type: t, Value: value} }
func integer(n int64) *Term                  { return literal(types.BigInt, n) }
func double(x float64) *Term                 { return literal(types.Double, x) }
func text(s string) *Term                    { return literal(types.String, s) }

func fn(name string, t *types.Type, args ...*Term) *Term { return compose(Function, name, t, args...) }

func aggregate(name string, t *types.Type, args ...*Term) *Term {
	return compose(Aggregate, name, t, args...)
}

// op applies an operator whose result has the type of its first operand.
func op(a *Term, operator string, b *Term) *Term { return compose(Operator, operator, a.Type, a, b) }

// is applies an operator whose result is a boolean.
func is(a *Term, operator string, rest ...*Term) *Term {
	return compose(Operator, operator, types.Boolean, slices.Concat([]*Term{a}, rest)...)
}

func chain(operator string, operands ...*Term) *Term {
	result := operands[0]
	for _, operand := range operands[1:] {
		result = op(result, operator, operand)
	}
	return result
}

func when(branches ...*Term) *Term { return compose(Case, "", branches[1].Type, branches...) }

// as gives a term a type, unless it has it.
func as(t *Term, to *types.Type) *Term {
	if t.Type.Equal(to) {
		return t
	} else if n, whole := t.Value.(int64); whole && to.IsInteger() && to.Holds(n) {
		return literal(to, n)
	}
	return compose(Cast, "", to, t)
}
