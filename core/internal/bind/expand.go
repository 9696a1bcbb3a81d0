package bind

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare("expand", bindExpand, nil)
	declare("mvexpand", bindMultivalueExpand, takes{"limit": atLeast(1)})
}

// bindExpand keeps a row whose array is empty or null.
func bindExpand(r *relation, cmd *ast.OnField) error {
	array, err := r.arrayField(cmd)
	if err != nil {
		return err
	}
	name := cmd.Field.Name
	if len(cmd.As) > 0 {
		name = cmd.As[0].Name
	}
	element := r.unnest(name, array, plan.Expand{KeepEmpty: true})
	if i := r.position(cmd.Field.Name); i >= 0 && name != cmd.Field.Name {
		r.fields = slices.Clone(r.fields)
		r.fields[i] = field{Column: element, qualifiers: r.fields[i].qualifiers}
		r.show(slices.DeleteFunc(r.fields, func(f field) bool { return f.Name == name && f.Column != element }))
	} else {
		r.show(r.with(element))
	}
	return nil
}

// bindMultivalueExpand drops a row whose array is empty or null, and leaves other types alone.
func bindMultivalueExpand(r *relation, cmd *ast.OnField) error {
	array, err := r.field(cmd.Field)
	if err != nil || array.Type().Kind != types.ArrayKind {
		return err
	}
	r.warnIfMappedAsScalar(cmd, array)
	r.show(r.with(r.unnest(cmd.Field.Name, array, plan.Expand{Limit: r.options.count("limit", 0)})))
	return nil
}

// unnest repeats each row for each element of an array, and returns the column of the elements.
func (r *relation) unnest(name string, array plan.Expr, how plan.Expand) *plan.Column {
	how.Array, how.Element = r.helper(name, array), &plan.Column{Name: name, T: array.Type().Elem}
	how.Unary = r.over()
	r.node = &how
	return how.Element
}

// arrayField returns the field of a command that needs an array.
func (r *relation) arrayField(cmd *ast.OnField) (plan.Expr, error) {
	array, err := r.field(cmd.Field)
	if err != nil {
		return nil, err
	}
	if t := array.Type(); t.Kind != types.ArrayKind {
		return nil, mistake(cmd.Field, "%s needs an array, but %q is of type %s", cmd.Name.Text, cmd.Field.Name, t).
			WithHint("make one with array() or split()")
	}
	r.warnIfMappedAsScalar(cmd, array)
	return array, nil
}

func (r *relation) warnIfMappedAsScalar(cmd *ast.OnField, array plan.Expr) {
	if t := array.Type(); t.MultiValued {
		r.warn(diag.ClusterDiffers, cmd.Field, "%q is mapped as %s, so a cluster's %s would not see its arrays", cmd.Field.Name, t, cmd.Name.Text)
	}
}
