package compat

import (
	"bytes"
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/plan"
)

// Many differences show only on some data. A rule for one rewrites the plan into what a cluster
// would run, and warns if the two give other rows. That costs two more runs, so it is done only
// where they are quick; on more rows, the difference is taken to be met.
const (
	mostRowsTried  = 20_000
	mostPairsTried = 2_000_000 // of a join's sides
)

// A rewrite returns what a cluster runs in the place of a node, with the same columns, or nil.
type rewrite func(plan.Node) plan.Node

func (q Query) reportIfChanged(asCluster rewrite) {
	if stage := q.changedBy(asCluster); stage != nil {
		q.Report(stage.Command)
	}
}

// changedBy returns the first stage that a rewrite touches if the query's result changes, and else nil.
func (q Query) changedBy(asCluster rewrite) *bind.Stage {
	if q.Bound.Run == nil {
		return nil
	}
	ours := q.Bound.Plan()
	var touched *bind.Stage
	theirs := rewriteUpward(ours.Root, func(n plan.Node) plan.Node {
		changed := asCluster(n)
		if changed != nil && touched == nil {
			touched = q.stageOf(n)
		}
		return changed
	})
	if touched == nil || isQuick(ours.Root) && bytes.Equal(q.rowsOf(ours.Root), q.rowsOf(theirs)) {
		return nil
	}
	return touched
}

// rewriteUpward offers each node after its inputs, so that a rewrite sees what became of those.
func rewriteUpward(root plan.Node, change rewrite) plan.Node {
	nodes, _ := plan.Walk(root)
	done := make(map[plan.Node]plan.Node, len(nodes))
	for _, original := range slices.Backward(nodes) {
		n, inputs := original, slices.Clone(original.Inputs())
		for i, input := range inputs {
			inputs[i] = done[input]
		}
		if !slices.Equal(inputs, n.Inputs()) {
			n = n.WithInputs(inputs...)
		}
		if changed := change(n); changed != nil {
			n = changed
		}
		done[original] = n
	}
	return done[root]
}

// rowsOf runs the query with another root, and returns its rows as JSON. An error counts as no rows.
func (q Query) rowsOf(root plan.Node) []byte {
	first := &plan.Limit{Unary: plan.Over(root, root.Span()), Range: plan.Range{Count: mostRowsTried}}
	rows, err := q.Bound.Run(&plan.Plan{Root: first, Fields: q.Bound.Plan().Fields})
	if err != nil || rows == nil {
		return nil
	}
	return rows.AppendJSONRows(nil)
}

func isQuick(root plan.Node) bool {
	nodes, _ := plan.Walk(root)
	rows, scanned := map[plan.Node]int{}, 0
	for _, n := range slices.Backward(nodes) {
		for _, input := range n.Inputs() {
			rows[n] = max(rows[n], rows[input])
		}
		switch n := n.(type) {
		case *plan.Scan:
			rows[n] = n.Table.Rows
			scanned += n.Table.Rows
		case *plan.Values:
			rows[n] = n.Rows.Len()
		case *plan.Join, *plan.Lateral:
			rows[n] = max(rows[n.Inputs()[0]], 1) * max(rows[n.Inputs()[1]], 1)
		}
		if scanned > mostRowsTried || rows[n] > mostPairsTried {
			return false
		}
	}
	return true
}

// stageOf returns the stage of the command that made a node, or nil.
func (q Query) stageOf(n plan.Node) *bind.Stage {
	for _, stage := range q.Bound.AllStages {
		if stage.Command.Span() == n.Span() {
			return stage
		}
	}
	return nil
}

// madeBy reports whether a node comes from a command of one of these names.
func (q Query) madeBy(n plan.Node, names ...string) bool {
	return isOneOf(q.stageOf(n), names...)
}

// has reports whether the query, or a subsearch of it, has a command of one of these names.
func (q Query) has(names ...string) bool {
	return slices.ContainsFunc(q.Bound.AllStages, func(stage *bind.Stage) bool { return isOneOf(stage, names...) })
}

func isOneOf(stage *bind.Stage, names ...string) bool {
	return stage != nil && slices.Contains(names, stage.Declared.Name)
}

func addsFields(n plan.Node) bool {
	switch n.(type) {
	case *plan.Project, *plan.Window:
		return true
	}
	return false
}

// without takes the first wanted node out of a chain of nodes that it may pass, and returns the chain and that node.
func without(n plan.Node, wanted, passes func(plan.Node) bool) (rest, found plan.Node) {
	switch {
	case wanted(n):
		return n.Inputs()[0], n
	case !passes(n):
		return n, nil
	}
	rest, found = without(n.Inputs()[0], wanted, passes)
	return n.WithInputs(rest), found
}

func isRowwise(n plan.Node) bool { return plan.Is[*plan.Project](n) || plan.Is[*plan.Filter](n) }

func belowRowwise(n plan.Node) plan.Node {
	for isRowwise(n) {
		n = n.Inputs()[0]
	}
	return n
}
