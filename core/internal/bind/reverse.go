package bind

import (
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("reverse", bindReverse, nil) }

// bindReverse sorts by descending row numbers, which inverts ties too.
func bindReverse(r *relation, cmd *ast.Bare) error {
	if !r.sorted {
		r.warn(diag.ClusterDiffers, cmd, "no sort comes before this reverse, so a cluster would sort by @timestamp descending instead or, without that field, ignore it")
	}
	r.sort(plan.SortKey{Column: r.rowNumber("reverse_row_num"), Descending: true})
	r.dropHelpers()
	return nil
}

// rowNumber adds a helper column that counts from 1 along the rows with equal keys.
func (r *relation) rowNumber(name string, keys ...plan.Expr) *plan.Column {
	return r.window(&function.Frame{}, keys, plan.Define(name, sure(r.aggregation("row_number"))))[0]
}
