package exec

import "ppl-playground/core/internal/plan"

// demand is what a node's consumer promises about how it reads, which lets the node work in a cheaper way.
type demand struct {
	// forgetsRows: it is done with a batch, and with all computed from it, before it asks for the next.
	// So each can be written over the last.
	forgetsRows bool
	// readsAll: it will not stop early, so nothing is gained by starting with short batches.
	readsAll bool
}

// promise states a demand before an input is opened. A shared input keeps its batches, and may be read further.
func (x *Execution) promise(input plan.Node, d demand) {
	if !x.shared[input] {
		x.demands[input] = d
	}
}

// passDemandOn extends a node's demand to the input that it streams, holding none of its batches.
func (x *Execution) passDemandOn(node plan.Node) {
	d := x.demands[node]
	switch node.(type) {
	case *plan.Filter, *plan.Project, *plan.Dedup, *plan.Totals, *plan.Join, *plan.Watch:
	case *plan.Limit:
		d.readsAll = false
	default:
		return
	}
	if d != (demand{}) {
		x.promise(node.Inputs()[0], d)
	}
}
