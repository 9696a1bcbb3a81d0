package plan

import (
	"fmt"
	"strings"
	"time"

	"ppl-playground/core/internal/diag"
)

// Tree is a logical or physical plan, as it is shown.
type Tree struct {
	Op, Detail, Order string
	Span              diag.Span
	Children          []*Tree
	Cost              *Cost // nil unless the plan was run
}

// Cost is what one operator did.
type Cost struct {
	Rows int
	Read *int          // by a scan, before its own conditions
	Time time.Duration // without that of its inputs
}

// Draw returns the tree of a plan. A shared node appears in full once, and after that as a leaf.
// annotate, unless nil, may change how each node is shown.
func Draw(root Node, annotate func(Node, *Tree)) *Tree {
	_, shared := Walk(root)
	numbers := map[Node]int{}
	var draw func(Node) *Tree
	draw = func(n Node) *Tree {
		if number, drawn := numbers[n]; drawn {
			return &Tree{Op: "Shared", Detail: fmt.Sprintf("#%d", number), Order: n.Order().String(), Span: n.Span()}
		}
		t := &Tree{Order: n.Order().String(), Span: n.Span()}
		t.Op, t.Detail = n.Describe()
		if annotate != nil {
			annotate(n, t)
		}
		if shared[n] {
			numbers[n] = len(numbers) + 1
			t.Detail = strings.TrimSpace(fmt.Sprintf("%s (shared #%d)", t.Detail, numbers[n]))
		}
		for _, input := range n.Inputs() {
			t.Children = append(t.Children, draw(input))
		}
		return t
	}
	return draw(root)
}

// Lines returns an indented line for each node, which label words.
func (t *Tree) Lines(label func(*Tree) string) []string { return t.appendLines(nil, "", label) }

func (t *Tree) appendLines(lines []string, indent string, label func(*Tree) string) []string {
	lines = append(lines, indent+label(t))
	for _, child := range t.Children {
		lines = child.appendLines(lines, indent+"  ", label)
	}
	return lines
}

// Label is the operator with its detail.
func (t *Tree) Label() string { return t.Op + clause(" ", t.Detail) }

func (t *Tree) String() string { return strings.Join(t.Lines((*Tree).Label), "\n") }
