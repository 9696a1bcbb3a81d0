package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:      "syntax-computed-key",
		Kind:    BadSyntax,
		Doc:     "After `by` stand fields, without `as`, and perhaps one `span`. Compute any other key with `eval` first.",
		Example: "source=employees | stats count() by lower(department)",
		Message: "a cluster groups only by plain fields here",
		Syntax: hooks(on(func(q Query, cmd *ast.Stats) {
			for _, key := range cmd.By {
				_, isSpan := key.Expr.(*ast.Bucket)
				if isSpan && cmd.Name.Text == "timechart" {
					q.Report(key)
				} else if isComputed(key) {
					q.ReportWithFix(key, q.computeFirst(cmd, key))
				}
			}
		}), on(func(q Query, cmd *ast.Patterns) {
			if i := slices.IndexFunc(cmd.By, isComputed); i >= 0 {
				q.Report(cmd.By[i])
			}
		})),
	}, Rule{
		ID:      "syntax-span-place",
		Kind:    BadSyntax,
		Doc:     "A `span` is the first key or the last, with a comma between it and the others.",
		Example: "source=accounts | stats count() by gender, span(age, 10), state",
		Message: "a cluster needs the span first or last among the keys, with a comma beside it",
		Syntax: hooks(
			on(func(q Query, cmd *ast.Stats) { q.checkSpanPlace(cmd.By) }),
			on(func(q Query, cmd *ast.Patterns) { q.checkSpanPlace(cmd.By) }),
		),
	}, Rule{
		ID:      "syntax-window-count",
		Kind:    BadSyntax,
		Doc:     "`eventstats` and `streamstats` need `count()` in full, not `count` or `c()`.",
		Example: "source=employees | streamstats count",
		Message: "a cluster's %s needs count() in full",
		Syntax: hooks(on(func(q Query, cmd *ast.Stats) {
			if !isWindow(cmd) {
				return
			}
			for _, named := range cmd.Aggregates {
				call := named.Expr.(*ast.Call)
				if call.At == call.Name.At {
					q.ReportWithFix(call, replace("Use count()", call, "count()"), cmd.Name.Text)
				} else if call.Name.Text == "c" {
					q.ReportWithFix(call, replace("Use count()", call.Name, "count"), cmd.Name.Text)
				}
			}
		})),
	}, Rule{
		ID:      "row-number-frame",
		Kind:    Wrong,
		Doc:     "A cluster's `row_number()` counts rows only in a plain `streamstats`. In `eventstats` it gives 1 throughout, and `window` or `current=false` makes it repeat numbers.",
		Example: "source=employees | eventstats row_number() as n",
		Message: "here a cluster's row_number() repeats numbers; it counts rows only in streamstats without window= or current=false",
		For:     "eventstats streamstats",
		Command: func(c Command) {
			cmd := c.Command.(*ast.Stats)
			isPlain := cmd.Name.Text == "streamstats" && c.Options.Count("window") == 0 && c.Options.Flag("current")
			for _, named := range cmd.Aggregates {
				if named.Expr.(*ast.Call).Name.Text == "row_number" && !isPlain {
					c.Report(named.Expr)
				}
			}
		},
	}, Rule{
		ID:      "syntax-eval-argument",
		Kind:    BadSyntax,
		Doc:     "`eval(...)` stands only in `count`, with a condition, and not in `eventstats` or `streamstats`. Elsewhere `case(condition, 1)` does the same.",
		Example: "source=employees | stats sum(eval(salary > 10000))",
		Message: "a cluster takes eval(...) only as a condition to count",
		For:     "eval",
		Call: func(c Call) {
			eval := c.Written.(*ast.Call)
			inner := c.Source(eval.Args[0])
			switch {
			case c.Args[0].Type().Kind != types.BooleanKind:
				c.ReportWithFix(eval, replace("Remove eval", eval, inner))
			case !c.isCounted(eval):
				c.ReportWithFix(eval, replace("Use case", eval, "case("+inner+", 1)"))
			}
		},
	}, Rule{
		ID:      "syntax-field-only",
		Kind:    BadSyntax,
		Doc:     "`take`, `trendline` and the `start` of `graphlookup` read a field, and no other expression.",
		Example: "source=employees | stats take(lower(name), 2)",
		Message: "a cluster takes only a field here; give the value a name with eval first",
		Syntax: hooks(onCalls("take", func(q Query, call *ast.Call) {
			if len(call.Args) > 0 {
				q.checkIsPlain(call.Args[0])
			}
		}), onCalls("sma wma", func(q Query, call *ast.Call) {
			if len(call.Args) == 2 {
				q.checkIsPlain(call.Args[1])
			}
		}), on(func(q Query, cmd *ast.GraphLookup) {
			for _, start := range cmd.Start {
				q.checkIsPlain(start)
			}
		})),
	})
}

// isWindow reports whether a command keeps its input's rows and fields.
func isWindow(cmd *ast.Stats) bool {
	return cmd.Name.Text == "eventstats" || cmd.Name.Text == "streamstats"
}

func isComputed(key ast.Named) bool {
	switch key.Expr.(type) {
	case *ast.Bucket:
		return false
	case *ast.Field:
		return key.As != nil
	}
	return true
}

// computeFirst moves a key into an eval before its command.
func (q Query) computeFirst(cmd *ast.Stats, key ast.Named) *diag.Fix {
	name := q.Source(key.Expr)
	if key.As != nil {
		name = key.As.Name
	}
	// The eval would replace a field of that name, which the command or a later one may still read.
	readsName := func(node ast.Node) bool {
		f, ok := node.(*ast.Field)
		return ok && f.Name == name && within(f.Span(), cmd.Span()) && !within(f.Span(), key.Span())
	}
	if slices.ContainsFunc(q.Nodes, readsName) || isWindow(cmd) && key.As != nil {
		return nil
	}
	field := syntax.QuoteField(name)
	text := "eval " + field + " = " + q.Source(key.Expr) + " | " + q.edited(cmd, key, field)
	if isWindow(cmd) {
		text += " | fields - " + field
	}
	return replace("Compute it with eval", cmd, text)
}

func (q Query) checkSpanPlace(keys []ast.Named) {
	i := slices.IndexFunc(keys, func(key ast.Named) bool { _, isSpan := key.Expr.(*ast.Bucket); return isSpan })
	if i < 0 || len(keys) == 1 {
		return
	}
	last := len(keys) - 1
	if i == 0 && q.hasComma(keys[0], keys[1]) || i == last && q.hasComma(keys[last-1], keys[last]) {
		return
	}
	texts := []string{q.Source(keys[i])} // the span comes first in the result, wherever it stands
	for _, key := range slices.Delete(slices.Clone(keys), i, i+1) {
		texts = append(texts, q.Source(key))
	}
	q.ReportWithFix(keys[i], replace("Put the span first", ast.At{Start: keys[0].Start, End: keys[last].End}, strings.Join(texts, ", ")))
}

// isCounted reports whether an expression is the argument of a count that reduces rows.
func (c Call) isCounted(e ast.Expr) bool {
	if stats, ok := c.Command.(*ast.Stats); ok && isWindow(stats) {
		return false
	}
	return slices.ContainsFunc(c.Nodes, func(node ast.Node) bool {
		call, ok := node.(*ast.Call)
		return ok && (call.Name.Text == "count" || call.Name.Text == "c") && slices.Contains(call.Args, e)
	})
}

func (q Query) checkIsPlain(e ast.Expr) {
	switch e.(type) {
	case *ast.Field, *ast.Literal:
	default:
		q.Report(e)
	}
}
