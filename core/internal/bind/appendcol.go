package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("appendcol", bindAppendCol, takes{"override": boolean}) }

// bindAppendCol is a full join on row numbers, so the shorter side is padded with nulls.
func bindAppendCol(r *relation, cmd *ast.Append) error {
	sub := &relation{binder: r.binder}
	if !hasSource(cmd.Pipeline) {
		*sub = *r.origin
		sub.origin = r.origin
	}
	if err := sub.pipe(cmd.Pipeline); err != nil {
		return err
	}
	// Both sides may read one source, so the right one gets columns of its own.
	sub.span, sub.summary = r.span, nil
	var copies plan.Items
	for _, f := range sub.visible() {
		copies = append(copies, plan.Define(f.Name, f.Column))
	}
	sub.show(fieldsOf(copies.Columns()...), copies...)
	mainNumber, subNumber := r.rowNumber("_main_row_"), sub.rowNumber("_subsearch_row_")

	var items plan.Items
	for _, column := range copies.Columns() {
		switch i := r.position(column.Name); {
		case i < 0:
			items = append(items, plan.Keep(column)...)
		case r.options.flag("override", false):
			own := r.fields[i].Column
			if _, ok := types.Common(own.T, column.T); !ok {
				return mistake(cmd, "the field %q is of type %s, but %s in the subsearch", own.Name, own.T, column.T).WithHint("cast or rename one of them")
			}
			items = append(items, plan.Define(column.Name, r.must("if", r.must("isnotnull", subNumber), column, own)))
		}
	}
	r.node = &plan.Join{At: plan.At(r.span), Kind: plan.FullJoin, Left: r.node, Right: sub.node, Conditions: []plan.Expr{r.must("=", mainNumber, subNumber)}}
	r.set(items...)
	return nil
}
