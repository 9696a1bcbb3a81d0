package bind

import (
	"math"
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

// How many rows of a subsearch a cluster reads. We read all, and warn.
const (
	subqueryCap = 10_000
	joinCap     = 50_000
)

// watched makes a subsearch warn if it has more rows than a cluster would read. Of a
// correlated one, the rows count before they are compared with the enclosing query's.
func (r *relation) watched(subsearch plan.Node, most int, at ast.Node, what string) plan.Node {
	watch := func(n plan.Node) plan.Node {
		if rowBound(n, map[plan.Node]float64{}) <= float64(most) {
			return n
		}
		finding := diag.Finding{Rule: "subsearch-cap", Span: at.Span(), Args: []any{what, most}}
		if isWholeTable(n) { // its rows need no counting, which would keep filters out of the scan
			r.Env.AddFinding(finding)
			return n
		}
		return &plan.Watch{Unary: plan.Over(n, at.Span()), Rows: most, Finding: finding}
	}
	if below := belowCorrelation(subsearch, watch); below != nil {
		return below
	}
	return watch(subsearch)
}

func isWholeTable(n plan.Node) bool {
	for plan.Is[*plan.Project](n) {
		n = n.Inputs()[0]
	}
	return plan.Is[*plan.Scan](n)
}

// belowCorrelation changes the input of a pipeline's first correlated filter. Without one it gives nil.
func belowCorrelation(n plan.Node, change func(plan.Node) plan.Node) plan.Node {
	if len(n.Inputs()) != 1 {
		return nil
	}
	if input := belowCorrelation(n.Inputs()[0], change); input != nil {
		return n.WithInputs(input)
	}
	if filter, ok := n.(*plan.Filter); ok && slices.ContainsFunc(filter.Conditions, plan.IsCorrelated) {
		return n.WithInputs(change(filter.Input))
	}
	return nil
}

// rowBound returns a number of rows that a node cannot exceed.
func rowBound(node plan.Node, known map[plan.Node]float64) float64 {
	if bound, ok := known[node]; ok {
		return bound
	}
	sum, product := 0.0, 1.0
	for _, input := range node.Inputs() {
		sum, product = sum+rowBound(input, known), product*(rowBound(input, known)+1)
	}
	bound := math.Inf(1)
	switch n := node.(type) {
	case *plan.Scan:
		bound = float64(n.Table.Rows)
	case *plan.Values:
		bound = float64(n.Rows.Len())
	case *plan.Limit:
		bound = min(sum, float64(n.Range.Count))
	case *plan.Aggregate:
		bound = 1
		if len(n.Keys) > 0 {
			bound = sum
		}
	case *plan.Filter, *plan.Project, *plan.Sort, *plan.Window, *plan.Dedup, *plan.Union, *plan.Watch:
		bound = sum
	case *plan.Lateral:
		bound = known[n.Left]
	case *plan.Join:
		bound = product
		if n.Kind == plan.MarkJoin || n.Kind == plan.SingleJoin {
			bound = known[n.Left]
		}
	}
	known[node] = bound
	return bound
}
