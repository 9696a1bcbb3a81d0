package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare("timechart", bindTimechart, takes{
		"timefield": text, "span": text, "limit": seriesLimit, "useother": boolean, "usenull": boolean, "nullstr": text, "otherstr": text,
	})
}

// rateSeconds holds the aggregations that only timechart has: each is a sum for so many seconds.
var rateSeconds = map[string]float64{"per_second": 1, "per_minute": 60, "per_hour": 3600, "per_day": 86400}

// bindTimechart is chart with a span of time as the row split.
func bindTimechart(r *relation, cmd *ast.Stats) error {
	if len(cmd.Aggregates) > 1 {
		return mistake(cmd.Aggregates[1], "timechart takes one aggregation").WithHint("for several, write stats ... by span(1m)")
	} else if len(cmd.By) > 1 {
		return mistake(cmd.By[1], "timechart splits by one field at most")
	}
	written := ast.Word{At: cmd.Name.At, Text: "1m"}
	if r.options.has("span") {
		written = r.options["span"]
	}
	bucket, err := r.timeBucket(cmd, written)
	if err != nil {
		return err
	}
	summed, seconds := rateAsSum(*cmd)
	measures, series, err := r.measuresAndKeys(&summed)
	if err != nil {
		return err
	}
	r.chart(measures[0], slices.Insert(series, 0, bucket))
	if seconds > 0 {
		width, _ := spanWidth(written)
		start, sum := r.fields[0].Column, r.fields[len(r.fields)-1].Column
		r.set(plan.Define(sum.Name, r.must("/", r.must("*", sum, constant(seconds)), r.must("span_seconds", start, spanInterval(width)))))
	}
	return r.distinctNames(cmd)
}

func (r *relation) timeBucket(cmd *ast.Stats, width ast.Word) (_ plan.Item, err error) {
	var moment plan.Expr
	name := r.options.text("timefield", "@timestamp")
	if given, ok := r.options["timefield"]; ok {
		moment, err = r.field(&ast.Field{At: given.At, Name: name})
	} else {
		moment, err = r.timeField(cmd.Name, "name another with timefield=")
	}
	if err != nil {
		return plan.Item{}, err
	}
	if t := moment.Type(); t.Kind == types.StringKind || t.Kind == types.NullKind {
		moment, err = r.convert(moment, types.Timestamp)
	} else if !t.IsTemporal() {
		err = mistake(cmd.Name, "timechart needs a time, but %s is of type %s", moment, t)
	}
	if err == nil {
		moment, err = r.spanStart(moment, width)
	}
	if err != nil {
		return plan.Item{}, err
	}
	return plan.Define(name, moment), nil
}

// rateAsSum returns the command with sum in the place of a rate, and that rate's seconds or else 0.
func rateAsSum(cmd ast.Stats) (ast.Stats, float64) {
	named := cmd.Aggregates[0]
	call := *named.Expr.(*ast.Call)
	seconds := rateSeconds[call.Name.Text]
	if seconds > 0 {
		call.Name.Text, named.Expr = "sum", &call
		cmd.Aggregates = []ast.Named{named}
	}
	return cmd, seconds
}
