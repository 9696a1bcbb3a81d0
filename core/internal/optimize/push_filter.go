package optimize

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

var pushFilter = ruleFor("PushFilter",
	"The node below neither changes what the condition reads nor depends on the rows that it drops, so they can go earlier.",
	func(filter *plan.Filter, s sharing) plan.Node {
		switch input := s.own(filter.Input).(type) {
		case *plan.Project:
			if !anyVolatile(input.Items.Exprs()) {
				return filterBelow(filter, input, inTermsOf(input.Items))
			}
		case *plan.Sort:
			return filterBelow(filter, input, infallible(func(e plan.Expr) plan.Expr { return e }))
		case *plan.Expand:
			return filterBelow(filter, input, within(input.Input))
		case *plan.Aggregate:
			if len(input.Keys) > 0 && !anyVolatile(input.Measures.Exprs()) {
				return filterBelow(filter, input, infallible(inTermsOf(input.Keys)))
			}
		case *plan.Join:
			return filterJoin(filter, input)
		case *plan.Lateral:
			return filterLateral(filter, input)
		case *plan.Union:
			return filterBranches(filter, input)
		}
		return nil
	})

// translation restates a condition for the input of a node, or gives nil if it cannot go there.
type translation func(condition plan.Expr) plan.Expr

// inTermsOf translates the conditions that read only items that cost nothing to repeat.
func inTermsOf(items plan.Items) translation {
	definitions := items.Definitions()
	return func(condition plan.Expr) plan.Expr {
		if slices.ContainsFunc(plan.ColumnsIn(condition), func(c *plan.Column) bool { return !isTrivial(definitions[c]) }) {
			return nil
		}
		return plan.Substitute(condition, definitions)
	}
}

func isTrivial(e plan.Expr) bool {
	return e != nil && !plan.Contains(e, func(e plan.Expr) bool { _, call := e.(*plan.Call); return call })
}

// infallible is for a node that reads all its input. Below it, a condition meets rows that a
// later limit would have spared it.
func infallible(translate translation) translation {
	return func(condition plan.Expr) plan.Expr {
		if plan.MayFail(condition) {
			return nil
		}
		return translate(condition)
	}
}

// split moves the conditions that translate. One that may fail does not overtake another, which may be its guard.
func split(conditions []plan.Expr, translate translation) (moved, left []plan.Expr) {
	if anyVolatile(conditions) {
		return nil, conditions
	}
	for _, condition := range conditions {
		if translated := translate(condition); translated != nil && (len(left) == 0 || !plan.MayFail(condition)) {
			moved = append(moved, translated)
		} else {
			left = append(left, condition)
		}
	}
	return moved, left
}

// filtered puts conditions, if there are any, over a node.
func filtered(input plan.Node, conditions []plan.Expr, origin plan.Node) plan.Node {
	if len(conditions) == 0 {
		return input
	}
	return &plan.Filter{Unary: plan.Over(input, origin.Span()), Conditions: conditions}
}

func filterBelow(filter *plan.Filter, node plan.Node, translate translation) plan.Node {
	moved, left := split(filter.Conditions, translate)
	if len(moved) == 0 {
		return nil
	}
	return filtered(node.WithInputs(filtered(node.Inputs()[0], moved, filter)), left, filter)
}

func filterBranches(filter *plan.Filter, union *plan.Union) plan.Node {
	if anyVolatile(filter.Conditions) || slices.ContainsFunc(filter.Conditions, plan.IsCorrelated) {
		return nil
	}
	branches := make([]plan.Node, len(union.Branches))
	for i, branch := range union.Branches {
		sources := make(plan.Items, len(union.Output))
		for k, column := range union.Output {
			sources[k] = plan.Item{Column: column, Expr: union.Sources[i][k]}
		}
		moved, _ := split(filter.Conditions, inTermsOf(sources))
		branches[i] = filtered(branch, moved, filter)
	}
	return union.WithInputs(branches...)
}
