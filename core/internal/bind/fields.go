package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("fields", bindFields, nil)
	declare("table", bindFields, nil)
}

func bindFields(r *relation, cmd *ast.Fields) error {
	names, err := r.expand(cmd.Fields)
	switch {
	case err != nil:
		return err
	case cmd.Exclude:
		return r.exclude(cmd, names)
	case len(names) == 0:
		return orList(mistake(cmd.Fields[0], "no field matches %q", cmd.Fields[0].Name), "fields here", r.names())
	}
	var fields []field
	var computed plan.Items
	for _, name := range names {
		if f, ok := r.wholeField(name); ok {
			if !hasName(fields, f.Name) {
				fields = append(fields, f)
			}
		} else {
			item := plan.Define(name, r.lookup(name))
			fields, computed = append(fields, field{Column: item.Column}), append(computed, item)
		}
	}
	r.show(fields, computed...)
	return nil
}

// expand returns the names that a list stands for, each once. A pattern also matches the members of objects.
func (r *relation) expand(list []*ast.Field) ([]string, error) {
	var names []string
	seen := map[string]bool{}
	for _, f := range list {
		matches := []string{f.Name}
		if isPattern(f.Name) && r.position(f.Name) < 0 {
			matches = matching(f.Name, r.paths())
		} else if _, err := r.field(f); err != nil {
			return nil, err
		}
		for _, name := range matches {
			if !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names, nil
}

// exclude drops whole fields. An object keeps all its members.
func (r *relation) exclude(cmd *ast.Fields, names []string) error {
	dropped := map[*plan.Column]bool{}
	for _, name := range names {
		if f, ok := r.wholeField(name); ok {
			dropped[f.Column] = true
		} else if slices.ContainsFunc(cmd.Fields, func(f *ast.Field) bool { return f.Name == name }) {
			r.warn("no-effect", cmd, "%q stays, since it is part of another field; list the fields to keep instead", name)
		}
	}
	r.show(slices.DeleteFunc(slices.Clone(r.fields), func(f field) bool { return slices.Contains(names, f.Name) || dropped[f.Column] }))
	if len(r.visible()) == 0 {
		return mistake(cmd, "no field would be left")
	}
	return nil
}
