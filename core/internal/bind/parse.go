package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	for _, name := range []string{"parse", "grok"} {
		declare(name, func(r *relation, cmd *ast.Extract) error { return r.extractGroups(name, cmd) }, nil)
	}
}

// extractGroups sets a field for each one in the struct that a function makes of a pattern's groups.
func (r *relation) extractGroups(function string, cmd *ast.Extract, more ...plan.Expr) error {
	call, err := r.applyPattern(function, cmd.Field, cmd.Pattern, more...)
	if err != nil {
		return err
	}
	groups := r.helper("_groups_", call)
	var items plan.Items
	for i, f := range groups.T.Fields {
		if groups.T.FieldIndex(f.Name) != i {
			return mistake(cmd.Pattern, "%q names both a group and the offsets", f.Name)
		}
		items = append(items, plan.Define(f.Name, &plan.Member{Of: groups, Name: f.Name, Index: i, T: f.Type}))
	}
	if len(items) == 0 || len(items) == 1 && r.options.has("offset_field") {
		hint := `name a group, as in (?<status>\d+)`
		if function == "grok" {
			hint = "name a part, as in %{INT:status}"
		}
		if function == "rex" {
			return mistake(cmd.Pattern, "the pattern names no field to extract").WithHint("%s", hint)
		}
		r.warn("no-groups", cmd.Pattern, "the pattern extracts nothing: %s", hint)
	}
	r.set(items...)
	return nil
}
