package bind

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("eventstats", bindEventstats, takes{"bucket_nullable": boolean}) }

func bindEventstats(r *relation, cmd *ast.Stats) error {
	measures, keys, err := r.windowMeasuresAndKeys(cmd)
	if err == nil {
		r.showWindow(r.window(nil, keys.Exprs(), measures...), keys)
	}
	return err
}

// statsOnly is the aggregations that OpenSearch's manual does not list for eventstats and streamstats.
var statsOnly = []string{"percentile", "median", "first", "last", "take", "list", "values"}

func (r *relation) windowMeasuresAndKeys(cmd *ast.Stats) (measures, keys plan.Items, err error) {
	measures, keys, err = r.measuresAndKeys(cmd)
	for i, measure := range measures {
		if name := measure.Expr.(*plan.Call).Name; slices.Contains(statsOnly, name) {
			r.warn(diag.ClusterDiffers, cmd.Aggregates[i].Expr, "a cluster may refuse %s in %s", name, cmd.Name.Text)
		}
	}
	return measures, keys, err
}

// window adds a helper column for each measure, over a frame or else over each whole group.
func (r *relation) window(frame *function.Frame, keys []plan.Expr, measures ...plan.Item) []*plan.Column {
	r.node = &plan.Window{Unary: r.over(), Measures: measures, Keys: keys, Frame: frame}
	return plan.Items(measures).Columns()
}

// showWindow makes a window's results fields. They are null in the rows that belong to no group.
func (r *relation) showWindow(results []*plan.Column, keys plan.Items) {
	required := r.requiredKeys(keys)
	if len(required) == 0 {
		r.fields = r.with(results...)
		r.dropHelpers()
		return
	}
	masked := make(plan.Items, len(results))
	for i, result := range results {
		masked[i] = plan.Define(result.Name, r.must("if", r.noneNull(required.Exprs()), result, null(result.T)))
	}
	r.set(masked...)
}
