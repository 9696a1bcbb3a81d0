// Package bind turns an AST into a logical plan. It lowers each command, in a file of its own, onto
// relational operators: the rows so far go in, and the rows after the command come out.
package bind

import (
	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/bind/option"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/vector"
)

// Bound is a query with the plan of each of its stages.
type Bound struct {
	Stages    []Stage     // one for each command of the outermost pipeline
	AllStages []*Stage    // those of subsearches too, each after the ones that it reads
	Calls     []expr.Call // that the user wrote, each after its arguments
	Warnings  []diag.Warning
	Run       Runner // that the query was bound with
}

// Stage is a command, and the pipeline up to and with it.
type Stage struct {
	Command  ast.Command
	Declared *command.Command
	Options  option.Values
	Before   *Stage // that gave the command its rows; nil for one that starts a pipeline

	Plan   *plan.Plan
	Scope  scope.Scope // that the next command sees
	Filter *Filter     // nil unless the command is a condition of the user's
}

// Filter is a condition, and the rows that it tests.
type Filter struct {
	Input     plan.Node
	Condition plan.Expr
}

// Plan returns the plan of the whole query.
func (b *Bound) Plan() *plan.Plan { return b.Stages[len(b.Stages)-1].Plan }

// Runner gives all rows of a plan, or nil if it has none, to a command whose columns depend on them.
// Without one nothing is run, and those columns stay open.
type Runner func(*plan.Plan) (*vector.Batch, error)

// binder is what all pipelines of a query share.
type binder struct {
	advice.Advisor
	tables []*catalog.Table
	run    Runner
	stages []*Stage
	calls  []expr.Call
	steps  int // projections that assignments have made
}

// begin returns the relation before a query's first command.
func begin(query *ast.Query, tables []*catalog.Table, env *queryenv.Env, run Runner) relation {
	return relation{
		binder: &binder{Advisor: advice.Advisor{Query: query}, tables: tables, run: run},
		Scope:  scope.Scope{Builder: typed.Builder{Env: env}},
	}
}

// Bind plans a query. With an error, it still returns the stages before the faulty one.
func Bind(query *ast.Query, tables []*catalog.Table, env *queryenv.Env, run Runner) (bound *Bound, err error) {
	r, bound := begin(query, tables, env, run), &Bound{Run: run}
	for _, cmd := range query.Pipeline.Commands {
		if r, err = apply(cmd, r); err != nil {
			return bound, err
		}
		bound.Stages = append(bound.Stages, *r.stage)
		bound.AllStages, bound.Calls, bound.Warnings = r.stages, r.calls, r.Warnings
	}
	return bound, nil
}

// Probe binds a query as far as scope.ProbeName, without running any of it, and returns the names
// that could stand there. If it does not get there, they are nil.
func Probe(query *ast.Query, tables []*catalog.Table, env *queryenv.Env) ([]scope.Name, error) {
	r := begin(query, tables, env, nil)
	r.Probe = &scope.Probe{}
	if _, err := pipe(query.Pipeline.Commands, r); r.Probe.Names == nil {
		return nil, err
	}
	return r.Probe.Names, nil
}
