package bind

import (
	"math"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("sort", bindSort, nil) }

func bindSort(r *relation, cmd *ast.Sort) error {
	size, err := count(cmd.Count, "the count", optionKind{what: "a whole number", accepts: atLeast(math.MinInt).accepts}, 0)
	if err != nil {
		return err
	}
	if err := r.sortBy(cmd.Keys...); err != nil {
		return err
	}
	if size > 0 {
		r.limit(size, 0)
	}
	return nil
}

var sortTypes = map[string]*types.Type{"str": types.String, "num": types.Double, "ip": types.IP}

func (r *relation) sortBy(written ...ast.SortKey) error {
	var keys []plan.SortKey
	for _, key := range written {
		value, err := r.field(key.Field)
		if t := sortTypes[key.As]; err == nil && t != nil {
			value, err = r.convert(value, t)
		}
		if err != nil {
			return err
		}
		keys = plan.Then(keys, []plan.SortKey{{Column: r.helper(key.Field.Name, value), Descending: key.Descending}})
	}
	r.sort(keys...)
	r.dropHelpers()
	r.sorted = true
	return nil
}
