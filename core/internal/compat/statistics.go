package compat

import (
	"slices"
	"strings"
	"time"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Rule{
		ID:      "top-zero",
		Kind:    Differs,
		Doc:     "`top 0` and `rare 0` keep all values, as in Splunk. A cluster keeps none.",
		Example: "source=employees | top 0 department",
		Message: "a cluster keeps no rows for a size of 0; write a large number",
		For:     "top rare",
		Command: func(c Command) {
			if size := c.Command.(*ast.Top).Count; size != nil && strings.Trim(size.Text, "0") == "" {
				c.Report(size)
			}
		},
	}, Rule{
		ID:      "series-of-non-numbers",
		Kind:    Refused,
		Doc:     "A cluster ranks the series of `chart` and `timechart` by their sums, and so fails on an aggregation that gives no number, unless `limit=0`.",
		Example: "source=employees | chart max(name) over level by department",
		Message: "a cluster cannot rank series whose values are of type %s; add limit=0",
		For:     "chart timechart",
		Command: func(c Command) {
			fields := c.Scope.Fields
			limit, _, _ := command.SeriesLimit(c.Options.Text("limit"))
			if len(fields) == 3 && limit > 0 && !fields[2].T.IsNumeric() {
				c.Report(c.Command, fields[2].T)
			}
		},
	}, Rule{
		ID:      "tied-series",
		Kind:    Differs,
		Doc:     "Of series that tie at the `limit` of `chart` or `timechart`, the first by name are kept. A cluster may keep any of them.",
		Example: "source=employees | chart limit=2 count() over remote by name",
		Message: "several series tie at the limit, and a cluster may keep others of them",
		Needs:   "chart timechart",
		Given:   runnable,
		Query: func(q Query) {
			if isQuick(q.Bound.Plan().Root) {
				q.reportIfChanged(q.favouringLastSeries)
			}
		},
	}, Rule{
		ID:      "reset-on-results",
		Kind:    Refused,
		Doc:     "On a cluster, `reset_after` cannot read the fields that its `streamstats` adds.",
		Example: "source=employees | streamstats reset_after=(total > 25000) sum(salary) as total",
		Message: "on a cluster, reset_after cannot read %q, which this streamstats adds",
		For:     "streamstats",
		Command: func(c Command) {
			reset := c.Command.(*ast.Stats).ResetAfter
			isNew := func(e ast.Expr) bool {
				f, ok := e.(*ast.Field)
				return ok && c.Scope.Fields.HasName(f.Name) && !c.Before.Scope.Fields.HasName(f.Name)
			}
			if reset == nil {
				return
			}
			if added := ast.Find(reset, isNew); added != nil {
				c.Report(added, added.(*ast.Field).Name)
			}
		},
	}, Rule{
		ID:      "global-window-with-object",
		Kind:    Refused,
		Doc:     "A cluster fails on `streamstats` with `window` and `by` if the rows have an object, unless `global=false`.",
		Example: "source=logs | streamstats window=2 count() by severityText",
		Message: "a cluster fails on a global window with by while the rows have an object, such as %q; drop it with fields first",
		For:     "streamstats",
		Command: func(c Command) {
			stats, fields := c.Command.(*ast.Stats), c.Before.Scope.Fields
			hasReset := stats.ResetBefore != nil || stats.ResetAfter != nil
			isJoined := c.Options.Count("window") > 0 && c.Options.Flag("global") && len(stats.By) > 0 && !hasReset
			if i := slices.IndexFunc(fields, func(f scope.Field) bool { return f.T.Kind == types.StructKind }); isJoined && i >= 0 {
				c.Report(stats, fields[i].Name)
			}
		},
	}, Rule{
		ID:      "span-of-negative",
		Kind:    Wrong,
		Doc:     "Where its index does not compute a `span` of whole numbers, a cluster rounds negative ones toward zero, so the bucket at 0 is twice as wide.",
		Example: "source=employees | eval n = 30 - age | stats count() by span(n, 10)",
		Message: "a cluster rounds negative whole numbers up here, into the next bucket",
		For:     "stats eventstats streamstats chart",
		Command: watchNegativeSpans,
	}, Rule{
		ID:      "timewrap-unread-bound",
		Kind:    Wrong,
		Doc:     "`timewrap` counts back from the upper bound of an earlier `where`. A cluster counts from now if that is a date alone, or part of a `between`.",
		Example: "source=logs | where @timestamp < '2025-03-19' | timechart span=1h count() | timewrap 1d",
		Message: "a cluster counts the periods back from now, as it reads only a bound such as @timestamp <= '2025-03-19 00:00:00'",
		For:     "timewrap",
		Command: func(c Command) {
			if c.Options.Choice("align") == "end" && hasUnreadBound(c.Before) {
				c.Report(c.Command)
			}
		},
	})
}

// favouringLastSeries rewrites the sort that ranks a chart's series, by their totals and then their names.
func (q Query) favouringLastSeries(n plan.Node) plan.Node {
	sort, ok := n.(*plan.Sort)
	if !ok || !plan.Is[*plan.Window](sort.Input) || len(sort.Keys) != 2 || !q.madeBy(n, "chart", "timechart") {
		return nil
	}
	flipped := *sort
	flipped.Keys = slices.Concat(sort.Keys[:1], plan.Flip(sort.Keys[1:]))
	return &flipped
}

func hasUnreadBound(stage *bind.Stage) bool {
	isUnread := func(test ast.Expr) bool {
		call, ok := test.(*ast.Call)
		if !ok || !slices.Contains([]string{"<", "<=", "between"}, call.Name.Text) {
			return false
		}
		f, _ := call.Args[0].(*ast.Field)
		bound, _ := call.Args[len(call.Args)-1].(*ast.Literal)
		if f == nil || f.Name != "@timestamp" || bound == nil {
			return false
		}
		text, _ := bound.Value.(string)
		return call.Name.Text == "between" || len(text) == len(time.DateOnly)
	}
	for ; stage != nil; stage = stage.Before {
		if where, ok := stage.Command.(*ast.Where); ok && slices.ContainsFunc(ast.Conjuncts(where.Condition), isUnread) {
			return true
		}
	}
	return false
}

func watchNegativeSpans(c Command) {
	isSpan := func(key ast.Named) bool { _, ok := key.Expr.(*ast.Bucket); return ok }
	if stats, ok := c.Command.(*ast.Stats); ok && !slices.ContainsFunc(stats.By, isSpan) {
		return
	}
	for n := c.Plan.Root; n.Span() == c.Command.Span() && len(n.Inputs()) > 0; n = n.Inputs()[0] {
		keys, isIndexed := windowKeys(n), false
		if aggregate, ok := n.(*plan.Aggregate); ok {
			keys = aggregate.Keys.Exprs()
			isIndexed, _ = readsIndex(aggregate)
		}
		for _, key := range keys {
			span, ok := key.(*plan.Call)
			if ok && span.Name == "number_span" && span.Type().IsInteger() && mayBeTruncated(n, span.Args[0], isIndexed) {
				c.watchRows(span.Impl, roundsNegativeDown, func() { c.Report(c.Command) })
			}
		}
	}
}

// mayBeTruncated is false of a table's column that an index puts in buckets, as it does so rightly.
func mayBeTruncated(n plan.Node, value plan.Expr, isIndexed bool) bool {
	if cast, ok := value.(*plan.Call); ok && cast.Function == nil {
		value = cast.Args[0]
	}
	return !isIndexed || plan.StoredValues(n, value) == nil
}

func roundsNegativeDown(in function.Input, start *vector.Vector, row int) bool {
	value, _ := in.Args[0].Value(row).(int64)
	return value < 0 && start.Value(row) != value
}
