package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("mvcombine", bindMultivalueCombine, takes{"delim": text}) }

// bindMultivalueCombine groups by every other field. Groups come in order of first appearance.
func bindMultivalueCombine(r *relation, cmd *ast.OnField) error {
	value, err := r.field(cmd.Field)
	if err != nil {
		return err
	}
	if r.options.has("delim") {
		r.warn("ignored-option", r.options["delim"], "delim has no effect, since mvcombine gives an array; join it with mvjoin")
	}
	combined := plan.Define(cmd.Field.Name, sure(r.aggregation("collect", value)))
	fields := slices.DeleteFunc(r.with(combined.Column), func(f field) bool { return f.hidden })
	var keys plan.Items
	for i, f := range fields {
		if f.Column != combined.Column {
			keys = append(keys, plan.Define(f.Name, f.Column))
			fields[i].Column = keys[len(keys)-1].Column
		}
	}
	r.start(&plan.Aggregate{Unary: r.over(), Measures: plan.Items{combined}, Keys: keys})
	r.show(fields)
	return nil
}
