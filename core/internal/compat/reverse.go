package compat

import (
	"slices"

	"ppl-playground/core/internal/plan"
)

func init() {
	declare(Rule{
		ID:   "reverse-by-sorting",
		Kind: Differs,
		Doc: "`reverse` inverts the rows as they stand. A cluster flips the last sort but leaves its ties alone, so after totals only the summary row moves. " +
			"Without a sort it orders by `@timestamp` descending, and without that field it does nothing.",
		Example: "source=employees | reverse",
		Message: "a cluster gives other rows or another order, as %s",
		Needs:   "reverse",
		Given:   runnable,
		Query:   checkReverses,
	})
}

func checkReverses(q Query) {
	var firstReason string
	stage := q.changedBy(func(n plan.Node) plan.Node {
		sort, ok := n.(*plan.Sort)
		if !ok || !q.madeBy(n, "reverse") {
			return nil
		}
		reversed, reason := q.reversedByCluster(sort)
		if firstReason == "" {
			firstReason = reason
		}
		return reversed
	})
	if stage != nil {
		q.Report(stage.Command, firstReason)
	}
}

// reversedByCluster stands for the sort by descending row numbers that reverse is bound to.
func (q Query) reversedByCluster(reverse *plan.Sort) (_ plan.Node, reason string) {
	numbered := reverse.Input
	if rows, last := q.keepingSortKeys(numbered); last != nil {
		reason = "it flips the last sort, but not the rows that tie in it"
		if q.madeBy(last, "addcoltotals", "addtotals") {
			reason = "it moves the summary row to the top, but leaves the other rows as they are"
		}
		flipped := &plan.Sort{Unary: plan.Over(rows, reverse.Span()), Keys: plan.Flip(last.Keys)}
		if unsorted, found := without(rows, func(n plan.Node) bool { return n == last }, addsFields); found != nil {
			if early := q.sortedBeforeHead(flipped.WithInputs(unsorted).(*plan.Sort)); early != nil {
				return early, "it flips the last sort, and runs it on all rows before the earlier head"
			}
		}
		return flipped, reason
	}
	before := q.stageOf(reverse).Before
	if isOneOf(before, "streamstats") && numbersGroups(before.Plan.Root) {
		return nil, ""
	}
	stamp, _ := before.Scope.Lookup("@timestamp").(*plan.Column)
	if stamp == nil {
		return numbered, "it ignores a reverse that has neither a sort nor @timestamp before it"
	}
	latestFirst := &plan.Sort{Unary: reverse.Unary, Keys: []plan.SortKey{{Column: stamp, Descending: true}}}
	if early := q.sortedBeforeHead(latestFirst); early != nil {
		return early, "it sorts all rows by @timestamp descending instead, before the earlier head"
	}
	return latestFirst, "it sorts by @timestamp descending instead"
}

// numbersGroups reports whether streamstats has a `by`, for which a cluster numbers the rows and sorts by that.
func numbersGroups(n plan.Node) bool {
	for ; len(n.Inputs()) == 1; n = n.Inputs()[0] {
		if window, ok := n.(*plan.Window); ok {
			return len(window.Keys) > 0
		}
	}
	return false
}

// keepingSortKeys finds the sort that a cluster takes a node's order from, and returns the node with that sort's keys among its columns.
func (q Query) keepingSortKeys(n plan.Node) (plan.Node, *plan.Sort) {
	switch n := n.(type) {
	case *plan.Sort:
		if q.madeBy(n, "stats", "top", "rare", "append", "appendpipe", "union") {
			return n, nil // these sort only to give an order that a cluster does not promise
		}
		return n, n
	case *plan.Project, *plan.Filter, *plan.Limit, *plan.Dedup, *plan.Window, *plan.Watch:
		input, sort := q.keepingSortKeys(n.Inputs()[0])
		if sort == nil {
			return n, nil
		}
		kept := n.WithInputs(input)
		if project, ok := kept.(*plan.Project); ok {
			for _, key := range sort.Uses() {
				if !slices.Contains(project.Columns(), key) {
					project.Items = slices.Concat(project.Items, plan.Keep(key))
				}
			}
		}
		return kept, sort
	}
	return n, nil
}
