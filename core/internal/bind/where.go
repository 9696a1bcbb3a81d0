package bind

import (
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("where", bindWhere, nil) }

func bindWhere(r *relation, cmd *ast.Where) error {
	condition, err := r.condition(cmd.Condition)
	if err != nil {
		return err
	}
	r.warnOfDroppedNulls(cmd.Condition)
	r.where(condition)
	r.dropHelpers()
	return nil
}
