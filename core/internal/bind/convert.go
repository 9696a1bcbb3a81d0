package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("convert", bindConvert, takes{"timeformat": text}) }

var converters = []string{"auto", "ctime", "dur2sec", "memk", "mktime", "mstime", "none", "num", "rmcomma", "rmunit"}

func bindConvert(r *relation, cmd *ast.Convert) error {
	for _, conversion := range cmd.Conversions {
		call := conversion.Expr.(*ast.Call)
		target := call.Args[0].(*ast.Field)
		converted, err := r.converted(call.Name, target)
		if err != nil {
			return err
		}
		if conversion.As != nil {
			target = conversion.As
		}
		r.set(plan.Define(target.Name, converted))
	}
	return nil
}

func (r *relation) converted(name ast.Word, f *ast.Field) (plan.Expr, error) {
	if !slices.Contains(converters, name.Text) {
		return nil, orList(mistake(name, "convert has no function %q", name.Text).Suggest(name.Text, converters, nil), "functions", converters)
	}
	value, err := r.field(f)
	switch {
	case err != nil, name.Text == "none":
		return value, err
	case name.Text == "ctime", name.Text == "mktime":
		return r.call(name.Text, value, constant(r.options.text("timeformat", "%m/%d/%Y %H:%M:%S")))
	}
	return r.call(name.Text, value)
}
