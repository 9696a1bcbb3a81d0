package kernel

import (
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Select returns, in order, those of the first length rows where a condition is true.
// It reports false, and no rows, if integer arithmetic overflowed in any row, needed or not.
func (r *Runner) Select(out []int32, condition *Expr, length int) (rows []int32, ok bool) {
	rows = sized(out, length)[:0]
	rest := interpreter{to: length}
	result := rest.evaluate(condition)
	if rest.overflowed {
		return rows[:0], false
	}
	for i, holds := range result.bools() {
		if holds && result.valid.Has(i) {
			rows = append(rows, int32(rest.from+i))
		}
	}
	return rows, true
}

// Compute returns an expression's first length values as a vector of type t, which has its layout.
// It reports false, and no vector, if integer arithmetic overflowed in any row.
func (r *Runner) Compute(out *Buffer, e *Expr, t *types.Type, length int) (v *vector.Vector, ok bool) {
	width := widthOf(e.layout)
	computed := out.output(length, width, e.nullable)
	rest := interpreter{to: length}
	result := rest.evaluate(e)
	if rest.overflowed {
		return nil, false
	}
	copy(cast[byte](computed.words)[rest.from*width:], result.data)
	for i := 0; i < length-rest.from && !result.valid.All(); i++ {
		if !result.valid.Has(i) {
			computed.valid.Clear(rest.from+i, length)
		}
	}
	return computed.vector(t), true
}
