package bind

import (
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("trendline", bindTrendline, nil) }

// movingAverages maps each kind of trendline to its aggregation.
var movingAverages = map[string]string{"sma": "avg", "wma": "weighted_avg"}

// movingAverage is an aggregation over the last so many rows.
type movingAverage struct {
	plan.Item
	points int
	of     plan.Expr
}

func bindTrendline(r *relation, cmd *ast.Trendline) error {
	if cmd.Sort != nil {
		if err := r.sortBy(*cmd.Sort); err != nil {
			return err
		}
	}
	averages := make([]movingAverage, len(cmd.Averages))
	for i, named := range cmd.Averages {
		var err error
		if averages[i], err = r.movingAverage(named); err != nil {
			return err
		}
		r.filter(r.must("isnotnull", averages[i].of))
	}
	seen, trends := r.rowNumber("trendline_row"), make(plan.Items, len(averages))
	for i, average := range averages {
		mean := r.window(&function.Frame{Size: average.points}, nil, average.Item)[0]
		trends[i] = plan.Define(mean.Name, r.must("if", r.must(">=", seen, constant(average.points)), mean, null(mean.T)))
	}
	r.set(trends...)
	return nil
}

func (r *relation) movingAverage(named ast.Named) (_ movingAverage, err error) {
	const usage = "write sma(POINTS, FIELD) or wma(POINTS, FIELD)"
	call := named.Expr.(*ast.Call)
	aggregation := movingAverages[call.Name.Text]
	if aggregation == "" || len(call.Args) != 2 {
		return movingAverage{}, mistake(call, "%s is no moving average", r.query.Source(call)).WithHint(usage)
	}
	var average movingAverage
	size := ast.Word{At: ast.At(call.Args[0].Span()), Text: r.query.Source(call.Args[0])}
	if average.points, err = count(&size, "the number of points", atLeast(1), 0); err != nil {
		return average, err
	}
	if average.of, err = r.expr(call.Args[1]); err != nil {
		return average, err
	}
	mean, err := r.aggregation(aggregation, average.of)
	if err != nil {
		return average, mistake(call.Args[1], "%s cannot average %s values", call.Name.Text, average.of.Type())
	}
	name := r.label(ast.Named{Expr: call.Args[1]}) + "_trendline"
	if named.As != nil {
		name = named.As.Name
	}
	average.Item = plan.Define(name, mean)
	return average, nil
}
