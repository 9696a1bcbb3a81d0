package bind

import (
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("streamstats", bindStreamstats, takes{"bucket_nullable": boolean, "current": boolean, "window": natural, "global": boolean})
}

func bindStreamstats(r *relation, cmd *ast.Stats) error {
	return r.windowStats(cmd, &function.Frame{
		Size:           r.options.count("window", 0),
		Global:         r.options.flag("global", true),
		ExcludeCurrent: !r.options.flag("current", true),
	})
}

// windowStats adds a field for each aggregation, over a frame or else over each whole group.
func (r *relation) windowStats(cmd *ast.Stats, frame *function.Frame) error {
	measures, err := r.measures(cmd.Aggregates)
	if err != nil {
		return err
	}
	keys, err := r.groupKeys(cmd.By)
	if err != nil {
		return err
	}
	results := r.window(frame, keys.Exprs(), measures...)
	if len(keys) == 0 || r.options.flag("bucket_nullable", true) {
		r.fields = r.with(results...)
		r.dropHelpers()
		return nil
	}
	masked := make(plan.Items, len(results))
	for i, result := range results {
		masked[i] = plan.Define(result.Name, r.must("if", r.noneNull(keys.Exprs()), result, null(result.T)))
	}
	r.set(masked...)
	return nil
}

// window adds a helper column for each measure.
func (r *relation) window(frame *function.Frame, keys []plan.Expr, measures ...plan.Item) []*plan.Column {
	r.node = &plan.Window{Unary: r.over(), Measures: measures, Keys: keys, Frame: frame}
	return plan.Items(measures).Columns()
}
