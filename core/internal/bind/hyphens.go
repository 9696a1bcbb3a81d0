package bind

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
)

// hyphenated returns the field that a subtraction such as user-agent spells, unless its operands are all fields.
func (r *relation) hyphenated(call *ast.Call) plan.Expr {
	name := r.query.Source(call)
	if call.Name.Text != "-" || strings.Contains(name, " ") {
		return nil
	}
	if !r.hasUnknownField(call) {
		return nil
	}
	if outer := r.outerField(name); outer != nil {
		return outer
	}
	if _, qualified := r.wholeField(name); !qualified && !slices.Contains(r.paths(), name) {
		return nil
	}
	return r.lookup(name)
}

// cutAtHyphen explains an unknown field that is a piece of a name with hyphens, as in 2 * content-length. It may return nil.
func (r *relation) cutAtHyphen(f *ast.Field) *diag.Error {
	for _, name := range r.paths() {
		for before := 0; strings.Contains(name, "-") && before < len(name) && before <= f.Start; before++ {
			whole := diag.Span{Start: f.Start - before, End: f.Start - before + len(name)}
			if whole.End >= f.End && len(name) > f.End-f.Start && strings.HasPrefix(r.query.Text[whole.Start:], name) {
				return mistake(f, "unknown field %q", f.Name).WithHint("a hyphen subtracts here, so put %s in backticks", name).
					WithFix("Add backticks", whole, syntax.QuoteField(name))
			}
		}
	}
	return nil
}

func (r *relation) hasUnknownField(e ast.Expr) bool {
	_, unknown := findExpr(e, func(e ast.Expr) bool {
		f, ok := e.(*ast.Field)
		return ok && r.lookup(f.Name) == nil && r.outerField(f.Name) == nil
	})
	return unknown
}
