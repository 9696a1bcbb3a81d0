package bind

import (
	"strconv"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("transpose", bindTranspose, takes{"column_name": text}) }

// bindTranspose gathers each field into an array, makes a row of each array, and a column of each position.
func bindTranspose(r *relation, cmd *ast.Transpose) error {
	const mostRows = 10_000
	size, err := count(cmd.Count, "the number of rows", atLeast(1), 5)
	if err != nil {
		return err
	} else if size > mostRows {
		return mistake(cmd.Count, "transpose takes %d rows at most", mostRows)
	}
	r.limit(size, 0)
	var arrays plan.Items
	for _, f := range r.visible() {
		arrays = append(arrays, plan.Define(f.Name, sure(r.aggregation("array_agg", r.asString(f.Column)))))
	}
	if len(arrays) == 0 {
		return mistake(cmd, "there are no fields to transpose")
	}
	r.aggregate(arrays, nil, nil)
	branches := make([]plan.Node, len(arrays))
	for i, array := range arrays.Columns() {
		branches[i] = &plan.Project{Unary: r.over(), Items: plan.Items{
			plan.Define(r.options.text("column_name", "column"), constant(array.Name)), plan.Define("values", array), plan.Define(branchKey, constant(i)),
		}}
	}
	union := plan.UnionOf(plan.At(r.span), branches...)
	r.start(union)
	r.sort(plan.SortKey{Column: union.Output[2]})
	cells := plan.Items(plan.Keep(union.Output[0]))
	for i := range size {
		cells = append(cells, plan.Define("row "+strconv.Itoa(i+1), r.must("mvindex", union.Output[1], constant(i))))
	}
	r.show(fieldsOf(cells.Columns()...), cells...)
	return r.distinctNames(cmd)
}
