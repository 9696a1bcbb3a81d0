package bind

import (
	"strings"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare("chart", bindChart, takes{
		"limit": seriesLimit, "useother": boolean, "usenull": boolean, "nullstr": text, "otherstr": text, "span": text,
	})
}

var seriesLimit = optionKind{what: "a whole number, perhaps after top or bottom", accepts: func(s string) bool {
	digits, _ := cutRankEnd(s)
	return natural.accepts(digits)
}}

func cutRankEnd(limit string) (digits string, bottom bool) {
	digits, bottom = strings.CutPrefix(strings.ToLower(limit), "bottom")
	if !bottom {
		digits = strings.TrimPrefix(digits, "top")
	}
	return digits, bottom
}

func bindChart(r *relation, cmd *ast.Chart) error {
	measures, err := r.measures([]ast.Named{cmd.Aggregate})
	if err != nil {
		return err
	}
	var splits plan.Items
	for _, split := range []ast.Expr{cmd.Row, cmd.Column} {
		if split == nil {
			continue
		}
		value, err := r.keyValue(split)
		if err != nil {
			return err
		}
		if b, ok := split.(*ast.Bucket); ok {
			split = b.Field
		}
		splits = append(splits, plan.Define(r.query.Source(split), value)) // a cluster keeps any backticks
	}
	r.chart(measures[0], splits)
	return r.distinctNames(cmd)
}

// chart gives a row split, a series and a measure, sorted. The series, or both splits, may be missing.
func (r *relation) chart(measure plan.Item, splits plan.Items) {
	if len(splits) == 0 {
		r.aggregate(plan.Items{measure}, nil, nil)
		return
	}
	call := measure.Expr.(*plan.Call)
	if len(call.Args) > 0 && isFieldValue(call.Args[0]) {
		r.filter(r.noneNull(call.Args[:1]))
	}
	required := splits
	if r.options.flag("usenull", true) {
		required = splits[:1]
	}
	r.aggregate(plan.Items{measure}, splits, required)
	columns := append(splits.Columns(), measure.Column)
	if len(splits) == 2 {
		columns = r.nameSeries(columns[0], columns[1], columns[2], call.Name)
	}
	r.sort(plan.Ascending(columns[:len(splits)]...)...)
	r.show(fieldsOf(columns...))
	r.sorted = true
}

func isFieldValue(e plan.Expr) bool {
	switch e.(type) {
	case *plan.Column, *plan.Member:
		return true
	}
	return false
}

// nameSeries turns the series into strings, and merges or drops those beyond the limit. It works
// on aggregated rows, so the input is read once.
func (r *relation) nameSeries(row, series, measure *plan.Column, aggregation string) []*plan.Column {
	name := r.helper(series.Name, r.asString(series))
	label := r.must("ifnull", name, constant(r.options.text("nullstr", "NULL")))
	digits, bottom := cutRankEnd(r.options.text("limit", "10"))
	limit, _ := parseCount(digits)
	if limit == 0 {
		return []*plan.Column{row, r.helper(series.Name, label), measure}
	}
	kept := r.must("or", r.must("isnull", name), r.must("<=", r.rankSeries(name, measure, bottom), constant(limit)))
	if !r.options.flag("useother", true) {
		r.filter(kept)
		return []*plan.Column{row, r.helper(series.Name, label), measure}
	}
	keys := plan.Items{plan.Define(row.Name, row), plan.Define(series.Name, r.must("if", kept, label, constant(r.options.text("otherstr", "OTHER"))))}
	merged := plan.Define(measure.Name, sure(r.aggregation(merger(aggregation, measure.T), measure)))
	r.aggregate(plan.Items{merged}, keys, nil)
	return append(keys.Columns(), merged.Column)
}

// rankSeries numbers the named series from 1 by the sum of their measures, and among equals by name.
func (r *relation) rankSeries(name, measure *plan.Column, ascending bool) plan.Expr {
	total := "sum"
	if measure.T.IsNested() {
		total = "count"
	} else if !measure.T.IsNumeric() {
		total = "max"
	}
	score := r.window(nil, []plan.Expr{name}, plan.Define("series_total", sure(r.aggregation(total, measure))))[0]
	r.sort(plan.SortKey{Column: score, Descending: !ascending}, plan.SortKey{Column: name})
	opens := r.must("and", r.must("=", r.rowNumber("series_row", name), constant(1)), r.must("isnotnull", name))
	return r.window(&function.Frame{}, nil, plan.Define("series_rank", sure(r.aggregation("sum", r.must("if", opens, constant(1), constant(0))))))[0]
}

// merger names the aggregation that makes one value of several series' results.
func merger(aggregation string, t *types.Type) string {
	switch aggregation {
	case "count", "sum", "distinct_count":
		return "sum"
	case "min", "max", "avg":
		return aggregation
	}
	if t.IsNumeric() {
		return "median"
	}
	return "first"
}
