package compat

import (
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// Only a cluster's older engine has consecutive=true, so the whole query goes to that one.

func init() {
	declare(Rule{
		ID:   "consecutive-needs-old-engine",
		Kind: Refused,
		Doc: "A cluster runs a query that has `dedup consecutive=true` on its older engine, which lacks most commands, wildcards in `fields`, " +
			"and the newer functions.",
		Example: "source=employees | dedup level consecutive=true | addcoltotals",
		Message: "with consecutive=true a cluster uses its older engine, which has no %s",
		For:     "dedup",
		Command: func(c Command) {
			if !c.Options.Flag("consecutive") {
				return
			}
			if lacking := c.lackedByOldEngine(); lacking != "" {
				c.Report(c.Options.Word("consecutive"), lacking)
			}
		},
	}, Rule{
		ID:   "dedup-sorts-by-other-field",
		Kind: Wrong,
		Doc: "If the rows have an object and no `fields` lists their fields, a cluster's `dedup` may take another field for that of an earlier `sort`, " +
			"and so keep other rows.",
		Example: "source=t | sort z | dedup k",
		Table: Table{
			`{"k":{"type":"long"},"z":{"type":"long"},"m":{"type":"long"},"b":{"properties":{"x":{"type":"long"}}}}`,
			`{"k":1,"z":2,"m":1,"b":{"x":1}} {"k":1,"z":1,"m":2,"b":{"x":2}}`,
		},
		Message: "while the rows have an object, a cluster's dedup may sort by another field and keep other rows; list the fields that you need",
		Needs:   "dedup",
		Given:   runnable,
		Query:   checkSortBeforeDedup,
	}, Rule{
		ID:      "consecutive-before-head",
		Kind:    Wrong,
		Doc:     "Right after `dedup consecutive=true`, a cluster's `head` skips the first row.",
		Example: "source=employees | dedup level consecutive=true | head 3",
		Message: "after dedup consecutive=true, a cluster's head skips the first row",
		For:     "head",
		Command: func(c Command) {
			before := c.Before
			for isOneOf(before, "fields", "table", "eval", "rename") {
				before = before.Before
			}
			if isOneOf(before, "dedup") && before.Options.Flag("consecutive") {
				c.Report(c.Command)
			}
		},
	})
}

var (
	oldCommands  = []string{"search", "where", "fields", "table", "rename", "stats", "dedup", "sort", "eval", "head", "top", "rare", "parse", "grok", "patterns", "fillnull", "trendline"}
	newFunctions = []string{"coalesce", "isempty", "isblank", "tostring", "tonumber"}
)

// lackedByOldEngine names something in the query that the older engine is known to lack, or nothing.
func (q Query) lackedByOldEngine() string {
	if i := slices.IndexFunc(q.Bound.AllStages, func(stage *bind.Stage) bool { return !isOneOf(stage, oldCommands...) }); i >= 0 {
		return q.Bound.AllStages[i].Command.Keyword().Text
	}
	if len(q.Bound.AllStages) > len(q.Bound.Stages) {
		return "subqueries"
	}
	for _, cmd := range q.Pipeline.Commands {
		if fields, ok := cmd.(*ast.Fields); ok && slices.ContainsFunc(fields.Fields, func(f *ast.Field) bool { return scope.IsPattern(f.Name) }) {
			return "wildcards"
		}
	}
	for _, call := range q.Bound.Calls {
		if slices.Contains(newFunctions, call.Name) || call.Function != nil && call.Function.Family.Name == "collection" {
			return call.Name
		}
	}
	return ""
}

func checkSortBeforeDedup(q Query) {
	showsObject := slices.ContainsFunc(q.Bound.Plan().Fields, func(f *plan.Column) bool { return f.T.Kind == types.StructKind })
	if !showsObject || slices.ContainsFunc(q.Pipeline.Commands, listsFields) {
		return
	}
	isSort := func(n plan.Node) bool { return plan.Is[*plan.Sort](n) && q.madeBy(n, "sort") }
	q.reportIfChanged(func(n plan.Node) plan.Node {
		dedup, ok := n.(*plan.Dedup)
		if !ok || dedup.Consecutive || !q.madeBy(n, "dedup") || !isSort(dedup.Input) {
			return nil
		}
		sort := dedup.Input.(*plan.Sort)
		if !plan.Is[*plan.Scan](belowRowwise(sort.Input)) {
			return nil
		}
		opposite := &plan.Sort{Unary: sort.Unary, Keys: plan.Flip(sort.Keys)}
		return sort.WithInputs(dedup.WithInputs(opposite))
	})
}
