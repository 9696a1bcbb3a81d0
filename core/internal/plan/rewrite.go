package plan

import "slices"

// Rewrite offers each node to change, from the root down, and goes on with what that returns
// unless it is nil. A shared node stays shared.
func Rewrite(root Node, change func(Node) Node) Node {
	r := rewriting{change: change}
	return r.visit(root)
}

type rewriting struct {
	change  func(Node) Node
	seen    Index[Node]
	results []Node // for each of seen
	descent Descent
}

func (r *rewriting) visit(n Node) Node {
	r.descent.Step()
	if !r.seen.Add(n) {
		return r.results[r.seen.Of(n)]
	}
	position := len(r.results)
	r.results = append(r.results, nil)
	var result Node
	if changed := r.change(n); changed != nil {
		result = r.visit(changed)
	} else {
		result = r.withVisitedInputs(n)
	}
	r.results[position] = result
	return result
}

func (r *rewriting) withVisitedInputs(n Node) Node {
	inputs := n.Inputs()
	var rewritten []Node // nil while no input has changed, which is the usual case
	for i, input := range inputs {
		if visited := r.visit(input); visited != input {
			if rewritten == nil {
				rewritten = slices.Clone(inputs)
			}
			rewritten[i] = visited
		}
	}
	if rewritten == nil {
		return n
	}
	return n.WithInputs(rewritten...)
}
