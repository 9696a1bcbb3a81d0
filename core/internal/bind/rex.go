package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("rex", bindRex, takes{"mode": oneOf("extract", "sed"), "max_match": natural, "offset_field": text})
}

// mostRexMatches is a cluster's default for plugins.ppl.rex.max_match.limit.
const mostRexMatches = 10

func bindRex(r *relation, cmd *ast.Extract) error {
	if r.options.choice("mode", "extract") == "sed" {
		return bindSed(r, cmd)
	}
	matches := r.options.count("max_match", 1)
	if matches > mostRexMatches {
		return mistake(r.options["max_match"], "max_match may be at most %d", mostRexMatches)
	} else if matches == 0 {
		matches = mostRexMatches
	}
	args := []plan.Expr{constant(matches)}
	if r.options.has("offset_field") {
		args = append(args, constant(r.options.text("offset_field", "")))
	}
	return r.extractGroups("rex", cmd, args...)
}

func bindSed(r *relation, cmd *ast.Extract) error {
	if r.options.has("offset_field") {
		return mistake(r.options["offset_field"], "offset_field cannot be used with mode=sed")
	}
	edited, err := r.applyPattern("sed", cmd.Field, cmd.Pattern)
	if err == nil {
		r.set(plan.Define(cmd.Field.Name, edited))
	}
	return err
}
