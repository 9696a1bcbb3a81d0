package bind

import (
	"slices"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/option"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(command.Top, bindTop)
	declare(command.Rare, bindTop)
}

// bindTop counts each combination, sorts the counts within each group, and keeps the first few of each.
func bindTop(cmd *ast.Top, r relation) (relation, error) {
	if cmd.Count != nil && r.options.Has("limit") {
		return r, advice.Mistake(cmd.Count, "%s takes a number or limit=, not both", cmd.Name.Text)
	}
	kept, err := option.Count(cmd.Count, "the number of results", command.Count, r.options.Count("limit"))
	if err != nil {
		return r, err
	}
	var keys, required plan.Items
	groups := 0 // how many of the keys follow `by`
	for i, f := range slices.Concat(cmd.By, cmd.Fields) {
		key, err := r.groupKey(ast.Named{Expr: f})
		if err != nil {
			return r, err
		}
		if !scope.FieldsOf(keys.Columns()...).HasName(f.Name) {
			keys = append(keys, key)
		}
		if i < len(cmd.By) {
			groups = len(keys)
		}
	}
	if !r.options.Flag("usenull") {
		required = keys
	}
	tally := plan.Define(r.options.Text("countfield"), r.MustAggregate("count"))
	r.aggregate(plan.Items{tally}, keys, required)

	columns := keys.Columns()
	order := append(plan.Ascending(columns[:groups]...), plan.SortKey{Column: tally.Column, Descending: cmd.Name.Text == "top"})
	for _, value := range columns[groups:] {
		if r.options.Flag("usenull") { // among equal counts, a null comes last
			order = append(order, plan.SortKey{Column: r.helper("_null_", r.MustCall("isnull", value))})
		}
		order = append(order, plan.SortKey{Column: value})
	}
	r.sort(order...)
	if kept > 0 && groups == 0 {
		r.limit(kept, 0)
	} else if kept > 0 {
		r.node = &plan.Dedup{Unary: r.over(), Keys: plan.Exprs(columns[:groups]), Count: kept, Nulls: plan.GroupNulls}
	}
	if r.options.Flag("showcount") {
		columns = append(columns, tally.Column)
	}
	r.show(scope.FieldsOf(columns...))
	return r.distinctNames(cmd)
}
