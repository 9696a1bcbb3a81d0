package optimize

import (
	"slices"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
)

var factorOr = ruleFor("FactorOr",
	"What every branch of an `or` demands must hold anyway, so it can be a key of the join, or filter one side first.",
	func(join *plan.Join, _ sharing) plan.Node {
		if join.Factored || !plan.AreHarmless(join.Conditions) {
			return nil
		}
		var implied []plan.Expr
		for _, condition := range join.Conditions {
			implied = append(implied, impliedBy(condition, join)...)
		}
		if len(implied) == 0 {
			return nil
		}
		factored := *join
		factored.Conditions, factored.Factored = slices.Concat(implied, join.Conditions), true
		return &factored
	})

// impliedBy returns what follows from a disjunction over both sides: the conjuncts that all branches
// share and, for each side, that it meets what some branch asks of it.
func impliedBy(condition plan.Expr, join *plan.Join) (implied []plan.Expr) {
	const mostBranches = 16
	disjuncts := plan.Disjuncts(condition)
	if len(disjuncts) < 2 || len(disjuncts) > mostBranches {
		return nil
	}
	readsLeft, readsRight := plan.Reads(join.Left), plan.Reads(join.Right)
	if !readsLeft(condition) || !readsRight(condition) {
		return nil
	}
	branches := make([][]plan.Expr, len(disjuncts))
	for i, disjunct := range disjuncts {
		branches[i] = plan.Conjuncts(disjunct)
	}
	for _, conjunct := range slices.Clone(branches[0]) {
		isIt := func(other plan.Expr) bool { return isSameCondition(conjunct, other) }
		if slices.ContainsFunc(branches, func(branch []plan.Expr) bool { return !slices.ContainsFunc(branch, isIt) }) {
			continue
		}
		implied = append(implied, conjunct)
		for i := range branches {
			branches[i] = slices.DeleteFunc(branches[i], isIt)
		}
	}
	for _, readsOther := range []func(plan.Expr) bool{readsRight, readsLeft} {
		var demands []plan.Expr
		for _, branch := range branches {
			if own := slices.DeleteFunc(slices.Clone(branch), readsOther); len(own) > 0 {
				demands = append(demands, connect("and", own, join))
			}
		}
		if len(demands) == len(branches) {
			implied = append(implied, connect("or", demands, join))
		}
	}
	return implied
}

func connect(connective string, operands []plan.Expr, origin plan.Node) plan.Expr {
	all := operands[0]
	for _, operand := range operands[1:] {
		all = bound(function.Scalar(connective), nil, origin, all, operand)
	}
	return all
}

// isSameCondition extends plan.Same to operators and casts. Other calls may have options that their arguments do not show.
func isSameCondition(a, b plan.Expr) bool {
	x, _ := a.(*plan.Call)
	y, _ := b.(*plan.Call)
	if x == nil || y == nil {
		return plan.Same(a, b)
	}
	isPlain := x.Function == nil || function.IsInfix(x.Name) || x.Name == "in" || x.Name == "between"
	return isPlain && x.Name == y.Name && x.Type().Equal(y.Type()) && slices.EqualFunc(x.Args, y.Args, isSameCondition)
}
