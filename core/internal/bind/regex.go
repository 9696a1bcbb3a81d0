package bind

import (
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("regex", bindRegex, nil) }

// bindRegex drops the rows where the field is null, whichever way it asks.
func bindRegex(r *relation, cmd *ast.Regex) error {
	matches, err := r.applyPattern("regexp_match", cmd.Field, cmd.Pattern)
	if err != nil {
		return err
	}
	if cmd.Negated {
		matches = r.must("not", matches)
	}
	r.where(matches)
	return nil
}

// applyPattern calls a function on a string and a pattern, which takes the blame for any error.
func (r *relation) applyPattern(name string, on ast.Expr, pattern ast.Word, more ...plan.Expr) (plan.Expr, error) {
	subject, err := r.stringOperand(on)
	if err != nil {
		return nil, err
	}
	args := append([]plan.Expr{subject, constant(pattern.Text)}, more...)
	return r.finish(function.Scalar(name), r.newCall(name, pattern.Span(), args...))
}

// stringOperand binds what a command reads as text.
func (r *relation) stringOperand(e ast.Expr) (plan.Expr, error) {
	bound, err := r.expr(e)
	if err != nil {
		return nil, err
	}
	if _, ok := types.Coercion(bound.Type(), types.String); !ok {
		name := r.query.Source(e)
		return nil, mistake(e, "%s must be a string, but is of type %s", name, bound.Type()).
			WithHint("convert it first, as in eval text = cast(%s as string)", name)
	}
	converted, err := r.convert(bound, types.String)
	return converted, diag.Locate(err, e.Span())
}
