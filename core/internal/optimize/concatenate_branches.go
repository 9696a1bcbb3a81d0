package optimize

import (
	"math"
	"slices"

	"ppl-playground/core/internal/plan"
)

var concatenateBranches = ruleFor("ConcatenateBranches",
	"Each input has one value of the sort key, and those rise, so reading the inputs in turn gives the sorted order.",
	func(sort *plan.Sort, s sharing) plan.Node {
		union := unionInKeyOrder(sort, s)
		if union == nil {
			return nil
		}
		inOrder := *union
		inOrder.InOrder = true
		return &inOrder
	})

// unionInKeyOrder returns the Union below a sort that does nothing but put its branches in order.
func unionInKeyOrder(sort *plan.Sort, s sharing) *plan.Union {
	union, _ := s.own(sort.Input).(*plan.Union)
	if union == nil || len(sort.Keys) != 1 || sort.Keys[0].Descending || sort.ReverseTies {
		return nil
	}
	position, previous := slices.Index(union.Output, sort.Keys[0].Column), int64(math.MinInt64)
	for i, branch := range union.Branches {
		project, _ := branch.(*plan.Project)
		if project == nil {
			return nil
		}
		literal, _ := project.Items.DefinitionOf(union.Sources[i][position]).(*plan.Literal)
		if literal == nil {
			return nil
		}
		key, ok := literal.Value.(int64)
		if !ok || key <= previous {
			return nil
		}
		previous = key
	}
	return union
}
