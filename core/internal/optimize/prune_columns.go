package optimize

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
)

var pruneColumns = &Rule{
	Name: "PruneColumns",
	Why:  "A column that nothing reads need not be scanned, computed or carried along.",
	// A node comes after all of its consumers, so by then the set holds what any of them needs.
	prepare: func(p *survey, env *queryenv.Env) rewrite {
		var needed plan.Index[*plan.Column]
		replacements := map[plan.Node]plan.Node{}
		need := func(columns []*plan.Column) {
			for _, column := range columns {
				needed.Add(column)
			}
		}
		need(p.Outputs())
		for i, n := range p.nodes {
			if (i+1)%nodesPerCheck == 0 && env.Context.Err() != nil {
				break // the driver reports it
			}
			if pruner, ok := n.(plan.Pruner); ok {
				if pruned := pruner.Prune(needed.Has); pruned != n {
					replacements[n], n = pruned, pruned
				}
			}
			need(n.Uses())
		}
		return func(n plan.Node) plan.Node { return replacements[n] }
	},
}
