package exec

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// rowwise applies a function that treats each row by itself. When a row fails, the rows before it
// still come out first, so whether a later `head` meets the error does not depend on the batch size.
type rowwise struct {
	input   operator
	apply   func(*vector.Batch) (*vector.Batch, error)
	tooWide func(*vector.Batch) bool // nil if no batch is
	pending []*vector.Batch          // a stack: halves of a batch that failed, or was too wide
}

func (r *rowwise) next() (*vector.Batch, error) {
	for {
		if len(r.pending) == 0 {
			b, err := r.input.next()
			if b == nil {
				return nil, err
			}
			r.pending = append(r.pending, b)
		}
		b := r.pending[len(r.pending)-1]
		r.pending = slices.Delete(r.pending, len(r.pending)-1, len(r.pending)) // lets go of it
		if b.Len() <= 1 || r.tooWide == nil || !r.tooWide(b) {
			result, err := r.apply(b)
			if b.Len() <= 1 || !diag.Is(err, diag.Evaluation) {
				return result, err
			}
		}
		half := b.Len() / 2
		r.pending = append(r.pending, b.Slice(half, b.Len()-half), b.Slice(0, half))
	}
}

func (x *Execution) filter(input operator, scope eval.Scope, conditions []plan.Expr) operator {
	selector := scope.Filter(conditions)
	return &rowwise{input: input, tooWide: tooWideFor(scope, conditions), apply: func(b *vector.Batch) (*vector.Batch, error) {
		rows, err := selector(b)
		if err != nil {
			return nil, err
		}
		return x.keepRows(b, rows), nil
	}}
}

// keepRows selects rows that are in order.
func (x *Execution) keepRows(b *vector.Batch, rows []int32) *vector.Batch {
	if len(rows) == b.Len() {
		return b
	}
	return x.env.Select(b, rows)
}

// compute gives a column for each expression over a node.
func (x *Execution) compute(input plan.Node, exprs []plan.Expr) operator {
	rows, scope := x.open(input), x.scope(input)
	return &rowwise{input: rows, tooWide: tooWideFor(scope, exprs), apply: projection(scope, exprs)}
}

func projection(scope eval.Scope, exprs []plan.Expr) func(*vector.Batch) (*vector.Batch, error) {
	programs := make([]eval.Program, len(exprs))
	for i, e := range exprs {
		programs[i] = scope.Compile(e)
	}
	return func(b *vector.Batch) (_ *vector.Batch, err error) {
		columns := make([]*vector.Column, len(programs))
		for i, program := range programs {
			columns[i], err = program(b)
			if err != nil {
				return nil, err
			}
		}
		return vector.BatchOf(b.Len(), columns...), nil
	}
}

// layout lays lists of expressions side by side, for one operator to compute.
type layout struct{ exprs []plan.Expr }

// part is where one list stands in a layout.
type part struct{ start, end int }

func (l *layout) add(exprs ...plan.Expr) part {
	l.exprs = append(l.exprs, exprs...)
	return part{len(l.exprs) - len(exprs), len(l.exprs)}
}

func (p part) of(b *vector.Batch) *vector.Batch {
	return vector.BatchOf(b.Len(), b.Columns()[p.start:p.end]...)
}

// gather returns the values of every column.
func (x *Execution) gather(b *vector.Batch) []*vector.Vector {
	vectors := make([]*vector.Vector, len(b.Columns()))
	for i, column := range b.Columns() {
		vectors[i] = x.env.Gather(column, b.Len())
	}
	return vectors
}
