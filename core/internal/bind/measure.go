package bind

import (
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

// measures binds the aggregations of stats and its kin.
func (r *relation) measures(written []ast.Named) (plan.Items, error) {
	items := make(plan.Items, len(written))
	for i, named := range written {
		call, err := r.measure(named.Expr)
		if err != nil {
			return nil, err
		}
		items[i] = plan.Define(r.label(named), call)
	}
	return items, nil
}

func (r *relation) measure(e ast.Expr) (plan.Expr, error) {
	call, ok := e.(*ast.Call)
	if !ok {
		return nil, mistake(e, "%s is not an aggregation", r.query.Source(e)).WithHint("write one such as count() or avg(field)")
	}
	f := function.Aggregate(call.Name.Text)
	if f == nil || f.Family.Internal {
		return nil, unknownAggregation(call.Name)
	}
	c, err := r.arguments(call)
	if err != nil {
		return nil, err
	}
	return r.finish(f, c)
}

// groupKeys binds what follows `by`.
func (r *relation) groupKeys(written []ast.Named) (plan.Items, error) {
	keys := make(plan.Items, len(written))
	for i, named := range written {
		key, err := r.expr(named.Expr)
		if err != nil {
			return nil, err
		}
		keys[i] = plan.Define(r.label(named), key)
	}
	return keys, nil
}

// noneNull is true in the rows where no expression is null.
func (r *relation) noneNull(exprs []plan.Expr) plan.Expr {
	tests := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		tests[i] = r.must("isnotnull", e)
	}
	return r.all("and", tests)
}
