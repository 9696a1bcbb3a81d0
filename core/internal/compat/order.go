package compat

import (
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:      "sort-before-head",
		Kind:    Wrong,
		Doc:     "A cluster runs a `sort` that follows the first `head` before it, and so takes its rows from the whole index.",
		Example: "source=employees | head 5 | sort - salary",
		Message: "a cluster sorts all rows before the earlier head, and so keeps other rows",
		Needs:   "head",
		Given:   runnable,
		Query: func(q Query) {
			if q.has("sort", "trendline") {
				q.reportIfChanged(func(n plan.Node) plan.Node {
					if sort, ok := n.(*plan.Sort); ok && q.madeBy(n, "sort", "trendline") {
						return q.sortedBeforeHead(sort)
					}
					return nil
				})
			}
		},
	}, Rule{
		ID:      "multisearch-sorts-first",
		Kind:    Wrong,
		Doc:     "A cluster runs the sort by time of `multisearch` before a `head` in a subsearch, which so takes the latest rows and not the first.",
		Example: "multisearch [search source=logs | head 1] [search source=logs | head 1]",
		Message: "within multisearch, a cluster's head takes the latest rows and not the first",
		Needs:   "multisearch",
		Given:   runnable,
		Query: func(q Query) {
			if q.has("head") {
				q.reportIfChanged(q.headOfLatest)
			}
		},
	}, Rule{
		ID:      "dropped-sort",
		Kind:    Differs,
		Doc:     "A sort is stable here. A cluster drops a `sort` that another follows, so it does not settle that one's ties.",
		Example: "source=employees | sort - salary | sort department",
		Message: "a cluster drops the sort before this one, so rows that tie come in another order; list all keys in one sort",
		Needs:   "sort",
		Given:   runnable,
		Query: func(q Query) {
			q.checkDroppedSorts("sort", func(n plan.Node) bool { _, ok := n.(*plan.Sort); return ok })
		},
	}, Rule{
		ID:      "first-ignores-sort",
		Kind:    Wrong,
		Doc:     "On a cluster, `first`, `last` and `take` in `stats` read the index's order, though a `sort` comes before them.",
		Example: "source=employees | sort - salary | stats first(name)",
		Message: "a cluster ignores the sort before first, last and take",
		Needs:   "sort",
		Given:   runnable,
		Query:   func(q Query) { q.checkDroppedSorts("stats", picksByOrder) },
	}, Rule{
		ID:      "dedup-order",
		Kind:    Differs,
		Doc:     "`dedup` keeps the rows' order. Without an earlier `sort`, a cluster orders them by the fields, so a `head` keeps others.",
		Example: "source=employees | dedup department | head 2",
		Message: "a cluster orders the rows by the fields of the earlier dedup, so this command meets them in another order; sort them first",
		Needs:   "dedup",
		Given:   runnable,
		Query:   func(q Query) { q.checkRegrouping("dedup", q.dedupKeys) },
	}, Rule{
		ID:      "eventstats-order",
		Kind:    Wrong,
		Doc:     "A cluster's `eventstats` brings the rows of each group together, even after a `sort`, so a `head` or a running aggregation meets them in another order.",
		Example: "source=employees | sort - salary | eventstats avg(salary) by department | head 3",
		Message: "a cluster's eventstats has brought each group's rows together, so this command meets them in another order; sort again before it",
		Needs:   "eventstats",
		Given:   runnable,
		Query:   func(q Query) { q.checkRegrouping("eventstats", windowKeys) },
	})
}

// sortedBeforeHead moves a head from below a sort to above it, or returns nil if a cluster would not.
// It does so by handing both to the index, which always sorts first.
func (q Query) sortedBeforeHead(sort *plan.Sort) plan.Node {
	isHead := func(n plan.Node) bool { _, ok := n.(*plan.Limit); return ok }
	all, head := without(sort.Input, isHead, addsFields)
	if head == nil {
		return nil
	}
	source := head.Inputs()[0]
	for addsFields(source) || plan.Is[*plan.Filter](source) {
		source = source.Inputs()[0]
	}
	_, isIndex := source.(*plan.Scan)
	for _, key := range sort.Uses() {
		isBucket := q.madeBy(source, "stats") && slices.Contains(source.Uses(), columnOf(plan.Origin(sort, key)))
		if !isBucket && (!isIndex || q.isTextOnly(sort, key)) {
			return nil
		}
	}
	return head.WithInputs(sort.WithInputs(all))
}

// headOfLatest puts a sort by time below a head that stands within multisearch.
func (q Query) headOfLatest(n plan.Node) plan.Node {
	head, ok := n.(*plan.Limit)
	encloses := func(stage *bind.Stage) bool {
		outer := stage.Command.Span()
		return isOneOf(stage, "multisearch") && outer.Start < n.Span().Start && n.Span().End < outer.End && stage.Scope.Fields.HasName("@timestamp")
	}
	if !ok || !q.madeBy(n, "head") || !slices.ContainsFunc(q.Bound.AllStages, encloses) {
		return nil
	}
	stamp := columnOf(q.stageOf(n).Scope.Lookup("@timestamp"))
	if stamp == nil {
		return nil
	}
	return head.WithInputs(&plan.Sort{Unary: head.Unary, Keys: []plan.SortKey{{Column: stamp, Descending: true}}})
}

func columnOf(e plan.Expr) *plan.Column {
	column, _ := e.(*plan.Column)
	return column
}

// isTextOnly reports whether a column is a text field without a keyword, which an index cannot sort or group by.
func (q Query) isTextOnly(n plan.Node, column *plan.Column) bool {
	return isTextOnlyAmong(q.stageOf(n).Before.Scope.Fields, column)
}

func isTextOnlyAmong(fields scope.Fields, column *plan.Column) bool {
	if column.T.Kind != types.StringKind || !column.T.Analyzed {
		return false
	}
	for _, f := range fields {
		if f.Column == column {
			return f.MultiFields != nil && f.MultiFields[f.Name+".keyword"] == nil
		}
	}
	return false
}

// checkDroppedSorts takes out each sort whose order reaches a command's node that drops it.
func (q Query) checkDroppedSorts(command string, drops func(plan.Node) bool) {
	follows := false
	for _, stage := range q.Bound.AllStages {
		for before := stage.Before; isOneOf(stage, command) && before != nil && !follows; before = before.Before {
			follows = isOneOf(before, "sort")
		}
	}
	if !follows {
		return
	}
	isSort := func(n plan.Node) bool { _, ok := n.(*plan.Sort); return ok && q.madeBy(n, "sort") }
	q.reportIfChanged(func(n plan.Node) plan.Node {
		if !drops(n) || !q.madeBy(n, command) {
			return nil
		}
		if unsorted, sort := without(n.Inputs()[0], isSort, isRowwise); sort != nil {
			return n.WithInputs(unsorted)
		}
		return nil
	})
}

// picksByOrder reports whether a node is an aggregation that an index computes, and that depends on the rows' order.
func picksByOrder(n plan.Node) bool {
	aggregate, ok := n.(*plan.Aggregate)
	calls := func(names ...string) bool {
		return slices.ContainsFunc(aggregate.Measures, func(m plan.Item) bool { return slices.Contains(names, m.Expr.(*plan.Call).Name) })
	}
	return ok && calls("first", "last", "take") && !calls("list", "values")
}

// checkRegrouping looks for a command that reads the order of rows which a cluster has grouped by some keys.
func (q Query) checkRegrouping(command string, keysOf func(plan.Node) []plan.Expr) {
	if !q.has("head", "streamstats", "trendline", "transpose") {
		return
	}
	regroups := func(n plan.Node) bool { return len(keysOf(n)) > 0 && q.madeBy(n, command) }
	q.reportIfChanged(func(n plan.Node) plan.Node {
		if !readsOrder(n) {
			return nil
		}
		_, grouped := without(n.Inputs()[0], regroups, isRowwise)
		if grouped == nil {
			return nil
		}
		return rewriteUpward(n, func(below plan.Node) plan.Node {
			if below == grouped {
				return sortedBy(grouped, keysOf(grouped))
			}
			return nil
		})
	})
}

func readsOrder(n plan.Node) bool {
	_, isLimit := n.(*plan.Limit)
	window, isWindow := n.(*plan.Window)
	return isLimit || isWindow && window.Frame != nil
}

func sortedBy(n plan.Node, values []plan.Expr) plan.Node {
	var keys plan.Items
	for _, value := range values {
		keys = append(keys, plan.Define("key", value))
	}
	keyed := &plan.Project{Unary: plan.Over(n, n.Span()), Items: slices.Concat(plan.Keep(n.Columns()...), keys)}
	return &plan.Sort{Unary: plan.Over(keyed, n.Span()), Keys: plan.Ascending(keys.Columns()...)}
}

func windowKeys(n plan.Node) []plan.Expr {
	if window, ok := n.(*plan.Window); ok {
		return window.Keys
	}
	return nil
}

// dedupKeys returns the fields of a dedup that a cluster hands to its index, as it does on rows that are not sorted.
func (q Query) dedupKeys(n plan.Node) []plan.Expr {
	dedup, ok := n.(*plan.Dedup)
	if !ok || dedup.Consecutive || dedup.Order().Rest != plan.FileOrder || len(dedup.Order().Keys) > 0 {
		return nil
	}
	isTextOnly := func(key plan.Expr) bool { column := columnOf(key); return column != nil && q.isTextOnly(dedup, column) }
	if slices.ContainsFunc(dedup.Keys, isTextOnly) {
		return nil
	}
	return dedup.Keys
}
