package order

import "ppl-playground/core/internal/plan"

// fenceLimits restates by row numbers each sorted limit whose rows are later filtered or joined.
// DataFusion 44 moves conditions below such a limit, which changes the rows that it keeps.
func fenceLimits(p *plan.Plan) (*plan.Plan, error) {
	tested := below(p.Root, func(n plan.Node, _ bool) bool {
		_, filters := n.(*plan.Filter)
		_, joins := n.(*plan.Join)
		return filters || joins
	})
	return apply(plan.Rewrite(p.Root, func(n plan.Node) plan.Node {
		fetch, ok := n.(*Fetch)
		if !ok || !tested[n] || len(fetch.Keys) == 0 {
			return nil
		}
		numbered, row := rows{node: fetch.Input, keys: fetch.Keys}.rowNumber(n, "_row_")
		skipped := int64(fetch.Range.Offset)
		kept := filter(numbered.node, n, test("between", row, number(skipped+1), number(skipped+int64(fetch.Range.Count))))
		return &plan.Project{Unary: plan.Over(kept, n.Span()), Items: plan.Keep(n.Columns()...)}
	}), p.Fields, tidying...)
}

// below returns the nodes that pass a test, and all that they read, however indirectly.
func below(root plan.Node, passes func(n plan.Node, isShared bool) bool) map[plan.Node]bool {
	nodes, shared := plan.Walk(root)
	found := map[plan.Node]bool{}
	for _, n := range nodes {
		found[n] = found[n] || passes(n, shared[n])
		for _, input := range n.Inputs() {
			found[input] = found[input] || found[n]
		}
	}
	return found
}
