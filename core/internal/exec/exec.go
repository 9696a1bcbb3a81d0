// Package exec runs a plan as operators that pull batches of rows from each other.
package exec

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/vector"
)

// DefaultBatchSize keeps a few columns of a batch in the processor's cache, yet makes the work per batch count for little.
const DefaultBatchSize = 32768

// Options change how a plan runs, never its answer.
type Options struct {
	BatchSize   int
	Interleave  *uint64 // seeds the mixing of each Union's inputs
	Unoptimized bool    // joins pass no keys to their inputs
	Measure     bool    // time each operator
}

// operator gives the rows of a node, in the order that the node promises, with the node's columns.
// A nil batch marks the end, after which, or after an error, next is not called again. Batches stay
// valid for as long as they are referred to or, if the consumer has promised to forget rows, until the next call.
// They may be empty or large: stream evens them out.
type operator interface {
	next() (*vector.Batch, error)
}

// Execution is one run of a plan.
type Execution struct {
	plan      *plan.Plan
	env       *queryenv.Env
	options   Options
	outer     map[*plan.Column]any // for a correlated subquery, the enclosing rows' values
	mixer     *rand.Rand
	shared    plan.Shared
	streams   map[plan.Node]*stream
	demands   map[plan.Node]demand
	spools    map[plan.Node]*spool
	scans     map[plan.Node]*scan
	estimates plan.Estimates
	root      operator
	descent   plan.Descent
	built     int           // operators
	hasWorked bool          // since the last check for a cancel
	charged   time.Duration // to all streams together
}

// Prepare builds the operators of a plan. It reads no rows.
func Prepare(p *plan.Plan, env *queryenv.Env, options Options) *Execution {
	return prepare(p, env, options, nil)
}

func prepare(p *plan.Plan, env *queryenv.Env, options Options, outer map[*plan.Column]any) *Execution {
	options.BatchSize = cmp.Or(options.BatchSize, DefaultBatchSize)
	x := &Execution{
		plan: p, env: env, options: options, outer: outer, estimates: plan.Estimates{}, hasWorked: true,
		streams: map[plan.Node]*stream{}, spools: map[plan.Node]*spool{}, scans: map[plan.Node]*scan{}, demands: map[plan.Node]demand{},
	}
	if options.Interleave != nil {
		x.mixer = rand.New(rand.NewPCG(*options.Interleave, 0))
	}
	_, x.shared = plan.Walk(p.Root)
	x.root = x.open(p.Root)
	return x
}

// build returns a node's operator, and the name of its method.
func (x *Execution) build(node plan.Node) (operator, string) {
	switch n := node.(type) {
	case *plan.Scan:
		return x.scan(n), "TableScan"
	case *plan.Values:
		return &replay{[]*vector.Batch{n.Rows}}, "Values"
	case *plan.Filter:
		return x.filter(x.open(n.Input), x.scope(n.Input), n.Conditions), "Filter"
	case *plan.Project:
		return x.compute(n.Input, n.Items.Exprs()), "Project"
	case *plan.Limit:
		return &limit{x.open(n.Input), n.Range}, "Limit"
	case *plan.Sort:
		return x.sort(n), "Sort"
	case *plan.TopK:
		return x.topK(n), "TopK"
	case *plan.Reverse:
		return x.reverse(n), "Reverse"
	case *plan.Aggregate:
		return x.aggregate(n)
	case *plan.Window:
		return x.window(n)
	case *plan.RestartingWindow:
		return x.restartingWindow(n), "RestartingWindow"
	case *plan.Dedup:
		return x.dedup(n), "HashDedup"
	case *plan.Expand:
		return x.expand(n), "Expand"
	case *plan.Totals:
		return x.totals(n), "StreamingTotals"
	case *plan.Join:
		return x.join(n)
	case *plan.Lateral:
		return x.lateral(n), "LateralJoin"
	case *plan.Traverse:
		return x.traverse(n), "BreadthFirstSearch"
	case *plan.Watch:
		return x.watch(n), "Watch"
	case *plan.Union:
		return x.union(n)
	}
	panic(fmt.Sprintf("no operator for a %T", node))
}

// open returns a new consumer's view of a node's rows.
func (x *Execution) open(node plan.Node) operator {
	x.descent.Step()
	if x.streams[node] == nil {
		s := &stream{Execution: x, span: node.Span()}
		x.passDemandOn(node)
		x.streams[node] = s
		s.operator, s.method = x.build(node)
		const nodesPerPause = 16
		if x.built++; x.built%nodesPerPause == 0 {
			_ = x.env.Context.Err() // lets the browser deliver a cancel, which the first batch then reports
		}
	}
	if !x.shared[node] {
		return x.streams[node]
	}
	if x.spools[node] == nil {
		x.spools[node] = &spool{input: x.streams[node], buffer: buffer{env: x.env}}
	}
	return &spoolReader{spool: x.spools[node]}
}

// scope is for expressions over a node's rows.
func (x *Execution) scope(node plan.Node) eval.Scope {
	scope := x.scopeOf(node.Columns())
	scope.Reuse = x.demands[node].forgetsRows
	scope.Progress = func() float64 { return x.progress(node) }
	return scope
}

// progress estimates the share of a node's rows that it has given so far, or is 1 if there is no telling.
func (x *Execution) progress(node plan.Node) float64 {
	x.descent.Step()
	switch node.(type) {
	case *plan.Scan:
		return x.scans[node].progress()
	case *plan.Filter, *plan.Project, *plan.Dedup, *plan.Join, *plan.Window, *plan.Watch, *plan.Totals:
		return x.progress(node.Inputs()[0])
	default:
		return 1
	}
}

func (x *Execution) scopeOf(columns []*plan.Column) eval.Scope {
	return eval.NewScope(columns, x.env).Within(x.outer)
}

// positions returns where columns stand among those of a node.
func positions(columns []*plan.Column, node plan.Node) []int {
	all, indexes := plan.Positions(node.Columns()), make([]int, len(columns))
	for i, column := range columns {
		indexes[i] = all.Of(column)
	}
	return indexes
}

// Tree returns the physical plan, with each operator's cost so far if it is measured.
func (x *Execution) Tree() *plan.Tree {
	return plan.Draw(x.plan.Root, func(node plan.Node, t *plan.Tree) {
		s := x.streams[node]
		t.Op = s.method
		if x.options.Measure {
			t.Cost = &plan.Cost{Rows: s.rows, Time: s.own}
			for _, v := range s.sieves {
				if v.key != nil {
					t.Detail += fmt.Sprintf(" (%d rows dropped early, as no %s of theirs would be joined)", v.tested-v.kept, v.key)
				}
			}
			if scan := x.scans[node]; scan != nil {
				t.Cost.Read = &scan.read
				if scan.skipped > 0 {
					t.Detail += fmt.Sprintf(" (skipped %d rows by each block's minimum and maximum)", scan.skipped)
				}
			}
		}
	})
}
