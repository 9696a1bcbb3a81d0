package bind

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// field returns the value of a field, or of a path into one.
func (r *relation) field(f *ast.Field) (plan.Expr, error) {
	if e := r.lookup(f.Name); e != nil {
		return e, nil
	}
	return nil, r.unknownField(f)
}

func (r *relation) fieldList(list []*ast.Field) (_ []plan.Expr, err error) {
	exprs := make([]plan.Expr, len(list))
	for i, f := range list {
		if exprs[i], err = r.field(f); err != nil {
			return nil, err
		}
	}
	return exprs, nil
}

// lookup returns what a name stands for, or nil. A field of just that name wins over a path into
// an object, and that over a table's name before a field's.
func (r *relation) lookup(name string) plan.Expr {
	if name == Probe && r.probed == nil {
		r.probed = r.inScope()
	}
	if e := r.among(r.scope.params, name); e != nil {
		return e
	}
	if e := r.among(r.fields, name); e != nil {
		return e
	}
	for qualifier, rest := range splits(name) {
		qualified := slices.DeleteFunc(slices.Clone(r.fields), func(f field) bool { return !slices.Contains(f.qualifiers, qualifier) })
		if e := r.among(qualified, rest); e != nil {
			return e
		}
		if i := slices.IndexFunc(qualified, func(f field) bool { return f.prefix != "" }); i >= 0 {
			if e := r.among(qualified, qualified[i].prefix+rest); e != nil {
				return e
			}
		}
	}
	return r.openField(name)
}

// wholeField returns the visible field that a name stands for, perhaps after its table's name.
func (r *relation) wholeField(name string) (field, bool) {
	value := r.lookup(name)
	if i := slices.IndexFunc(r.fields, func(f field) bool { return f.Column == value && !f.hidden }); i >= 0 {
		return r.fields[i], true
	}
	return field{}, false
}

func (r *relation) among(fields []field, name string) plan.Expr {
	named := func(name string) int { return slices.IndexFunc(fields, func(f field) bool { return f.Name == name }) }
	if i := named(name); i >= 0 {
		return fields[i].Column
	}
	for head, path := range splits(name) {
		i := named(head)
		if i < 0 {
			continue
		}
		if e := r.member(fields[i].Column, path); e != nil {
			return e
		}
		if t := fields[i].variants[name]; t != nil {
			return r.variant(r.among(fields, name[:strings.LastIndexByte(name, '.')]), t)
		}
	}
	return nil
}

// variant reads a field as one of its multi-fields does, such as the keyword of an ip.
func (r *relation) variant(e plan.Expr, t *types.Type) plan.Expr {
	if e != nil && t.Kind == types.StringKind && !e.Type().IsNested() {
		e = sure(r.convert(e, t))
	}
	return r.relabel(e, t)
}

// splits yields a name cut at each of its dots, from the last.
func splits(name string) func(yield func(head, rest string) bool) {
	return func(yield func(head, rest string) bool) {
		for i := len(name) - 1; i > 0; i-- {
			if name[i] == '.' && !yield(name[:i], name[i+1:]) {
				return
			}
		}
	}
}

// member follows a path into a value, or returns nil. Of an array of objects it takes the first.
func (r *relation) member(of plan.Expr, path string) plan.Expr {
	t := of.Type()
	switch {
	case t.Kind == types.MapKind:
		return r.must("map_get", of, constant(path))
	case t.Kind == types.ArrayKind && t.Elem.IsNested():
		return r.member(r.must("first_element", of), path)
	}
	into := func(i int) plan.Expr {
		return &plan.Member{Of: of, Name: t.Fields[i].Name, Index: i, T: t.Fields[i].Type}
	}
	if i := t.FieldIndex(path); i >= 0 {
		return into(i)
	}
	for head, rest := range splits(path) {
		if i := t.FieldIndex(head); i >= 0 {
			if e := r.member(into(i), rest); e != nil {
				return e
			}
		}
	}
	return nil
}

// paths lists the visible fields, each followed by the dotted names of its members.
func (r *relation) paths() []string {
	var paths []string
	for _, f := range r.visible() {
		for _, path := range f.paths() {
			paths = append(paths, path.Name)
		}
	}
	return paths
}

func (f field) paths() []types.Field { return types.Field{Name: f.Name, Type: f.T}.Paths() }

func isPattern(name string) bool { return strings.Contains(name, "*") }

// wildcards matches a name against a pattern, and returns what each `*` stood for.
func wildcards(pattern, name string) (captures []string, ok bool) {
	parts := strings.Split(pattern, "*")
	if len(parts) == 1 {
		return nil, pattern == name
	}
	name, starts := strings.CutPrefix(name, parts[0])
	name, ends := strings.CutSuffix(name, parts[len(parts)-1])
	if !starts || !ends {
		return nil, false
	}
	for _, part := range parts[1 : len(parts)-1] {
		var captured string
		if captured, name, ok = strings.Cut(name, part); !ok {
			return nil, false
		}
		captures = append(captures, captured)
	}
	return append(captures, name), true
}

// matching returns the names that match a pattern.
func matching(pattern string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, ok := wildcards(pattern, name); return !ok })
}
