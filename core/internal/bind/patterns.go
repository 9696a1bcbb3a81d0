package bind

import (
	"slices"

	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/text/logpattern"
)

func init() { declare(command.Patterns, bindPatterns) }

func bindPatterns(cmd *ast.Patterns, r relation) (relation, error) {
	message, err := r.stringOperand(cmd.Field)
	if err != nil {
		return r, err
	}
	keys, err := r.groupKeys(cmd.By)
	if err != nil {
		return r, err
	}
	pattern, err := logPattern(&r, cmd, message, keys)
	if err != nil {
		return r, err
	}
	if r.options.Choice("mode") == "label" {
		r.set(patternItems(&r, pattern, message)...)
	} else {
		countPatterns(&r, pattern, message, keys)
	}
	return r, nil
}

// logPattern returns a helper column with each row's pattern, which is empty for a null message.
func logPattern(r *relation, cmd *ast.Patterns, message plan.Expr, keys plan.Items) (*plan.Column, error) {
	if r.options.Choice("method") == "brain" {
		share, _ := command.ParseNumber(r.options.Text("frequency_threshold_percentage"))
		learned := r.MustAggregate("brain", message, typed.Constant(r.options.Count("variable_count_threshold")), typed.Constant(share))
		return r.window(nil, keys.Exprs(), plan.Define("_pattern_", learned))[0], nil
	}
	variable := r.options.Word("pattern")
	if variable.Text == "" {
		variable = ast.Word{At: cmd.At, Text: command.Patterns.Option("pattern").Default}
	}
	replaced, err := r.applyPattern("replace", cmd.Field, variable, typed.Constant(logpattern.Wildcard))
	if err != nil {
		return nil, err
	}
	return r.helper("_pattern_", r.MustCall("ifnull", replaced, typed.Constant(""))), nil
}

// patternItems defines the field of the pattern and, if its tokens are numbered, that of their values in the messages.
func patternItems(r *relation, pattern, messages plan.Expr) plan.Items {
	name := r.options.Text("new_field")
	if !r.options.Flag("show_numbered_token") {
		return plan.Items{plan.Define(name, pattern)}
	}
	return plan.Items{plan.Define(name, r.MustCall("number_tokens", pattern)), plan.Define("tokens", r.MustCall("pattern_tokens", pattern, messages))}
}

// countPatterns gives a row for each pattern in each group, in their order.
func countPatterns(r *relation, pattern *plan.Column, message plan.Expr, keys plan.Items) {
	if r.options.Choice("method") == "brain" {
		r.filter(r.MustCall("isnotnull", message))
	}
	total := plan.Define("pattern_count", r.MustAggregate("count"))
	taken := plan.Define("_samples_", r.MustAggregate("take", message, typed.Constant(r.options.Count("max_sample_count"))))
	key := plan.Define(pattern.Name, pattern)
	allKeys := append(slices.Clone(keys), key)
	r.start(&plan.Aggregate{Unary: r.over(), Measures: plan.Items{total, taken}, Keys: allKeys})
	r.sort(plan.Ascending(allKeys.Columns()...)...)

	samples := r.helper("sample_logs", r.MustCall("ifnull", taken.Column, r.MustCall("array")))
	items := patternItems(r, key.Column, samples)
	shown := items.Columns()
	r.Fields = scope.FieldsOf(keys.Columns()...)
	r.show(r.Fields.With(slices.Concat(shown[:1], []*plan.Column{total.Column}, shown[1:], []*plan.Column{samples})...), items...)
}
