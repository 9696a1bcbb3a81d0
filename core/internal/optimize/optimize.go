// Package optimize rewrites a plan into one that gives the same rows in the same order, with less work.
//
// A rule may remove an error but never add one, and neither moves nor copies a volatile expression.
// Nothing is pushed into a node that has two consumers.
package optimize

import (
	"cmp"
	"fmt"
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
)

// Rule is one kind of rewrite.
type Rule struct {
	Name string
	Why  string // one sentence on why the answer stays the same
	// prepare looks at the whole plan, and returns the rewrite for its nodes.
	prepare func(p *survey, env *queryenv.Env) rewrite
	// concerns, if set, tells the nodes that the rule looks at, so that it is spared the others.
	concerns func(plan.Node) bool
}

// survey is a plan with what one walk of it tells, which serves all rules until one changes it.
type survey struct {
	plan.Plan
	nodes []plan.Node // each before its inputs
	sharing
}

func (s *survey) setRoot(root plan.Node) {
	s.Root = root
	s.nodes, s.shared = plan.Walk(root)
}

// rewrite returns what is to take a node's place, or nil. Rewriting goes from the root
// down, so it sees a node's inputs as they were when it was prepared.
type rewrite func(plan.Node) plan.Node

// Rules are in the order in which they are tried.
var Rules = []*Rule{
	fuseTotals, concatenateBranches,
	recognizeReverse, cancelReverses, flipSort, pushReverse, scanBackward,
	mergeFilters, pushJoinConditions, pushFilter, factorOr, decorrelate, markToSemiJoin, filterInScan,
	dropNeedlessSort, mergeSorts, pushLimit, fuseSortLimit,
	dropDerivedKeys, factorSums,
	pruneColumns, mergeProjects,
}

// Step is one rule's changes to a plan.
type Step struct {
	Rule  *Rule
	After plan.Node
}

// maxPasses stops rules that would undo each other. Any plan on the way is correct.
const maxPasses = 12

// Optimize applies the rules, but for those named in skip, until none changes the plan.
func Optimize(p *plan.Plan, env *queryenv.Env, skip ...string) (*plan.Plan, []Step, error) {
	for _, name := range skip {
		if !slices.ContainsFunc(Rules, func(r *Rule) bool { return r.Name == name }) {
			return nil, nil, diag.Errorf(diag.BadOption, "unknown rule %q", name)
		}
	}
	current := &survey{Plan: *p}
	current.setRoot(p.Root)
	var steps []Step
	idle := 0 // how many rules in a row have changed nothing
	for turn := 0; idle < len(Rules) && turn < maxPasses*len(Rules); turn++ {
		rule := Rules[turn%len(Rules)]
		idle++
		if slices.Contains(skip, rule.Name) {
			continue
		}
		rewritten := current.rewrittenBy(rule, env)
		if rewritten == current.Root {
			continue
		}
		if err := env.Context.Err(); err != nil {
			return nil, nil, err
		}
		steps, idle = append(steps, Step{rule, rewritten}), 0
		current.setRoot(rewritten)
	}
	if err := check(current.Plan, steps, env); err != nil {
		return nil, nil, err
	}
	return &current.Plan, steps, nil
}

// rewrittenBy first looks for a node that a rule changes, since mostly there is none, and that costs far less than a rewrite.
func (s *survey) rewrittenBy(rule *Rule, env *queryenv.Env) plan.Node {
	change := untilCancelled(rule.prepare(s, env), env)
	for _, node := range s.nodes {
		if rule.concerns != nil && !rule.concerns(node) {
			continue
		}
		if changed := change(node); changed != nil {
			return plan.Rewrite(s.Root, func(n plan.Node) plan.Node {
				if n == node {
					return changed
				}
				return change(n)
			})
		}
	}
	return s.Root
}

// check looks only at the last plan if that is sound, and else seeks the rule that broke it.
func check(p plan.Plan, steps []Step, env *queryenv.Env) error {
	isSound := len(steps) == 0 || p.Check(env.Context) == nil
	if err := env.Context.Err(); err != nil || isSound {
		return err
	}
	return CheckSteps(p, steps, env)
}

// CheckSteps names the first rule that broke a plan, even if a later one mended it. It is for steps that will be shown.
func CheckSteps(p plan.Plan, steps []Step, env *queryenv.Env) error {
	for _, step := range steps {
		p.Root = step.After
		if err := p.Check(env.Context); err != nil {
			return cmp.Or(env.Context.Err(), fmt.Errorf("rule %s broke the plan: %w", step.Rule.Name, err))
		}
	}
	return nil
}

// nodesPerCheck is more than most plans have, since asking for a cancel reads the host's clock.
const nodesPerCheck = 32

// untilCancelled leaves the remaining nodes alone once the query is cancelled.
func untilCancelled(change rewrite, env *queryenv.Env) rewrite {
	seen, cancelled := 0, false
	return func(n plan.Node) plan.Node {
		seen++
		cancelled = cancelled || seen%nodesPerCheck == 0 && env.Context.Err() != nil
		if cancelled {
			return nil
		}
		return change(n)
	}
}

// sharing tells the nodes that have several consumers. A node that a rule has just made has one.
type sharing struct{ shared plan.Shared }

// own returns an input if nothing else reads it, and otherwise nil.
func (s sharing) own(input plan.Node) plan.Node {
	if s.shared[input] {
		return nil
	}
	return input
}

// ruleFor makes a rule that looks at each node of one type.
func ruleFor[N plan.Node](name, why string, change func(N, sharing) plan.Node) *Rule {
	return &Rule{Name: name, Why: why, concerns: plan.Is[N], prepare: func(p *survey, _ *queryenv.Env) rewrite {
		return func(node plan.Node) plan.Node {
			if n, ok := node.(N); ok {
				return change(n, p.sharing)
			}
			return nil
		}
	}}
}

// sink swaps a node with its input, which has one input itself.
func sink(upper, lower plan.Node) plan.Node {
	return lower.WithInputs(upper.WithInputs(lower.Inputs()...))
}

func anyVolatile(exprs []plan.Expr) bool { return slices.ContainsFunc(exprs, plan.IsVolatile) }
