package bind

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("rename", bindRename, nil) }

// bindRename renames in turn. A field keeps its place, and displaces any other of its new name.
func bindRename(r *relation, cmd *ast.Rename) error {
	renamed := relation{binder: r.binder, fields: slices.Clone(r.fields), span: r.span}
	definitions := map[*plan.Column]plan.Expr{}
	for _, pair := range cmd.Pairs {
		from, to := pair.Field.Name, pair.As.Name
		sources := []string{from}
		if isPattern(from) && renamed.position(from) < 0 {
			if strings.Count(from, "*") != strings.Count(to, "*") {
				return mistake(pair, "%q and %q must have the same number of wildcards", from, to)
			}
			sources = matching(from, renamed.names())
		} else if renamed.lookup(from) == nil {
			r.warn("unknown-field", pair.Field, "there is no field %q to rename", from)
		}
		for _, source := range sources {
			renamed.renameField(source, fillWildcards(to, from, source), definitions)
		}
	}
	var computed plan.Items
	for _, f := range renamed.fields {
		if e := definitions[f.Column]; e != nil {
			computed = append(computed, plan.Item{Column: f.Column, Expr: e})
		}
	}
	r.show(renamed.fields, computed...)
	return nil
}

// renameField changes the fields in place, and records the new column in terms of the original ones.
func (r *relation) renameField(from, to string, definitions map[*plan.Column]plan.Expr) {
	if from == to {
		return
	}
	value := r.lookup(from)
	r.fields = slices.DeleteFunc(r.fields, func(f field) bool { return f.Name == to && f.Column != value })
	if value == nil {
		return
	}
	column := &plan.Column{Name: to, T: value.Type()}
	definitions[column] = plan.Substitute(value, definitions)
	if i := slices.IndexFunc(r.fields, func(f field) bool { return f.Column == value && !f.hidden }); i >= 0 {
		r.fields[i] = field{Column: column, qualifiers: r.fields[i].qualifiers}
	} else {
		r.fields = append(r.fields, field{Column: column})
	}
}

// fillWildcards puts into template what the wildcards of pattern stand for in name.
func fillWildcards(template, pattern, name string) string {
	captures, _ := wildcards(pattern, name)
	parts := strings.SplitN(template, "*", len(captures)+1)
	for i := range parts[1:] {
		parts[i] += captures[i]
	}
	return strings.Join(parts, "")
}
