package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("dedup", bindDedup, takes{"keepempty": boolean, "consecutive": boolean}) }

func bindDedup(r *relation, cmd *ast.Dedup) error {
	kept, err := count(cmd.Count, "the number of rows to keep", atLeast(1), 1)
	if err != nil {
		return err
	}
	keys, err := r.fieldList(cmd.Fields)
	if err != nil {
		return err
	}
	dedup := &plan.Dedup{Unary: r.over(), Keys: keys, Count: kept, Consecutive: r.options.flag("consecutive", false)}
	if r.options.flag("keepempty", false) {
		dedup.Nulls = plan.KeepNulls
	}
	r.node = dedup
	return nil
}
