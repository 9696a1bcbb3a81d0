package bind

import (
	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/option"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
)

// lowering binds a command on the rows so far, and returns the rows after it.
type lowering func(ast.Command, relation) (relation, error)

var lowerings = map[*command.Command]lowering{}

// declare gives a command its lowering. Each file declares its own.
func declare[C ast.Command](c *command.Command, lower func(C, relation) (relation, error)) {
	lowerings[c] = func(cmd ast.Command, r relation) (relation, error) { return lower(cmd.(C), r) }
}

// pipe applies each command in turn.
func pipe(commands []ast.Command, r relation) (_ relation, err error) {
	for _, cmd := range commands {
		if r, err = apply(cmd, r); err != nil {
			return r, err
		}
	}
	return r, nil
}

func apply(cmd ast.Command, r relation) (_ relation, err error) {
	name := cmd.Keyword()
	declared := command.Named(name.Text)
	switch {
	case declared.Plugin != "":
		return r, advice.Mistake(name, "%s runs only on a cluster", name.Text).WithHint("it needs OpenSearch's %s plugin", declared.Plugin)
	case r.node == nil && !declared.CanStart():
		return r, diag.Errorf(diag.NoRows, "%s has no rows to work on", name.Text).At(name.Span()).WithHint("start with source=TABLE")
	case r.node != nil && !declared.CanFollow():
		return r, advice.Mistake(name, "%s can only start a pipeline", name.Text)
	}
	if r.options, err = option.Check(name.Text, declared.Options, cmd.Settings()); err != nil {
		return r, err
	}
	r.command, r.Span, r.tested = cmd, cmd.Span(), nil
	before := r.stage
	if r, err = lowerings[declared](cmd, r); err == nil {
		err = r.Env.Check()
	}
	if err != nil {
		return r, diag.Locate(err, cmd.Span())
	}
	r.stage = &Stage{Command: cmd, Declared: declared, Options: r.options, Before: before, Plan: r.result(), Scope: r.Scope, Filter: r.tested}
	r.stages = append(r.stages, r.stage)
	if r.origin == nil {
		r.origin = new(r)
	}
	return r, nil
}

// newPipeline returns the relation before the first command of a subsearch that stands in r's.
func (r *relation) newPipeline() relation {
	return relation{binder: r.binder, Scope: r.NewPipeline()}
}

// subsearch plans a pipeline in brackets that has a source of its own.
func subsearch(pipeline *ast.Pipeline, start relation) (relation, error) {
	if len(pipeline.Commands) == 0 {
		return start, advice.Mistake(pipeline, "the subsearch is empty").WithHint("start it with source=TABLE")
	}
	return pipe(pipeline.Commands, start)
}

func hasSource(pipeline *ast.Pipeline) bool {
	if len(pipeline.Commands) == 0 {
		return false
	}
	first := command.Named(pipeline.Commands[0].Keyword().Text)
	return first.CanStart() || first.Plugin != ""
}
