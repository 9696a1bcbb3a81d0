// Package expr binds expressions: the AST of one and a scope go in, and a typed expression comes out.
package expr

import (
	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/search"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// Binder binds the expressions of one command.
type Binder struct {
	*advice.Advisor
	Windows bool // the command's aggregations are those of a window
	// Subquery binds an ast.Subquery, Exists or InSubquery. Only the command can, as it adds a join to its rows.
	Subquery func(e ast.Expr, in scope.Scope) (plan.Expr, error)
	// Record takes each call once it is bound.
	Record func(Call)
}

// Call is a call, operator, cast or aggregation that the user wrote.
type Call struct {
	Written  ast.Expr           // an ast.Call or ast.Cast. A case is a call of its conditions and values in turn.
	Name     string             // the function's own, whichever alias was written; or "cast", or the "eval" within an aggregation
	Function *function.Function // nil for those two
	Args     []plan.Expr        // before any conversion; nil for a lambda, and none for a relevance function
	Resolved *function.Call     // with its overload and converted arguments; nil for a cast or a relevance function
	Result   plan.Expr
	Scope    scope.Scope
	Command  ast.Command // that it stands in
}

// IsAggregation reports whether the call aggregates rows.
func (c *Call) IsAggregation() bool { return c.Function != nil && c.Function.Family.Aggregate }

// Bind binds an expression.
func (b Binder) Bind(e ast.Expr, in scope.Scope) (plan.Expr, error) {
	switch e := in.Template.Fill(e).(type) {
	case *ast.Field:
		if err := checkIfWide(in); err != nil {
			return nil, err
		}
		if value := in.Resolve(e.Name); value != nil {
			return value, nil
		}
		return nil, b.UnknownField(e, in)
	case *ast.Subquery, *ast.Exists, *ast.InSubquery:
		return b.Subquery(e, in)
	case *ast.Literal:
		if e.Suffix == 'f' {
			return in.Convert(typed.Constant(e.Value), types.Float)
		}
		return typed.Constant(e.Value), nil
	case *ast.Call:
		return b.call(e, in)
	case *ast.Case:
		return b.call(caseAsCall(e), in)
	case *ast.Cast:
		return b.cast(e, in)
	case *ast.Interval:
		return b.interval(e, in)
	case *ast.SearchTerm:
		return search.Term(e, in, b.Advisor)
	}
	return nil, advice.Mistake(e, "%s cannot be used here", b.Query.Source(e))
}

// checkIfWide hears a cancel where a name is sought among so many that a long expression takes a while.
func checkIfWide(in scope.Scope) error {
	const manyFields = 100
	if len(in.Fields) < manyFields {
		return nil
	}
	return in.Env.Check()
}

// Condition binds an expression that must be true, false or null.
func (b Binder) Condition(e ast.Expr, in scope.Scope) (plan.Expr, error) {
	in.InCondition = true
	bound, err := b.Bind(e, in)
	if err != nil {
		return nil, err
	}
	bound = in.Single(bound)
	if kind := bound.Type().Kind; kind != types.BooleanKind && kind != types.NullKind && kind != types.AnyKind {
		return nil, advice.WrongType(e, "a condition must be true or false, but this is of type %s", bound.Type())
	}
	if bound, err = in.Convert(bound, types.Boolean); err != nil {
		return nil, err
	}
	return in.MatchAny(bound), nil
}

func caseAsCall(e *ast.Case) *ast.Call {
	call := &ast.Call{At: e.At, Name: ast.Word{At: e.At, Text: "case"}}
	for i, condition := range e.Conditions {
		call.Args = append(call.Args, condition, e.Values[i])
	}
	if e.Else != nil {
		call.Args = append(call.Args, e.Else)
	}
	return call
}

func (b Binder) interval(e *ast.Interval, in scope.Scope) (plan.Expr, error) {
	count, err := b.Bind(e.Count, in)
	if err != nil {
		return nil, err
	}
	if count.Type().IsFloat() {
		return nil, advice.WrongType(e.Count, "an interval counts whole units").WithHint("use a smaller unit, or cast the count to long")
	}
	return in.Finish(function.Scalar("interval"), in.NewCall("interval", e.Span(), count, typed.Constant(e.Unit.Text)))
}

func (b Binder) cast(e *ast.Cast, in scope.Scope) (plan.Expr, error) {
	to := typed.CastType(e.Type.Text)
	if to == nil {
		names := typed.CastTypeNames()
		return nil, advice.OrList(advice.Mistake(e.Type, "unknown type %q", e.Type.Text).Suggest(e.Type.Text, names, nil), "types", names)
	}
	value, err := b.Bind(e.Expr, in)
	if err != nil {
		return nil, err
	}
	cast, err := in.Cast(in.Single(value), to, e.Span())
	if err != nil {
		return nil, diag.Locate(err, e.Span())
	}
	b.Record(Call{Written: e, Name: "cast", Args: []plan.Expr{value}, Result: cast, Scope: in})
	return cast, nil
}
