package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("union", bindUnion, takes{"maxout": natural}).place = anywhere
	declare("multisearch", bindMultisearch, nil).place = first
}

func bindUnion(r *relation, cmd *ast.Union) error {
	if err := r.unite(cmd, widenOrSpell); err != nil {
		return err
	}
	if most := r.options.count("maxout", 0); most > 0 {
		r.limit(most, 0)
	}
	return nil
}

// bindMultisearch gives the latest events first, if the rows have a time.
func bindMultisearch(r *relation, cmd *ast.Union) error {
	for _, from := range cmd.Datasets {
		if from.Subsearch == nil {
			return mistake(from, "multisearch takes subsearches in brackets").WithHint("write [search source=TABLE], or use union")
		}
	}
	if err := r.unite(cmd, r.sameKind); err != nil {
		return err
	}
	if i := r.position("@timestamp"); i >= 0 {
		r.sort(plan.SortKey{Column: r.fields[i].Column, Descending: true})
		r.sorted = true
	}
	return nil
}

// unite concatenates the rows so far, if there are any, and those of each dataset.
func (r *relation) unite(cmd *ast.Union, reconcile reconciler) error {
	var parts []*relation
	if r.node != nil {
		parts = append(parts, r)
	}
	for _, from := range cmd.Datasets {
		part, err := r.dataset(from)
		if err != nil {
			return err
		}
		parts = append(parts, part)
	}
	if len(parts) < 2 {
		return mistake(cmd, "%s needs at least two datasets", cmd.Name.Text)
	}
	return r.concatenate(parts, reconcile)
}
