package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("stats", bindStats, takes{"bucket_nullable": boolean}) }

// bindStats gives the aggregations and then the keys, sorted by the keys as a cluster's buckets are.
func bindStats(r *relation, cmd *ast.Stats) error {
	measures, err := r.measures(cmd.Aggregates)
	if err != nil {
		return err
	}
	keys, err := r.groupKeys(cmd.By)
	if err != nil {
		return err
	}
	if len(keys) > 0 && !r.options.flag("bucket_nullable", true) {
		r.filter(r.noneNull(keys.Exprs()))
	}
	r.start(&plan.Aggregate{Unary: r.over(), Measures: measures, Keys: keys})
	r.sort(plan.Ascending(keys.Columns()...)...)
	return nil
}
