package compat

import (
	"cmp"
	"fmt"
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/syntax/ast"
)

// Query is a bound query, as one rule sees it.
type Query struct {
	*ast.Query
	Bound *bind.Bound // nil for a Syntax hook

	rule *Rule
	env  *queryenv.Env
}

// Command is one command of a query.
type Command struct {
	Query
	*bind.Stage
}

// Call is one call of a query.
type Call struct {
	Query
	*expr.Call
}

// Report notes that the query meets the rule at a node. args fill the rule's message.
func (q Query) Report(at ast.Node, args ...any) { q.env.Report(q.rule.ID, at.Span(), args...) }

// ReportWithFix is Report with an edit that keeps the query's rows, and that a cluster takes.
func (q Query) ReportWithFix(at ast.Node, fix *diag.Fix, args ...any) {
	q.env.AddFinding(diag.Finding{Rule: q.rule.ID, Span: at.Span(), Args: args, Fix: q.keepingColumnName(fix)})
}

// Check runs every rule's hooks on a bound query, and adds what they find to env. A cancel ends it early.
func Check(query *ast.Query, bound *bind.Bound, env *queryenv.Env) {
	Query{Query: query, Bound: bound, env: env}.check(cuesInText(query.Text) | cuesInBound(bound))
}

func (q Query) check(seen cues) {
	q.checkWhole(seen | callCues)
	q.checkCommands(seen | callCues)
	q.checkCalls(seen)
	q.checkSyntax(seen) // last, since where a rule has both kinds of hook, the other knows more
}

func (q Query) checkWhole(seen cues) {
	var present commandSet
	for _, stage := range q.Bound.AllStages {
		present |= commandBit(stage.Declared)
	}
	for _, q.rule = range queryRules {
		if (q.rule.needed == 0 || q.rule.needed&present != 0) && q.rule.Given&seen != 0 {
			q.rule.Query(q)
		}
	}
}

func (q Query) checkCommands(seen cues) {
	for i, stage := range q.Bound.AllStages {
		if q.isCancelled(i) {
			return
		}
		for _, q.rule = range commandRules[stage.Declared.Number] {
			if q.rule.Given&seen != 0 {
				q.rule.Command(Command{q, stage})
			}
		}
	}
}

func (q Query) checkCalls(inQuery cues) {
	for i := range q.Bound.Calls {
		if q.isCancelled(i) {
			return
		}
		call := &q.Bound.Calls[i]
		seen := inQuery | cuesInCall(call)
		for _, rules := range [...][]*Rule{anyCallRules, callRules[call.Name]} {
			for _, q.rule = range rules {
				if q.rule.Given&seen != 0 {
					q.rule.Call(Call{q, call})
				}
			}
		}
	}
}

// isCancelled asks only now and then, as that reads the host's clock, which costs more than most hooks do.
func (q Query) isCancelled(step int) bool { return (step+1)%64 == 0 && q.env.Context.Err() != nil }

// Warnings words the findings, in the order in which they stand in the query.
func Warnings(findings []diag.Finding) []diag.Warning {
	warnings := make([]diag.Warning, len(findings))
	for i, finding := range inTextOrder(findings) {
		rule := ruleOf(finding.Rule)
		warnings[i] = diag.Warning{Code: "cluster-differs", Message: fmt.Sprintf(rule.Message, finding.Args...), Span: finding.Span, Fix: finding.Fix}
		if rule.Kind.Refuses() {
			warnings[i].Code = "cluster-refuses"
		}
	}
	return warnings
}

// Refusal returns the first finding that a cluster would refuse, as the error of strict mode, or nil.
func Refusal(findings []diag.Finding) error {
	for _, finding := range inTextOrder(findings) {
		rule := ruleOf(finding.Rule)
		if !rule.Kind.Refuses() {
			continue
		}
		reason := diag.ClusterRefusesMeaning
		if rule.Kind == BadSyntax {
			reason = diag.ClusterRefusesSyntax
		}
		err := diag.Errorf(reason, rule.Message, finding.Args...).At(finding.Span)
		err.Fix = finding.Fix
		return err
	}
	return nil
}

func inTextOrder(findings []diag.Finding) []diag.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b diag.Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}
