package bind

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// Runner gives all rows of a plan, or nil if it has none, to a command whose columns depend on them.
// Without one nothing is run, and those columns stay open.
type Runner func(*plan.Plan) (*vector.Batch, error)

// leaveOpen replaces a field by one that stands for all whose names match a pattern.
func (r *relation) leaveOpen(column *plan.Column, pattern string) {
	item, fields := plan.Define(pattern, column), slices.Clone(r.fields)
	fields[r.position(column.Name)] = field{Column: item.Column, open: true}
	r.show(fields, item)
}

// openField returns the open column that a name may turn out to be, or nil.
func (r *relation) openField(name string) plan.Expr {
	for _, f := range r.fields {
		if !f.open {
			continue
		}
		if _, matches := wildcards(f.Name, name); matches {
			return f.Column
		}
	}
	return nil
}
