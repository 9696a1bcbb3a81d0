package bind

import (
	"cmp"
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("lookup", bindLookup, nil) }

// bindLookup is a left join whose fields come last, in the place of any that have their names.
func bindLookup(r *relation, cmd *ast.Lookup) error {
	table, err := r.table(cmd.Table)
	if err != nil {
		return err
	}
	join := &plan.Join{At: plan.At(r.span), Kind: plan.LeftJoin, Left: r.node, Right: table.node}
	for _, key := range cmd.Keys {
		condition, err := r.equate(cmp.Or(key.As, key.Field), table, key.Field)
		if err != nil {
			return err
		}
		join.Conditions = append(join.Conditions, condition)
	}
	var added []field
	var items plan.Items
	for _, output := range lookupOutputs(cmd, table) {
		name := cmp.Or(output.As, output.Field).Name
		value, err := table.field(output.Field)
		if own := r.lookup(name); err == nil && cmd.Append && own != nil {
			value, err = r.call("ifnull", own, value)
		}
		if err != nil {
			return err
		}
		if hasName(added, name) {
			return mistake(output, "the field %q is looked up twice", name)
		}
		item := plan.Define(name, value)
		added, items = append(added, field{Column: item.Column}), append(items, item)
	}
	r.node, r.sorted = join, false
	r.show(slices.Concat(except(r.fields, added), added), items...)
	return nil
}

// lookupOutputs returns the listed fields, or else all but the keys.
func lookupOutputs(cmd *ast.Lookup, table *relation) []ast.Alias {
	if len(cmd.Outputs) > 0 {
		return cmd.Outputs
	}
	var outputs []ast.Alias
	for _, name := range table.names() {
		if !slices.ContainsFunc(cmd.Keys, func(key ast.Alias) bool { return key.Field.Name == name }) {
			outputs = append(outputs, ast.Alias{Field: &ast.Field{Name: name}})
		}
	}
	return outputs
}
