package compat

import (
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:      "syntax-missing-comma",
		Kind:    BadSyntax,
		Doc:     "The fields of `lookup` need commas between them.",
		Example: "source=employees | lookup accounts account_number as employee_id replace city state",
		Message: "a cluster needs a comma before this",
		Syntax: hooks(on(func(q Query, cmd *ast.Lookup) {
			for _, list := range [][]ast.Alias{cmd.Keys, cmd.Outputs} {
				for i := 1; i < len(list); i++ {
					if !q.hasComma(list[i-1], list[i]) {
						q.ReportWithFix(list[i], replace("Add a comma", ast.At{Start: list[i-1].End, End: list[i-1].End}, ","))
					}
				}
			}
		})),
	}, Rule{
		ID:      "syntax-stray-comma",
		Kind:    BadSyntax,
		Doc:     "No comma parts the averages of `trendline`, the subsearches of `multisearch`, the targets of `foreach`, or the first two fields of `xyseries`.",
		Example: "source=employees | trendline sma(2, salary) as a, wma(2, salary) as b",
		Message: "a cluster takes no comma here",
		Syntax: hooks(
			on(func(q Query, cmd *ast.Trendline) { checkNoCommas(q, cmd.Averages...) }),
			on(func(q Query, cmd *ast.Foreach) { checkNoCommas(q, cmd.Targets...) }),
			on(func(q Query, cmd *ast.XYSeries) { checkNoCommas(q, cmd.X, cmd.YName) }),
			on(func(q Query, cmd *ast.Union) {
				if cmd.Name.Text == "multisearch" {
					checkNoCommas(q, cmd.Datasets...)
				}
			}),
		),
	}, Rule{
		ID:      "syntax-parenthesized-name",
		Kind:    BadSyntax,
		Doc:     "Only `flatten` takes parentheses after `as`.",
		Example: "source=accounts | bin age span=10 as (decade)",
		Message: "a cluster takes no parentheses around this name",
		Syntax: hooks(on(func(q Query, cmd *ast.OnField) {
			if len(cmd.As) != 1 || cmd.Name.Text == "flatten" || q.charBefore(cmd.As[0]) != '(' {
				return
			}
			name := cmd.As[0]
			group := ast.At{Start: strings.LastIndexByte(q.Text[:name.Start], '('), End: name.End + strings.IndexByte(q.Text[name.End:], ')') + 1}
			q.ReportWithFix(group, replace("Remove them", group, " "+q.Source(name)))
		})),
	}, Rule{
		ID:      "syntax-join-without-on",
		Kind:    BadSyntax,
		Doc:     "A join on a list of fields takes its type only as `type=`, and no aliases.",
		Example: "source=employees | left join email accounts",
		Message: "a cluster takes %s only in a join with on",
		Syntax:  hooks(on(checkJoinOnFields)),
	}, Rule{
		ID:   "syntax-subsearch-start",
		Kind: BadSyntax,
		Doc: "No pipe comes before a subsearch's `search`. That of `appendcol` has at least one command, and no source or first pipe. " +
			"Only a whole query can start with `makeresults` or `describe`, and a dataset of `union` takes no alias.",
		Example: "source=employees | appendcol [source=accounts | fields city]",
		Message: "a cluster does not take %s",
		Syntax: hooks(on(func(q Query, pipeline *ast.Pipeline) {
			if pipeline == q.Pipeline || len(pipeline.Commands) == 0 {
				return
			}
			if _, isSearch := pipeline.Commands[0].(*ast.Search); isSearch {
				q.checkNoFirstPipe(pipeline)
			}
		}).given(bracket), on(checkAppended), on(func(q Query, cmd *ast.Union) {
			for _, dataset := range cmd.Datasets {
				if dataset.As != nil {
					q.Report(dataset.As, "an alias here")
				}
			}
		})),
	})
}

func (q Query) hasComma(before, after ast.Node) bool {
	return strings.Contains(q.Source(gap(before, after)), ",")
}

func checkNoCommas[N ast.Node](q Query, list ...N) {
	for i := 1; i < len(list); i++ {
		if between := gap(list[i-1], list[i]); strings.TrimSpace(q.Source(between)) == "," {
			q.ReportWithFix(between, replace("Remove the comma", between, " "))
		}
	}
}

func checkJoinOnFields(q Query, cmd *ast.Join) {
	if cmd.On != nil {
		return
	}
	hasType := false
	for _, option := range cmd.Options {
		switch strings.ToLower(option.Name.Text) {
		case "left", "right":
			q.Report(option, "an alias")
		case "type":
			hasType = true
		}
	}
	if cmd.Right.As != nil {
		q.Report(cmd.Right.As, "an alias")
	}
	if cmd.Kind == nil {
		return
	}
	var fix *diag.Fix
	switch head := (ast.At{Start: cmd.Start, End: cmd.Name.End}); {
	case cmd.Kind.Text == "cross" && len(cmd.Fields) == 0:
		fix = replace("Join on a condition that always holds", cmd, "join on 1 = 1 "+q.Source(cmd.Right))
		if len(cmd.Options) > 0 {
			fix = nil
		}
	case hasType:
		fix = replace("Keep only type=", head, "join")
	default:
		fix = replace("Use type=", head, "join type="+cmd.Kind.Text)
	}
	q.ReportWithFix(cmd.Kind, fix, "a type before the word join")
}

// firstPipe returns the pipe before a subsearch's first command, if there is one.
func (q Query) firstPipe(pipeline *ast.Pipeline) (pipe ast.At, found bool) {
	i := strings.IndexByte(q.Text[pipeline.Start:pipeline.Commands[0].Span().Start], '|')
	return ast.At{Start: pipeline.Start + i, End: pipeline.Start + i + 1}, i >= 0
}

func (q Query) checkNoFirstPipe(pipeline *ast.Pipeline) {
	if pipe, found := q.firstPipe(pipeline); found {
		q.ReportWithFix(pipe, replace("Remove the pipe", pipe, ""), "a pipe here")
	}
}

func checkAppended(q Query, cmd *ast.Append) {
	if len(cmd.Pipeline.Commands) == 0 {
		if cmd.Name.Text != "append" {
			q.Report(cmd.Pipeline, "an empty subsearch here")
		}
		return
	}
	first := cmd.Pipeline.Commands[0]
	_, isSearch := first.(*ast.Search)
	_, hasPipe := q.firstPipe(cmd.Pipeline)
	switch name := first.Keyword().Text; {
	case name == "makeresults" || name == "describe":
		q.Report(first.Keyword(), name+" in a subsearch")
	case cmd.Name.Text == "appendcol" && isSearch:
		q.Report(first, "a source in appendcol")
	case cmd.Name.Text == "appendcol":
		q.checkNoFirstPipe(cmd.Pipeline)
	case cmd.Name.Text == "append" && !isSearch && !hasPipe:
		q.Report(first, "a subsearch that starts with neither a source nor a pipe")
	}
}
