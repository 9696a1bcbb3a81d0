// Package compat knows where an OpenSearch cluster refuses a query that runs here, or answers it
// otherwise. Each such case is one Rule, which the warnings, strict mode and the manual all read.
package compat

import (
	"cmp"
	"slices"
	"strings"

	"ppl-playground/core/internal/command"
)

// Kind is what a cluster does with a query that meets a rule.
type Kind uint8

// The kinds. The first two warn cluster-refuses, and the others cluster-differs.
const (
	BadSyntax Kind = iota // it cannot parse the query
	Refused               // it parses the query, but fails on its types or values
	Wrong                 // it loses or invents data, or contradicts its reference
	Differs               // it keeps to a limit or a design that we do not
)

// Refuses reports whether a cluster gives an error, and not other rows.
func (k Kind) Refuses() bool { return k == BadSyntax || k == Refused }

// Rule is one way in which a cluster departs from this engine.
//
// Its hooks look at a query once it is bound. What only the binder or the rows can reveal is instead
// reported where it is found, by queryenv.Env.Report with the rule's ID.
type Rule struct {
	ID      string
	Kind    Kind
	Doc     string // for the manual, in Markdown: the case, and what a cluster does in it
	Example string // a minimal query on the sample tables that meets the rule; run as a test
	Table   Table  // that the example reads as `t`, if the samples will not do
	Message string // of the warning: a format for the arguments of a report

	Syntax  []syntaxHook  // see the nodes of the AST, and need no table, so the formatter can use them too
	Query   func(Query)   // sees the query once
	Command func(Command) // sees each command, those of subsearches too
	Call    func(Call)    // sees each call, operator, cast and aggregation that the user wrote
	// For limits Command or, without that hook, Call to the commands or functions of these names, between spaces. A cast is "cast".
	For string
	// Needs limits Query to the queries that have one of these commands, between spaces.
	Needs string
	// Given limits Query, Command and Call to where one of these cues is seen.
	Given cues

	needed commandSet
}

// Table is the least that an example needs.
type Table struct {
	Properties string // of its mapping, as JSON
	Documents  string // as JSON, with a space between them
}

var (
	rules      []*Rule // in order of ID
	queryRules []*Rule

	// By a command's number, and by the names in For.
	commandRules = make([][]*Rule, len(command.All()))
	callRules    = map[string][]*Rule{}
	anyCallRules []*Rule
)

func find(id string) (position int, found bool) {
	return slices.BinarySearchFunc(rules, id, func(r *Rule, id string) int { return strings.Compare(r.ID, id) })
}

func declare(declared ...Rule) {
	for i := range declared {
		rule := &declared[i]
		position, taken := find(rule.ID)
		if taken {
			panic("compat: rule declared twice: " + rule.ID)
		}
		rules = slices.Insert(rules, position, rule)
		rule.Given = cmp.Or(rule.Given, always)
		indexSyntaxHooks(rule)
		if rule.Query != nil {
			rule.needed = commandsNamed(strings.Fields(rule.Needs)...)
			queryRules = append(queryRules, rule)
		}
		if rule.Command != nil {
			indexCommandHook(rule)
		}
		if rule.Call != nil {
			indexCallHook(rule)
		}
	}
}

func indexCommandHook(rule *Rule) {
	seen := command.All()
	if rule.For != "" {
		seen = nil
		for name := range strings.SplitSeq(rule.For, " ") {
			seen = append(seen, command.Named(name))
		}
	}
	for _, c := range seen {
		commandRules[c.Number] = append(commandRules[c.Number], rule)
	}
}

func indexCallHook(rule *Rule) {
	if rule.For == "" || rule.Command != nil {
		anyCallRules = append(anyCallRules, rule)
		return
	}
	for name := range strings.SplitSeq(rule.For, " ") {
		callRules[name] = append(callRules[name], rule)
	}
}

// Rules returns all rules in order of ID.
func Rules() []*Rule { return rules }

// commandSet has a bit for each command.
type commandSet uint64

// commandBit may be shared beyond 64 commands, which would only make a rule look more often.
func commandBit(c *command.Command) commandSet { return 1 << (c.Number % 64) }

func commandsNamed(names ...string) (set commandSet) {
	for _, name := range names {
		set |= commandBit(command.Named(name))
	}
	return set
}

func ruleOf(id string) *Rule {
	position, found := find(id)
	if !found {
		panic("compat: no rule " + id)
	}
	return rules[position]
}
