package bind

import (
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("append", bindAppend, nil)
	declare("appendpipe", bindAppendPipe, nil)
}

func bindAppend(r *relation, cmd *ast.Append) error {
	added, err := r.appended(cmd.Pipeline)
	if err != nil {
		return err
	}
	if added == nil {
		r.warn("empty-subsearch", cmd.Pipeline, "the subsearch has no source, so it adds no rows; appendpipe works on the rows so far")
		return nil
	}
	return r.concatenate([]*relation{r, added}, r.sameKind)
}

// appended plans the subsearch of append. One without a source starts with no rows, so it
// matters only from the first command that brings its own. Without such a command it is nil.
func (r *relation) appended(pipeline *ast.Pipeline) (sub *relation, err error) {
	if hasSource(pipeline) {
		return r.subsearch(pipeline)
	}
	for i, cmd := range pipeline.Commands {
		switch cmd := cmd.(type) {
		case *ast.Append:
			if cmd.Name.Text == "append" {
				sub, err = r.appended(cmd.Pipeline)
			}
		case *ast.Join:
			if joinKind(joinType(cmd)).KeepsRight() {
				sub, err = r.dataset(cmd.Right)
			}
		}
		if err != nil {
			return nil, err
		} else if sub != nil {
			return sub, sub.pipe(&ast.Pipeline{Commands: pipeline.Commands[i+1:]})
		}
	}
	return nil, nil
}

func hasSource(pipeline *ast.Pipeline) bool {
	if len(pipeline.Commands) == 0 {
		return false
	}
	declared := commands[pipeline.Commands[0].Keyword().Text]
	return declared == nil || declared.place != later
}

// bindAppendPipe runs the pipeline on the rows so far, which are computed once for both branches.
func bindAppendPipe(r *relation, cmd *ast.Append) error {
	added := new(*r)
	if err := added.pipe(cmd.Pipeline); err != nil {
		return err
	}
	return r.concatenate([]*relation{r, added}, r.sameKind)
}
