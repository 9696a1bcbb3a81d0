package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("nomv", bindNoMultivalue, nil) }

func bindNoMultivalue(r *relation, cmd *ast.OnField) error {
	array, err := r.arrayField(cmd)
	if err != nil {
		return err
	}
	if array, err = r.convert(array, types.ArrayOf(types.String)); err != nil {
		return err
	}
	lines, err := r.call("mvjoin", array, constant("\n"))
	if err == nil {
		r.set(plan.Define(cmd.Field.Name, lines))
	}
	return err
}
