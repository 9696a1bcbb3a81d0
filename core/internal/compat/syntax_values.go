package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:      "syntax-null",
		Kind:    BadSyntax,
		Doc:     "`null` is the name of a field, except within `coalesce`, which takes any missing field for null. `nullif(0, 0)` makes a null.",
		Example: "source=employees | eval office_pay = if(remote, null, salary)",
		Message: "a cluster reads null as the name of a field",
		Syntax: hooks(on(func(q Query, literal *ast.Literal) {
			if literal.Value == nil && !q.isInCoalesce(literal) {
				q.Report(literal)
			}
		}).given(nullOrFraction)),
		Given: selection,
		Call: func(c Call) {
			if !c.Function.Has(function.Selects) {
				return
			}
			for _, arg := range c.Written.(*ast.Call).Args {
				if literal, ok := arg.(*ast.Literal); ok && literal.Value == nil && !c.isInCoalesce(literal) {
					c.ReportWithFix(literal, typedNull(literal, c.Result.Type()))
				}
			}
		},
	}, Rule{
		ID:      "syntax-cast-type",
		Kind:    BadSyntax,
		Doc:     "`cast` calls a `bigint` `long`, and knows no `smallint` or `tinyint`.",
		Example: "source=accounts | eval wide = cast(age as bigint)",
		Message: "a cluster cannot cast to %s",
		Syntax: hooks(on(func(q Query, cast *ast.Cast) {
			name, written := strings.ToLower(cast.Type.Text), q.Source(cast.Type)
			switch {
			case name == "bigint":
				q.ReportWithFix(cast.Type, replace("Use long", cast.Type, "long"), written)
			case name == "smallint" || name == "tinyint":
				q.Report(cast.Type, written)
			case written != cast.Type.Text:
				q.ReportWithFix(cast.Type, replace("Remove the backticks", cast.Type, name), written)
			}
		})),
	}, Rule{
		ID:      "syntax-quoted-unit",
		Kind:    BadSyntax,
		Doc:     "The first argument of `timestampadd`, `timestampdiff`, `extract` and `get_format` is a bare word.",
		Example: "source=employees | eval days = timestampdiff('DAY', hire_date, now())",
		Message: "a cluster takes %s only without quotes",
		Syntax: hooks(onCalls("timestampadd timestampdiff extract get_format", func(q Query, call *ast.Call) {
			if len(call.Args) == 0 {
				return
			}
			unit := call.Args[0]
			if written := q.Source(unit); strings.ContainsAny(written[:1], "'\"`") {
				q.ReportWithFix(unit, replace("Remove the quotes", unit, strings.ToUpper(strings.Trim(written, "'\"`"))), written)
			}
		})),
	}, Rule{
		ID:      "syntax-interval-arithmetic",
		Kind:    BadSyntax,
		Doc:     "An interval cannot be added or subtracted with a sign. `date_add` and `date_sub` do that.",
		Example: "source=employees | eval reviewed = hire_date + interval 1 year",
		Message: "a cluster cannot use %s on an interval",
		Syntax:  hooks(onCalls("+ -", checkIntervalArithmetic)),
	}, Rule{
		ID:      "syntax-interval-count",
		Kind:    BadSyntax,
		Doc:     "An interval's count is a constant number. `adddate` takes any number of days.",
		Example: "source=accounts | eval born = date_sub(now(), interval age year)",
		Message: "a cluster takes only a constant number as an interval's count",
		Syntax: hooks(on(func(q Query, interval *ast.Interval) {
			literal, _ := interval.Count.(*ast.Literal)
			if literal == nil {
				q.Report(interval.Count)
			} else if text, isString := literal.Value.(string); isString {
				q.ReportWithFix(literal, replace("Remove the quotes", literal, text))
			}
		})),
	})
}

func (q Query) isInCoalesce(e ast.Expr) bool {
	return slices.ContainsFunc(q.Nodes, func(node ast.Node) bool {
		call, ok := node.(*ast.Call)
		return ok && within(e.Span(), call.Span()) && function.Scalar(call.Name.Text).Has(function.AllowsUnknownFields)
	})
}

// typedNull spells a null of a type in a way that a cluster takes, if there is one.
func typedNull(at ast.Node, t *types.Type) *diag.Fix {
	var text string
	switch {
	case t.IsNumeric():
		text = "nullif(0, 0)"
	case t.Kind == types.StringKind:
		text = "nullif('', '')"
	case t.Kind == types.BooleanKind:
		text = "nullif(true, true)"
	case t.IsTemporal():
		text = t.String() + "(nullif('', ''))"
	default:
		return nil
	}
	return replace("Use "+text, at, text)
}

func checkIntervalArithmetic(q Query, call *ast.Call) {
	if len(call.Args) != 2 {
		return
	}
	moment, interval := call.Args[0], call.Args[1]
	if _, leads := moment.(*ast.Interval); leads {
		moment, interval = interval, moment
	}
	if _, ok := interval.(*ast.Interval); ok {
		name := map[string]string{"+": "date_add", "-": "date_sub"}[call.Name.Text]
		q.ReportWithFix(call.Name, replace("Use "+name, call, name+"("+q.Source(moment)+", "+q.Source(interval)+")"), call.Name.Text)
	}
}
