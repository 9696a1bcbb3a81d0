package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare("addcoltotals", bindTotals, takes{"label": text, "labelfield": text})
	declare("addtotals", bindTotals, takes{"label": text, "labelfield": text, "row": boolean, "col": boolean, "fieldname": text})
}

// totalsKey is 0 in the data rows and 1 in the summary row.
const totalsKey = "_addcoltotals_order_"

func bindTotals(r *relation, cmd *ast.Totals) error {
	columnsOnly := cmd.Name.Text == "addcoltotals"
	summed := r.summable(cmd.Fields)
	if r.options.flag("row", !columnsOnly) {
		total := plan.Expr(null(types.BigInt))
		if len(summed) > 0 {
			total = r.all("+", summed)
		}
		r.set(plan.Define(r.options.text("fieldname", "Total"), total))
	}
	if r.options.flag("col", columnsOnly) {
		r.addSummaryRow(summed)
	}
	return nil
}

// summable returns the listed fields that are numeric, or without a list all that are.
func (r *relation) summable(list []*ast.Field) []plan.Expr {
	if len(list) == 0 {
		return slices.DeleteFunc(plan.Exprs(columnsOf(r.visible())), func(e plan.Expr) bool { return !e.Type().IsNumeric() })
	}
	var summed []plan.Expr
	for _, f := range list {
		values := []plan.Expr{r.lookup(f.Name)}
		if values[0] == nil {
			values = nil
			for _, name := range matching(f.Name, r.names()) {
				values = append(values, r.lookup(name))
			}
		}
		if len(values) == 0 {
			r.warn("ignored-field", f, "there is no field %q to add up", f.Name)
		}
		for _, value := range values {
			if !value.Type().IsNumeric() {
				r.warn("ignored-field", f, "%s is of type %s, and is not added up", value, value.Type())
			} else if !slices.ContainsFunc(summed, func(e plan.Expr) bool { return plan.Same(e, value) }) {
				summed = append(summed, value)
			}
		}
	}
	return summed
}

// addSummaryRow unites the rows with their sums, and sorts by a key that puts the sums last even
// where the two arrive mixed. Both branches read the same node, which is evaluated once.
func (r *relation) addSummaryRow(summed []plan.Expr) {
	var data, summary, sums plan.Items
	add := func(name string, inData, inSummary plan.Expr) {
		item := plan.Item{Column: &plan.Column{Name: name, T: inSummary.Type()}, Expr: sure(r.convert(inData, inSummary.Type()))}
		data, summary = append(data, item), append(summary, plan.Define(name, inSummary))
	}
	labelled, label := r.labelPosition(), constant(r.options.text("label", "Total"))
	for i, f := range r.fields {
		switch {
		case slices.Contains(summed, plan.Expr(f.Column)):
			sums = append(sums, plan.Define(f.Name, sure(r.aggregation("sum", f.Column))))
			add(f.Name, f.Column, sums[len(sums)-1].Column)
		case i == labelled:
			add(f.Name, f.Column, &plan.Literal{T: f.T, Value: label.Value})
		default:
			add(f.Name, f.Column, null(f.T))
		}
	}
	fields := slices.Clone(r.fields)
	if labelled == len(fields) {
		add(r.options.text("labelfield", ""), null(types.String), label)
		fields = append(fields, field{})
	}
	add(totalsKey, constant(0), constant(1))
	add("_summary_", r.isSummary(), constant(true))
	data[len(data)-1].Column.Mark, summary[len(summary)-1].Column.Mark = true, true

	aggregate := &plan.Aggregate{Unary: r.over(), Measures: sums}
	union := plan.UnionOf(plan.At(r.span),
		&plan.Project{Unary: r.over(), Items: data},
		&plan.Project{Unary: plan.Over(aggregate, r.span), Items: summary})
	for i := range fields {
		fields[i].Column = union.Output[i]
	}
	r.node, r.summary, r.sorted = union, union.Output[len(fields)+1], false
	r.sort(plan.SortKey{Column: union.Output[len(fields)]})
	r.show(fields)
}

// isSummary is true in the rows that hold totals.
func (r *relation) isSummary() plan.Expr {
	if r.summary == nil {
		return constant(false)
	}
	return r.summary
}

// labelPosition returns which field shows the label: one past the last for a new one, or -1 for none.
func (r *relation) labelPosition() int {
	name, given := r.options["labelfield"]
	if !given {
		if label, given := r.options["label"]; given {
			r.warn("label-lost", label, "the label shows only with labelfield=")
		}
		return -1
	}
	i := r.position(name.Text)
	switch {
	case i < 0:
		return len(r.fields)
	case r.fields[i].T.Kind != types.StringKind:
		r.warn("label-lost", name, "%s is of type %s, so it cannot hold the label", r.fields[i].Column, r.fields[i].T)
		return -1
	}
	return i
}
