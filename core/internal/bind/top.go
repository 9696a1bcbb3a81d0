package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	options := takes{"limit": natural, "showcount": boolean, "countfield": text, "usenull": boolean}
	declare("top", bindTop, options)
	declare("rare", bindTop, options)
}

// bindTop counts each combination, sorts the counts within each group, and keeps the first few of each.
func bindTop(r *relation, cmd *ast.Top) error {
	if cmd.Count != nil && r.options.has("limit") {
		return mistake(cmd.Count, "%s takes a number or limit=, not both", cmd.Name.Text)
	}
	kept, err := count(cmd.Count, "the number of results", natural, r.options.count("limit", 10))
	if err != nil {
		return err
	}
	var keys, required plan.Items
	for _, f := range slices.Concat(cmd.By, cmd.Fields) {
		key, err := r.groupKey(ast.Named{Expr: f})
		if err != nil {
			return err
		}
		keys = append(keys, key)
	}
	if !r.options.flag("usenull", true) {
		required = keys
	}
	tally := plan.Define(r.options.text("countfield", "count"), sure(r.aggregation("count")))
	r.aggregate(plan.Items{tally}, keys, required)

	columns := keys.Columns()
	r.sort(slices.Insert(plan.Ascending(columns...), len(cmd.By), plan.SortKey{Column: tally.Column, Descending: cmd.Name.Text == "top"})...)
	if kept > 0 && len(cmd.By) == 0 {
		r.limit(kept, 0)
	} else if kept > 0 {
		r.node = &plan.Dedup{Unary: r.over(), Keys: plan.Exprs(columns[:len(cmd.By)]), Count: kept, Nulls: plan.GroupNulls}
	}
	if r.options.flag("showcount", true) {
		columns = append(columns, tally.Column)
	}
	r.show(fieldsOf(columns...))
	return r.distinctNames(cmd)
}
