package bind

import (
	"maps"
	"math"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// scope is what an expression's surroundings add to the fields.
type scope struct {
	params   []field  // of the lambdas around it, innermost first
	guarded  bool     // it stands in a branch that perhaps no row takes
	matching bool     // it stands in a condition, where an array can stand for any of its elements
	template template // of the foreach around it
}

// expr binds an expression over the relation's fields.
func (r *relation) expr(e ast.Expr) (plan.Expr, error) {
	switch e := r.scope.template.fill(e).(type) {
	case *ast.Field:
		if outer := r.outerField(e.Name); outer != nil {
			return outer, nil
		}
		return r.field(e)
	case *ast.Subquery:
		return r.scalarSubquery(e)
	case *ast.Exists:
		return r.existsSubquery(e)
	case *ast.InSubquery:
		return r.inSubquery(e)
	case *ast.Literal:
		if e.Suffix == 'f' {
			return r.convert(constant(e.Value), types.Float)
		}
		return constant(e.Value), nil
	case *ast.Call:
		return r.scalarCall(e)
	case *ast.Case:
		return r.caseCall(e)
	case *ast.Cast:
		return r.explicitCast(e)
	case *ast.Interval:
		return r.interval(e)
	case *ast.SearchTerm:
		return r.searchTerm(e)
	}
	return nil, mistake(e, "%s cannot be used here", r.query.Source(e))
}

// condition binds an expression that must be true, false or null.
func (r *relation) condition(e ast.Expr) (plan.Expr, error) {
	defer func(outside bool) { r.scope.matching = outside }(r.scope.matching)
	r.scope.matching = true
	bound, err := r.expr(e)
	if err != nil {
		return nil, err
	}
	bound = r.single(bound)
	if kind := bound.Type().Kind; kind != types.BooleanKind && kind != types.NullKind && kind != types.AnyKind {
		return nil, mistake(e, "a condition must be true or false, but this is of type %s", bound.Type())
	}
	if bound, err = r.convert(bound, types.Boolean); err != nil {
		return nil, err
	}
	return r.matchAny(bound), nil
}

// constant makes a literal of nil, a bool, an int, an int64, a float64 or a string.
func constant(value any) *plan.Literal {
	switch v := value.(type) {
	case bool:
		return &plan.Literal{T: types.Boolean, Value: v}
	case int:
		return constant(int64(v))
	case int64:
		if math.MinInt32 <= v && v <= math.MaxInt32 {
			return &plan.Literal{T: types.Int, Value: v}
		}
		return &plan.Literal{T: types.BigInt, Value: v}
	case float64:
		return &plan.Literal{T: types.Double, Value: v}
	case string:
		return &plan.Literal{T: types.String, Value: v}
	}
	return null(types.Null)
}

func null(t *types.Type) *plan.Literal { return &plan.Literal{T: t} }

func (r *relation) caseCall(e *ast.Case) (plan.Expr, error) {
	call := &ast.Call{At: e.At, Name: ast.Word{At: e.At, Text: "case"}}
	for i, condition := range e.Conditions {
		call.Args = append(call.Args, condition, e.Values[i])
	}
	if e.Else != nil {
		call.Args = append(call.Args, e.Else)
	}
	return r.scalarCall(call)
}

func (r *relation) interval(e *ast.Interval) (plan.Expr, error) {
	count, err := r.expr(e.Count)
	if err != nil {
		return nil, err
	}
	if count.Type().IsFloat() {
		return nil, mistake(e.Count, "an interval counts whole units").WithHint("use a smaller unit, or cast the count to long")
	}
	return r.finish(function.Scalar("interval"), r.newCall("interval", e.Span(), count, constant(e.Unit.Text)))
}

var castTypes = map[string]*types.Type{
	"boolean": types.Boolean, "tinyint": types.TinyInt, "smallint": types.SmallInt, "int": types.Int, "integer": types.Int,
	"long": types.BigInt, "bigint": types.BigInt, "float": types.Float, "double": types.Double, "string": types.String,
	"date": types.Date, "time": types.Time, "timestamp": types.Timestamp, "ip": types.IP,
}

func (r *relation) explicitCast(e *ast.Cast) (plan.Expr, error) {
	to := castTypes[strings.ToLower(e.Type.Text)]
	if to == nil {
		names := slices.Sorted(maps.Keys(castTypes))
		return nil, orList(mistake(e.Type, "unknown type %q", e.Type.Text).Suggest(e.Type.Text, names, nil), "types", names)
	}
	value, err := r.expr(e.Expr)
	if err != nil {
		return nil, err
	}
	cast, err := r.conversion(function.Cast, r.single(value), to, e.Span())
	return cast, diag.Locate(err, e.Span())
}

// label returns the name of an expression's column: the one given, a field's own, or else its text.
func (r *relation) label(named ast.Named) string {
	if named.As != nil {
		return named.As.Name
	}
	if f, ok := named.Expr.(*ast.Field); ok {
		return f.Name
	}
	return r.query.Source(named.Expr)
}
