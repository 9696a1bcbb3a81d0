// Package order restates a plan for engines that keep no order between operators.
//
// Our operators pass rows on in a known order, and head, dedup, streamstats and reverse rely on it.
// Here that order becomes data: each node carries the columns that would sort its rows, whatever
// depends on the order names those columns, and one sort stands at the root.
package order

import (
	"context"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/optimize"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
)

// Unknown is the code of the warning that an answer depends on an order that no field states.
const Unknown = "order-unknown"

// Options are what the pass needs besides the plan.
type Options struct {
	Query    string
	Ordinals []string // the fields whose ascending order is that of the files
	// DataFusion avoids the shapes that its release 44 plans wrongly, or not at all.
	DataFusion bool
}

// Explicit returns a plan of Scan, Filter, Project, Aggregate, Union, Join (inner, outer, semi or
// anti), Window and Fetch.
func Explicit(p *plan.Plan, options Options) (*plan.Plan, []diag.Warning, error) {
	p, err := apply(p.Root, p.Fields, "RecognizeReverse", "Decorrelate", "MergeFilters", "MarkToSemiJoin")
	if err != nil {
		return nil, nil, err
	}
	s := &pass{Options: options, done: map[plan.Node]rows{}}
	if err := s.checkOrdinals(p.Root); err != nil {
		return nil, nil, err
	}
	nodes, _ := plan.Walk(p.Root)
	for _, n := range slices.Backward(nodes) {
		if s.done[n], err = s.restate(n); err != nil {
			return nil, nil, err
		}
	}
	result := s.done[p.Root]
	s.relyOn(result, nil)
	root := result.node
	if len(result.keys) > 0 {
		root = &Fetch{Unary: plan.Over(root, result.sortedAt), Keys: result.keys}
	}
	if p, err = apply(root, p.Fields, tidying...); err == nil && s.DataFusion {
		p, err = fenceLimits(p)
	}
	if err != nil {
		return nil, nil, err
	}
	return p, s.warnings, checkSharing(p.Root)
}

var tidying = []string{"MergeFilters", "PruneColumns", "MergeProjects"}

// apply runs the named rules alone. The others make nodes that only our executor has.
func apply(root plan.Node, fields []*plan.Column, rules ...string) (*plan.Plan, error) {
	var others []string
	for _, rule := range optimize.Rules {
		if !slices.Contains(rules, rule.Name) {
			others = append(others, rule.Name)
		}
	}
	p, _, err := optimize.Optimize(&plan.Plan{Root: root, Fields: fields}, &queryenv.Env{Context: context.Background()}, others...)
	return p, err
}

type pass struct {
	Options
	done     map[plan.Node]rows
	warned   []string // tables
	warnings []diag.Warning
}

func (s *pass) restate(node plan.Node) (rows, error) {
	var in rows
	if inputs := node.Inputs(); len(inputs) > 0 {
		in = s.done[inputs[0]]
	}
	switch n := node.(type) {
	case *plan.Scan:
		return s.scan(n), nil
	case *plan.Watch:
		return in, nil
	case *plan.Filter:
		return s.filter(n, in), nil
	case *plan.Project:
		return in.project(n, n.Items), nil
	case *plan.Sort:
		if concatenates(n) {
			return in, nil
		}
		return in.sort(n), nil
	case *plan.Reverse:
		s.relyOn(in, n)
		in.keys, in.counted = plan.Flip(in.keys), false
		return in, nil
	case *plan.Limit:
		return s.limit(n, in), nil
	case *plan.Aggregate:
		return s.aggregate(n, in), nil
	case *plan.Window:
		return s.window(n, in), nil
	case *plan.Dedup:
		return s.dedup(n, in)
	case *plan.Union:
		return s.union(n), nil
	case *plan.Join:
		return s.join(n, in, s.done[n.Right])
	case *plan.Lateral:
		return in, refuse(n, "this subquery").WithHint("it would have to run anew for each row; let it read the outer row only in where, with =")
	case *plan.RestartingWindow:
		return in, refuse(n, "reset_after").WithHint("it depends on the window's own results, which SQL cannot say")
	}
	return in, refuse(node, s.command(node))
}

func refuse(n plan.Node, what string) *diag.Error {
	return diag.Errorf(diag.NotExportable, "%s cannot be exported", what).At(n.Span())
}

// command returns the name of the command that a node comes from.
func (s *pass) command(n plan.Node) string {
	for word := range strings.FieldsSeq(s.Query[n.Span().Start:n.Span().End]) {
		if word[0] == '[' {
			return "this subquery"
		}
		return strings.ToLower(word)
	}
	return "this command"
}

// relyOn warns, once for a table, if the order that a node or else the result needs is partly unknown.
func (s *pass) relyOn(r rows, n plan.Node) {
	if r.unordered == nil || slices.Contains(s.warned, r.unordered.Table.Name) {
		return
	}
	table, span, subject, scope := r.unordered.Table.Name, r.unordered.Span(), "the order of the result", ""
	if n != nil {
		span, subject = n.Span(), s.command(n)
	}
	if !r.sortedAt.IsZero() {
		scope = "where sort keys are equal, "
	}
	s.warned = append(s.warned, table)
	s.warnings = append(s.warnings, diag.Warnf(Unknown, span,
		"%s%s depends on the order of the rows in %s, which other engines do not keep; name a field to order by", scope, subject, table))
}

func (s *pass) checkOrdinals(root plan.Node) error {
	var fields []string
	nodes, _ := plan.Walk(root)
	for _, n := range nodes {
		if scan, ok := n.(*plan.Scan); ok {
			for _, field := range scan.Table.Fields {
				fields = append(fields, field.Name)
			}
		}
	}
	for _, name := range s.Ordinals {
		if !slices.Contains(fields, name) {
			return diag.Errorf(diag.BadOption, "cannot order by %q: no table of the query has it as a top-level field", name)
		}
	}
	return nil
}

// checkSharing refuses random values in a node with two consumers, as the targets compute it for each.
func checkSharing(root plan.Node) error {
	nodes, _ := plan.Walk(root)
	shared := below(root, func(_ plan.Node, isShared bool) bool { return isShared })
	for _, n := range nodes {
		if shared[n] && slices.ContainsFunc(exprsOf(n), plan.IsVolatile) {
			return refuse(n, "rand").WithHint("a later command reads these rows twice, and would see other values each time")
		}
	}
	return nil
}

func exprsOf(node plan.Node) []plan.Expr {
	switch n := node.(type) {
	case *plan.Filter:
		return n.Conditions
	case *plan.Join:
		return n.Conditions
	case *plan.Project:
		return n.Items.Exprs()
	case *plan.Aggregate:
		return n.Measures.Exprs()
	case *Window:
		return n.Measures.Exprs()
	}
	return nil
}
