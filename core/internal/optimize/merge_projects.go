package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var mergeProjects = ruleFor("MergeProjects",
	"A projection that changes nothing can go, and two in a row can be one if nothing is then computed twice.",
	func(project *plan.Project, s sharing) plan.Node {
		if isIdle(project.Items, project.Input) {
			return project.Input
		}
		inner, ok := s.own(project.Input).(*plan.Project)
		if !ok || anyVolatile(inner.Items.Exprs()) {
			return nil
		}
		definitions, moved := inner.Items.Definitions(), map[*plan.Column]bool{}
		merged := make(plan.Items, len(project.Items))
		for i, item := range project.Items {
			for _, column := range plan.ColumnsIn(item.Expr) {
				if !isTrivial(definitions[column]) && (item.Expr != column || moved[column]) {
					return nil
				}
				moved[column] = moved[column] || item.Expr == column
			}
			merged[i] = plan.Item{Column: item.Column, Expr: plan.Substitute(item.Expr, definitions)}
		}
		return &plan.Project{Unary: plan.Over(inner.Input, project.Span()), Items: merged}
	})

// isIdle reports whether the items are just the input's columns. Their order does not matter, as
// consumers find columns by identity.
func isIdle(items plan.Items, input plan.Node) bool {

	return len(items) == len(input.Columns()) && !slices.ContainsFunc(items, func(item plan.Item) bool { return item.Expr != item.Column })
}
