// Package ast is a query as it was written. It holds no parser types, and checks no meaning:
// function and option names are plain words that the binder resolves.
package ast

import "ppl-playground/core/internal/diag"

// Node is anything that stands somewhere in the query's text.
type Node interface{ Span() diag.Span }

// At gives a node its span.
type At diag.Span

// Span returns where the node stands.
func (a At) Span() diag.Span { return diag.Span(a) }

// Query is a whole query.
type Query struct {
	Text        string
	Explain     bool
	ExplainMode *Word // nil when not given
	Pipeline    *Pipeline
	// Nodes lists every pipeline, command, expression, dataset and named item, in no useful order.
	Nodes []Node
	// Commands lists the commands among them.
	Commands []Command
}

// Source returns a node's text as the user wrote it.
func (q *Query) Source(n Node) string { return q.Text[n.Span().Start:n.Span().End] }

// Pipeline is commands joined by `|`. In brackets, its span includes them, and it may be empty
// or lack a source. The binder decides which commands may come first.
type Pipeline struct {
	At
	Commands []Command
}

// Command is one stage of a pipeline. Its span leaves out the `|`.
type Command interface {
	Node
	Keyword() Word
	Settings() []Option
	WrittenOptions() []Option
}

// Verb is what every command has.
type Verb struct {
	At
	Name    Word     // in lower case, and as spelled: `table` or `fields`; "search" for a bare `source=`
	Options []Option // in the order written, wherever they stand in the command
	// Written is every name=value in the command's text. Unlike Options it has those that the command's
	// node holds in another form, such as the field= of rex.
	Written []Option
}

// Keyword returns the command's name.
func (v *Verb) Keyword() Word { return v.Name }

// Settings returns the command's options.
func (v *Verb) Settings() []Option { return v.Options }

// WrittenOptions returns Written.
func (v *Verb) WrittenOptions() []Option { return v.Written }

// Word is a name or a plain value, without its quotes and escapes: a table (`logs-2024.*`),
// a string, a number (`-1`), or text such as `1h`, `2log10`, `@timestamp` and `-7d@d`.
type Word struct {
	At
	Text   string
	Quoted bool // in single or double quotes
}

// Option is name=value.
type Option struct {
	At
	Name  Word // as spelled
	Value Word
}

// Named is an expression with an optional `as name`.
type Named struct {
	At
	Expr Expr
	As   *Field
}

// Assignment is field=expression.
type Assignment struct {
	At
	Field *Field
	Expr  Expr
}

// Alias is `field as name`. As is nil where it is optional and missing.
type Alias struct {
	At
	Field, As *Field
}

// Dataset is where rows come from: tables, or else a subsearch.
type Dataset struct {
	At
	Tables    []Word // may hold `*`; a backticked "a,b" is already split
	Subsearch *Pipeline
	As        *Word
}
