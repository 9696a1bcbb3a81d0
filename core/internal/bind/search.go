package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("search", bindSearch, nil).place = first }

func bindSearch(r *relation, cmd *ast.Search) error {
	if err := r.read(cmd.From); err != nil || cmd.Filter == nil {
		return err
	}
	condition, err := r.condition(cmd.Filter)
	if err == nil {
		r.where(condition)
	}
	return err
}

func (r *relation) searchTerm(term *ast.SearchTerm) (plan.Expr, error) {
	if term.Field == nil {
		return nil, mistake(term, "a search term needs a field")
	}
	value, err := r.field(term.Field)
	if err != nil {
		return nil, err
	}
	args := []plan.Expr{value}
	for _, word := range term.Values {
		args = append(args, constant(word.Text))
	}
	return r.call(term.Op, args...)
}
