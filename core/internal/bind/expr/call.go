package expr

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/search"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func (b Binder) call(e *ast.Call, in scope.Scope) (plan.Expr, error) {
	f := function.Scalar(e.Name.Text)
	if f == nil || f.Family.Internal {
		return nil, b.MeantColumn(advice.UnknownFunction(e.Name), e, in)
	}
	if f.Has(function.FullText) {
		b.WarnOfRegexInMatch(e)
		found, err := search.Relevance(f, e, in, b.Advisor, b.Bind)
		if err == nil {
			b.Record(Call{Written: e, Name: f.Name, Function: f, Result: found, Scope: in})
		}
		return found, err
	}
	if looksLikeAggregation := len(e.Args) == 1 && function.Aggregate(f.Name) != nil; looksLikeAggregation {
		if in.Fields.Position(b.Query.Source(e)) >= 0 && hasUnknownField(e, in) {
			return nil, b.MeantColumn(advice.Mistake(e, "the rows are already aggregated here"), e, in)
		}
		b.Warn("one-row", e, "here %s sees one row at a time; to aggregate rows, use it in stats or eventstats", f.Name)
	}
	if named := b.hyphenated(e, in); named != nil {
		return named, nil
	}
	e, err := withImplicitLambda(f, e, in)
	if err != nil {
		return nil, err
	}
	c, err := b.arguments(e, in)
	if err != nil {
		return nil, err
	}
	b.WarnOfOperands(e, c, in)
	bound, err := b.Finish(e, f, c, in)
	if err == nil && deniesFlag(e, in) {
		return in.Call("ifnull", bound, typed.Constant(true))
	}
	return bound, b.MeantDate(err, e, c.Exprs)
}

// deniesFlag is true of `flag != true` and `not flag = true`, and the same with false. A cluster
// reads them as SQL's IS NOT TRUE, and so keeps the rows where the field is null.
func deniesFlag(e *ast.Call, in scope.Scope) bool {
	operator := "!="
	if e.Name.Text == "not" {
		operator = "="
		e, _ = e.Args[0].(*ast.Call)
	}
	if e == nil || e.Name.Text != operator {
		return false
	}
	isFlag := func(side ast.Expr) bool {
		field, ok := in.Template.Fill(side).(*ast.Field)
		return ok && in.Resolve(field.Name) != nil && in.Resolve(field.Name).Type().Kind == types.BooleanKind
	}
	isTruthValue := func(side ast.Expr) bool {
		literal, ok := side.(*ast.Literal)
		return ok && (literal.Value == true || literal.Value == false)
	}
	return slices.ContainsFunc(e.Args, isFlag) && slices.ContainsFunc(e.Args, isTruthValue)
}

// Finish ends and records a call that the user wrote.
func (b Binder) Finish(written ast.Expr, f *function.Function, c *typed.PendingCall, in scope.Scope) (plan.Expr, error) {
	args := slices.Clone(c.Exprs)
	c.InWindow = b.Windows && f.Family.Aggregate
	result, err := in.Finish(f, c)
	if err != nil {
		return nil, err
	}
	b.Record(Call{Written: written, Name: f.Name, Function: f, Args: args, Resolved: &c.Call, Result: result, Scope: in})
	return result, nil
}

func (b Binder) arguments(e *ast.Call, in scope.Scope) (*typed.PendingCall, error) {
	c := in.NewCall(e.Name.Text, e.Span())
	c.Args, c.Exprs = make([]function.Arg, 0, len(e.Args)), make([]plan.Expr, 0, len(e.Args))
	shortCircuits := c.Has(function.ShortCircuits)
	for _, arg := range e.Args {
		if err := b.addArgument(c, arg, in); err != nil {
			return nil, b.MeantText(err, c, arg, in)
		}
		in.Guarded = in.Guarded || shortCircuits
	}
	for _, option := range e.Options {
		c.Options = append(c.Options, function.Option{Name: strings.ToLower(option.Name.Text), Value: option.Value.Text, Span: option.Span()})
	}
	return c, nil
}

func (b Binder) addArgument(c *typed.PendingCall, arg ast.Expr, in scope.Scope) error {
	switch arg := in.Template.Fill(arg).(type) {
	case *ast.Lambda:
		c.AddLambda(func(offered []*types.Type) (*plan.Lambda, error) { return b.lambda(c, arg, offered, in) })
		return nil
	case *ast.Field:
		if c.Has(function.AllowsUnknownFields) && in.Resolve(arg.Name) == nil {
			b.Warn("unknown-field", arg, "there is no field %q, so it counts as null", arg.Name)
			c.Add(typed.Null(types.Null))
			return nil
		}
	}
	bound, err := b.Bind(arg, in)
	if err == nil {
		c.Add(bound)
	}
	return err
}

// lambda binds an argument of c, given the types that c offers for its parameters.
func (b Binder) lambda(c *typed.PendingCall, lambda *ast.Lambda, offered []*types.Type, in scope.Scope) (*plan.Lambda, error) {
	if len(lambda.Params) > len(offered) {
		return nil, advice.Mistake(lambda, "%s gives this lambda %d values, not %d", c.Name, len(offered), len(lambda.Params))
	}
	params := make([]*plan.Column, len(lambda.Params))
	for i, param := range lambda.Params {
		params[i] = &plan.Column{Name: param.Text, T: offered[i]}
	}
	in.Params = slices.Concat(scope.FieldsOf(params...), in.Params)
	in.Guarded = true
	body, err := b.Bind(lambda.Body, in)
	if err == nil && c.Has(function.Accumulates) {
		body, err = in.Accumulated(body)
	}
	return &plan.Lambda{Params: params, Body: body}, err
}

// withImplicitLambda turns mvmap(f(a), e) into mvmap(f(a), a -> e), and leaves any other call as it is.
func withImplicitLambda(f *function.Function, call *ast.Call, in scope.Scope) (*ast.Call, error) {
	if !f.Has(function.ImplicitLambda) || len(call.Args) != 2 {
		return call, nil
	}
	array, body := call.Args[0], call.Args[1]
	if _, explicit := body.(*ast.Lambda); explicit {
		return call, nil
	}
	field := ast.Find(array, func(e ast.Expr) bool { _, isField := in.Template.Fill(e).(*ast.Field); return isField })
	if field == nil {
		return nil, advice.Mistake(array, "%s needs a field here, whose name stands for each element", f.Name).
			WithHint("give the array a name with eval, or use transform")
	}
	param := ast.Word{At: ast.At(field.Span()), Text: in.Template.Fill(field).(*ast.Field).Name}
	explicit := *call
	explicit.Args = []ast.Expr{array, &ast.Lambda{At: ast.At(body.Span()), Params: []ast.Word{param}, Body: body}}
	return &explicit, nil
}
