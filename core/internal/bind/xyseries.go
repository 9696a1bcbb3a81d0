package bind

import (
	"strings"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("xyseries", bindXYSeries, takes{"sep": text, "format": text}) }

// bindXYSeries groups by x, with one conditional aggregation for each data field and listed value.
func bindXYSeries(r *relation, cmd *ast.XYSeries) error {
	values, err := r.fieldList(append([]*ast.Field{cmd.X, cmd.YName}, cmd.Data...))
	if err != nil {
		return err
	}
	x := plan.Define(cmd.X.Name, values[0])
	series := r.helper(cmd.YName.Name, r.asString(values[1]))
	format := r.options.text("format", "$AGG$"+r.options.text("sep", ": ")+"$VAL$")
	var cells plan.Items
	for i, data := range values[2:] {
		pick := "max"
		if data.Type().IsNested() {
			pick = "first"
		}
		for _, value := range cmd.Values {
			name := strings.NewReplacer("$AGG$", cmd.Data[i].Name, "$VAL$", value.Text).Replace(format)
			cell := r.must("if", r.must("=", series, constant(value.Text)), data, null(data.Type()))
			cells = append(cells, plan.Define(name, sure(r.aggregation(pick, cell))))
		}
	}
	r.aggregate(cells, plan.Items{x}, nil)
	r.sort(plan.Ascending(x.Column)...)
	r.show(fieldsOf(append([]*plan.Column{x.Column}, cells.Columns()...)...))
	r.sorted = true
	return r.distinctNames(cmd)
}

// asString is cast(e as string), which any type allows.
func (r *relation) asString(e plan.Expr) plan.Expr {
	return sure(r.conversion(function.Cast, e, types.String, r.span))
}
