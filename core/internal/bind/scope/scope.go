// Package scope says what names mean at one place in a query.
package scope

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Scope is what an expression can see, and the means to build on it. It is passed by value: a step
// that sees more, such as a lambda's body, changes its own copy.
type Scope struct {
	typed.Builder
	Fields   Fields
	Params   Fields     // of the lambdas around the place, innermost first
	Template Template   // of the foreach around it
	Outer    *Enclosing // nil outside a subquery
	Probe    *Probe     // nil unless an editor is asking
}

// NewPipeline returns the scope of a subsearch that stands here. It has no fields yet.
func (s Scope) NewPipeline() Scope {
	return Scope{Builder: typed.Builder{Env: s.Env}, Outer: s.Outer, Probe: s.Probe}
}

// Lookup returns what a name stands for in this pipeline, or nil. A field of just that name wins
// over a path into an object, and that over a table's name before a field's.
func (s Scope) Lookup(name string) plan.Expr {
	if name == ProbeName {
		s.answerProbe()
	}
	if len(s.Params) > 0 {
		if e := s.Among(s.Params, name); e != nil {
			return e
		}
	}
	if e := s.Among(s.Fields, name); e != nil {
		return e
	}
	if e := s.qualified(name); e != nil {
		return e
	}
	return s.openField(name)
}

// Resolve is Lookup for an expression, which may also read the queries around it.
func (s Scope) Resolve(name string) plan.Expr {
	if e := s.Lookup(name); e != nil {
		return e
	}
	return s.OuterField(name)
}

// WholeField returns the visible field that a name stands for, perhaps after its table's name.
func (s Scope) WholeField(name string) (Field, bool) {
	value := s.Lookup(name)
	if i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.Column == value && !f.Hidden }); i >= 0 {
		return s.Fields[i], true
	}
	return Field{}, false
}

// Among returns the one of some fields that has a name, or the path into one, or nil.
func (s Scope) Among(fields Fields, name string) plan.Expr {
	if i := fields.index(name); i >= 0 {
		return fields[i].Column
	}
	return s.pathAmong(fields, name)
}

func (s Scope) pathAmong(fields Fields, name string) plan.Expr {
	for head, path := range typed.SplitsAtDots(name) {
		i := fields.index(head)
		if i < 0 {
			continue
		}
		if e := s.Member(fields[i].Column, path); e != nil {
			return e
		}
		if t := fields[i].MultiFields[name]; t != nil {
			return s.multiField(s.Among(fields, name[:strings.LastIndexByte(name, '.')]), t)
		}
	}
	return nil
}

// multiField reads a field as one of its multi-fields does, such as the keyword of an ip.
func (s Scope) multiField(e plan.Expr, t *types.Type) plan.Expr {
	if e == nil {
		return nil
	}
	if t.Kind == types.StringKind && !e.Type().IsNested() {
		e = s.MustConvert(e, t)
	}
	return s.Relabel(e, t)
}

// qualified reads a name as a table's or an alias, a dot, and a field's.
func (s Scope) qualified(name string) plan.Expr {
	for qualifier, rest := range typed.SplitsAtDots(name) {
		fields := s.Fields.Without(func(f Field) bool { return !slices.Contains(f.Qualifiers, qualifier) })
		if e := s.Among(fields, rest); e != nil {
			return e
		}
		if i := slices.IndexFunc(fields, func(f Field) bool { return f.Prefix != "" }); i >= 0 {
			if e := s.Among(fields, fields[i].Prefix+rest); e != nil {
				return e
			}
		}
	}
	return nil
}

// openField returns the open column that a name may turn out to be, or nil.
func (s Scope) openField(name string) plan.Expr {
	for _, f := range s.Fields {
		if !f.Open {
			continue
		}
		if _, matches := Wildcards(f.Name, name); matches {
			return f.Column
		}
	}
	return nil
}
