package core

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/optimize"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Explanation is a query's plan at each step from its text to its operators.
type Explanation struct {
	Logical   *PlanNode `json:"logical"`
	Optimized *PlanNode `json:"optimized"`
	Physical  *PlanNode `json:"physical"`
	Rules     []Rule    `json:"rules"`
}

// PlanNode is an operator. An input with two consumers appears in full once, and elsewhere as a
// leaf whose Op is "Shared".
type PlanNode struct {
	Op       string      `json:"op"`
	Detail   string      `json:"detail"`
	Span     *Span       `json:"span,omitempty"`
	Order    string      `json:"order,omitempty"` // the row order that it promises, in words
	Children []*PlanNode `json:"children"`
	RowsOut  *int        `json:"rowsOut,omitempty"`  // set on the physical plan by Analyze
	RowsRead *int        `json:"rowsRead,omitempty"` // likewise, on a scan: the rows before its own filter
	Ms       *float64    `json:"ms,omitempty"`       // likewise; without the time of its inputs
}

// Rule is one rewrite that the optimizer made.
type Rule struct {
	Name   string    `json:"name"`
	Why    string    `json:"why"` // why the answer stays the same
	Before *PlanNode `json:"before"`
	After  *PlanNode `json:"after"`
}

// Explain plans a query and, with Analyze, runs it.
func (e *Engine) Explain(ctx context.Context, ppl string, options Options) (_ *Explanation, err error) {
	defer source(ppl).settle(&err)
	q, err := e.prepare(ctx, ppl, options, true)
	if err != nil {
		return nil, err
	}
	trees, err := q.explain()
	if err != nil {
		return nil, err
	}
	x := &Explanation{Logical: q.node(trees.logical), Optimized: q.node(trees.optimized), Physical: q.node(trees.physical), Rules: []Rule{}}
	before := x.Logical
	for _, step := range trees.steps {
		after := q.node(plan.Draw(step.After, nil))
		x.Rules, before = append(x.Rules, Rule{step.Rule.Name, step.Rule.Why, before, after}), after
	}
	return x, nil
}

type planTrees struct {
	logical, optimized, physical *plan.Tree
	steps                        []optimize.Step
}

func (q *query) explain() (*planTrees, error) {
	logical := q.unite(q.bound.Plan())
	optimized, steps, err := q.optimize(logical)
	if err != nil {
		return nil, err
	}
	if err := optimize.CheckSteps(*logical, steps, q.env); err != nil {
		return nil, err
	}
	execution := q.execution(optimized)
	if q.Analyze {
		if _, err := execution.Run(q.sizeLimit()); err != nil {
			return nil, err
		}
	}
	return &planTrees{plan.Draw(logical.Root, nil), plan.Draw(optimized.Root, nil), execution.Tree(), steps}, nil
}

func (s source) node(t *plan.Tree) *PlanNode {
	n := &PlanNode{Op: t.Op, Detail: t.Detail, Span: s.span(t.Span), Order: t.Order, Children: []*PlanNode{}}
	if t.Cost != nil {
		n.RowsOut, n.RowsRead, n.Ms = &t.Cost.Rows, t.Cost.Read, new(t.Cost.Time.Seconds()*1000)
	}
	for _, child := range t.Children {
		n.Children = append(n.Children, s.node(child))
	}
	return n
}

// explainModes words an operator for each mode of the explain command.
var explainModes = map[string]func(*plan.Tree) string{
	"simple":   func(t *plan.Tree) string { return t.Op },
	"standard": (*plan.Tree).Label,
	"extended": func(t *plan.Tree) string { return t.Label() + " {" + t.Order + "}" },
	"cost": func(t *plan.Tree) string {
		if t.Cost == nil {
			return t.Label()
		}
		return fmt.Sprintf("%s {%d rows}", t.Label(), t.Cost.Rows)
	},
}

// explainAsRows answers the explain command: a row for each operator of the logical and physical plans.
func (q *query) explainAsRows() (*plan.Plan, error) {
	mode := "standard"
	if written := q.ast.ExplainMode; written != nil {
		if mode = strings.ToLower(written.Text); explainModes[mode] == nil {
			return nil, diag.Errorf(diag.BadCommandOption, "unknown mode %q", written.Text).At(written.Span()).
				WithHint("the modes are standard, simple, cost and extended")
		}
	}
	q.Analyze = mode == "cost"
	trees, err := q.explain()
	if err != nil {
		return nil, err
	}
	lines := trees.logical.Lines(explainModes[mode])
	names := slices.Repeat([]string{"logical"}, len(lines))
	if mode != "simple" {
		physical := trees.physical.Lines(explainModes[mode])
		lines, names = append(lines, physical...), append(names, slices.Repeat([]string{"physical"}, len(physical))...)
	}
	columns := []*plan.Column{{Name: "plan", T: types.String}, {Name: "operator", T: types.String}}
	rows := vector.NewBatch(len(lines), vector.From(types.String, names, vector.Bitmap{}), vector.From(types.String, lines, vector.Bitmap{}))
	return &plan.Plan{Root: &plan.Values{Output: columns, Rows: rows}, Fields: columns}, nil
}
