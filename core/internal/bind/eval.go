package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("eval", bindEval, nil)
	declare("fieldformat", bindEval, nil)
}

// bindEval assigns in turn, so that each expression sees the fields before it.
func bindEval(r *relation, cmd *ast.Eval) error {
	for _, assignment := range cmd.Assignments {
		value, err := r.expr(assignment.Expr)
		if err != nil {
			return err
		}
		r.set(plan.Define(assignment.Field.Name, value))
	}
	return nil
}
