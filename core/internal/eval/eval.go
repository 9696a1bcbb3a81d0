// Package eval evaluates typed expressions, a batch of rows at a time.
package eval

import (
	"errors"
	"fmt"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/vector"
)

// Scope compiles expressions over batches with given columns.
type Scope struct {
	// Reuse lets a program or selector overwrite its last result when it is next run.
	Reuse bool
	// Progress, if set, estimates the share of all rows that have come so far.
	Progress func() float64

	env       *queryenv.Env
	columns   []*plan.Column
	positions plan.Index[*plan.Column]
	fuse      bool // whether to hand whole subexpressions to kernels
	distinct  bool // whether to evaluate once for each distinct string
	outer     map[*plan.Column]any
}

// NewScope returns the scope of batches that hold the columns.
func NewScope(columns []*plan.Column, env *queryenv.Env) Scope {
	return Scope{env: env, columns: columns, positions: plan.Positions(columns), fuse: env.Kernels.Enabled, distinct: true}
}

// Within returns the scope with values for the columns of enclosing queries.
func (s Scope) Within(outer map[*plan.Column]any) Scope {
	s.outer = outer
	return s
}

// over returns a scope with other columns, whose results are kept.
func (s Scope) over(columns ...*plan.Column) Scope {
	s.columns, s.positions, s.Reuse = columns, plan.Positions(columns), false
	return s
}

// Position returns where a column stands in the scope's batches.
func (s Scope) Position(column *plan.Column) int {
	position := s.positions.Of(column)
	if position < 0 {
		panic(fmt.Sprintf("column %s is not in scope", column))
	}
	return position
}

// Program computes an expression. It leaves the result ungathered where it can.
type Program func(*vector.Batch) (*vector.Column, error)

// Compile returns the program of an expression.
func (s Scope) Compile(e plan.Expr) Program {
	if !plan.MayFail(e) {
		return s.compile(e)
	}
	return withUnfusedRetry(s, func(s Scope) func(*vector.Batch) (*vector.Column, error) { return s.compile(e) })
}

// errOverflow is a kernel's way to say that some row, needed or not, overflowed.
var errOverflow = errors.New("a kernel overflowed")

// withUnfusedRetry runs fused code and, should that fail, plain code, which knows which rows matter and
// what to say about them.
func withUnfusedRetry[R any](s Scope, compile func(Scope) func(*vector.Batch) (R, error)) func(*vector.Batch) (R, error) {
	fused := compile(s)
	if !s.fuse {
		return fused
	}
	s.fuse = false
	var plain func(*vector.Batch) (R, error)
	return func(b *vector.Batch) (R, error) {
		s.env.Speculation++
		result, err := fused(b)
		s.env.Speculation--
		if err != errOverflow && !diag.Is(err, diag.Evaluation) {
			return result, err
		}
		if plain == nil {
			plain = compile(s)
		}
		return plain(b)
	}
}

// Constant returns the value of an expression that reads no column.
func Constant(e plan.Expr, env *queryenv.Env) (any, error) {
	column, err := Scope{env: env}.compile(e)(vector.NewBatch(1))
	if err != nil {
		return nil, err
	}
	return column.Vector(1).Value(0), nil
}

func (s Scope) compile(e plan.Expr) Program {
	switch e := e.(type) {
	case *plan.Column:
		if e.Outer {
			return literal(&plan.Literal{T: e.T, Value: s.outer[e]})
		}
		position := s.Position(e)
		return func(b *vector.Batch) (*vector.Column, error) { return b.Columns()[position], nil }
	case *plan.Literal:
		return literal(e)
	case *plan.Member:
		return s.member(e)
	case *plan.Call:
		if program := s.perSharedArray(e); program != nil {
			return program
		}
		if s.fuse && isNullTest(e) {
			return s.fused(e)
		}
		if d := s.perDistinct(e); d != nil {
			return d.column
		}
		if s.fuse && fusible(e) && !isRelabelling(e) {
			return s.fused(e)
		}
		if program := s.perRepeat(e); program != nil {
			return program
		}
		return s.call(e)
	}
	panic(fmt.Sprintf("cannot evaluate a %T", e))
}

// vector runs a program and gathers its result.
func (s Scope) vector(p Program, b *vector.Batch) (*vector.Vector, error) {
	column, err := p(b)
	if err != nil {
		return nil, err
	}
	return s.env.Gather(column, b.Len()), nil
}

func literal(e *plan.Literal) Program {
	var repeated *vector.Vector
	return func(b *vector.Batch) (*vector.Column, error) {
		if vector.LayoutOf(e.T) >= vector.Lists { // copies of a nested value could be large
			return &vector.Column{Base: vector.Of(e.T, e.Value), Rows: make([]int32, b.Len())}, nil
		}
		if repeated == nil || repeated.Len() < b.Len() {
			repeated = vector.Repeat(e.T, e.Value, b.Len())
		}
		return &vector.Column{Base: repeated}, nil
	}
}

// member reads one field of a struct without touching the others.
func (s Scope) member(e *plan.Member) Program {
	of := s.compile(e.Of)
	var whole, part *vector.Vector // so that batches of one table view the same vector
	return func(b *vector.Batch) (*vector.Column, error) {
		column, err := of(b)
		if err != nil {
			return nil, err
		}
		if column.Base != whole {
			whole, part = column.Base, column.Base.Member(e.Index, e.T)
		}
		return &vector.Column{Base: part, Start: column.Start, Rows: column.Rows}, nil
	}
}
