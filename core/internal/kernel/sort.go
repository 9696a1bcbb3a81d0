package kernel

import (
	"slices"

	"ppl-playground/core/internal/vector"
)

// Order is the direction of a sort.
type Order struct {
	Descending bool
	NullsLast  bool
}

// SortBy sorts rows in place, stably, by their values in a vector of any type, in the order of
// vector.Comparer. To sort by several vectors, sort by each from the last to the first.
func (r *Runner) SortBy(rows []int32, v *vector.Vector, order Order) {
	compare := vector.Comparer(v, v)
	slices.SortStableFunc(rows, func(i, j int32) int {
		reversed := order.Descending
		if v.IsNull(int(i)) || v.IsNull(int(j)) {
			reversed = order.NullsLast
		}
		if reversed {
			return compare(j, i)
		}
		return compare(i, j)
	})
}
