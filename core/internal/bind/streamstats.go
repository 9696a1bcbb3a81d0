package bind

import (
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("streamstats", bindStreamstats, takes{"bucket_nullable": boolean, "current": boolean, "window": natural, "global": boolean})
}

// bindStreamstats turns resets into one more key: the number of resets so far.
func bindStreamstats(r *relation, cmd *ast.Stats) error {
	frame := &function.Frame{
		Size:           r.options.count("window", 0),
		Global:         r.options.flag("global", true),
		ExcludeCurrent: !r.options.flag("current", true),
	}
	measures, keys, err := r.windowMeasuresAndKeys(cmd)
	if err != nil {
		return err
	}
	groups := keys.Exprs()
	if cmd.ResetBefore != nil {
		before, err := r.condition(cmd.ResetBefore)
		if err != nil {
			return err
		}
		groups = append(groups, r.countResets("resets_before", before, &function.Frame{}))
	}
	var onResults bool
	if cmd.ResetAfter != nil {
		after, err := r.condition(cmd.ResetAfter)
		if onResults = diag.Is(err, diag.Semantic); err == nil {
			groups = append(groups, r.countResets("resets_after", after, &function.Frame{ExcludeCurrent: true}))
		} else if !onResults {
			return err
		}
	}
	results := r.window(frame, groups, measures...)
	if onResults {
		if err := r.restartAfter(cmd.ResetAfter, results); err != nil {
			return err
		}
	}
	r.showWindow(results, keys)
	return nil
}

func (r *relation) countResets(name string, condition plan.Expr, frame *function.Frame) plan.Expr {
	reset := r.must("if", condition, constant(1), constant(nil))
	return r.window(frame, nil, plan.Define(name, sure(r.aggregation("count", reset))))[0]
}

// restartAfter makes the window just added start afresh after each row that meets a condition on its results.
func (r *relation) restartAfter(written ast.Expr, results []*plan.Column) error {
	after := *r
	after.fields = r.with(results...)
	condition, err := after.condition(written)
	if err != nil {
		return err
	}
	if after.node != r.node {
		return mistake(written, "a reset that reads the results of streamstats cannot hold a subsearch")
	}
	r.node = &plan.RestartingWindow{Window: *r.node.(*plan.Window), After: condition}
	return nil
}
