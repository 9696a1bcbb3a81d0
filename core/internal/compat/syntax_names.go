package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:   "syntax-name",
		Kind: BadSyntax,
		Doc: "A name needs backticks if it starts with a digit, holds anything but ASCII letters, digits, `_`, `-` and `*`, or is one of some forty " +
			"words such as `start`, `end`, `long`, `series` and `top10`. That goes for each part of a dotted name, and for a pattern such as `place.*`.",
		Example: "source=employees | eval end = hire_date",
		Message: "a cluster needs backticks around %s",
		Syntax: hooks(on(func(q Query, f *ast.Field) {
			if !losesItsEdge(q.Source(f)) {
				q.checkName(f, f.Name)
			}
		}).given(oddName), on(func(q Query, lambda *ast.Lambda) {
			for _, param := range lambda.Params {
				q.checkName(param, param.Text)
			}
		}), on(func(q Query, dataset ast.Dataset) {
			if dataset.As != nil {
				q.checkName(dataset.As, dataset.As.Text)
			}
		})),
		Given: droppedCharacter,
		Query: func(q Query) {
			for f := range q.fieldsThatLoseTheirEdge {
				if isStored(f.Name, q.Bound) {
					q.checkName(f, f.Name)
				}
			}
		},
	}, Rule{
		ID:      "dropped-letters",
		Kind:    Wrong,
		Doc:     "Outside quotes and backticks a cluster drops each character that it has no use for, so it calls this field `caf`.",
		Example: "source=employees | eval café = remote",
		Message: "without backticks, a cluster reads %s as %s",
		Given:   droppedCharacter,
		Query: func(q Query) {
			for f := range q.fieldsThatLoseTheirEdge {
				if !isStored(f.Name, q.Bound) {
					q.ReportWithFix(f, replace("Add backticks", f, backticked(f.Name)), f.Name, strings.TrimFunc(f.Name, isDropped))
				}
			}
		},
	}, Rule{
		ID:      "syntax-table-name",
		Kind:    BadSyntax,
		Doc:     "A table's name takes no quotes. It needs backticks where a field's would, but for a date at its end.",
		Example: "source='employees'",
		Message: "a cluster needs the table's name written as %s",
		Syntax: hooks(
			on(func(q Query, dataset ast.Dataset) { q.checkTables(dataset.Tables...) }),
			on(func(q Query, cmd *ast.Describe) { q.checkTables(cmd.Tables...) }),
			on(func(q Query, cmd *ast.Lookup) { q.checkTables(cmd.Table) }),
			on(func(q Query, cmd *ast.GraphLookup) { q.checkTables(cmd.Table) }),
		),
	})
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (q Query) checkName(at ast.Node, name string) {
	written := q.Source(at)
	if syntax.IsClusterName(written) || written == "*" || strings.Contains(written, "<<") {
		return
	}
	q.ReportWithFix(at, replace("Add backticks", at, backticked(name)), written)
}

// isDropped reports whether a cluster's lexer skips a character, as if it were a space.
func isDropped(r rune) bool {
	return r > '~' || r == '$' || r == '#' || r == '?' || r == ';' || r == '\\'
}

// losesItsEdge reports whether a cluster reads a name, but without some characters at its ends.
func losesItsEdge(written string) bool {
	if written == "" || !isDropped(rune(written[0])) && !isDropped(rune(written[len(written)-1])) {
		return false
	}
	rest := strings.TrimFunc(written, isDropped)
	return rest != "" && syntax.IsClusterName(rest)
}

func (q Query) fieldsThatLoseTheirEdge(yield func(*ast.Field) bool) {
	for _, node := range q.Nodes {
		if f, ok := node.(*ast.Field); ok && losesItsEdge(q.Source(f)) && !yield(f) {
			return
		}
	}
}

// isStored reports whether a name is that of a field of a table that starts a pipeline.
func isStored(name string, bound *bind.Bound) bool {
	return slices.ContainsFunc(bound.AllStages, func(s *bind.Stage) bool { return s.Before == nil && s.Scope.Lookup(name) != nil })
}

func (q Query) checkTables(tables ...ast.Word) {
	for _, table := range tables {
		written := q.Text[table.Start:table.End]
		if written[0] == '`' || syntax.IsClusterWord(written) || syntax.QuoteTable(written) == written {
			continue
		}
		if table.Quoted {
			written = written[1 : len(written)-1] // all of 'a,b'
		}
		q.ReportWithFix(table, replace("Write it so", table, syntax.QuoteTable(written)), syntax.QuoteTable(written))
	}
}
