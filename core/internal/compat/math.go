package compat

import (
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Rule{
		ID:      "logarithm-domain",
		Kind:    Refused,
		Doc:     "`ln`, `log` and `log10` of zero or of a negative number are null here, and fail the query on a cluster.",
		Example: "source=employees | eval scale = ln(age - 42)",
		Message: "a cluster fails on the logarithm of zero or of a negative number, which is null here",
		For:     "ln log log10",
		Call:    watchLogarithm,
	}, Rule{
		ID:   "not-a-number",
		Kind: Wrong,
		Doc: "Outside its domain `sqrt`, `pow`, `log2`, `asin` or `acos` gives null, as the reference says. A cluster shows null but holds NaN, " +
			"which `count` counts, `isnull` denies, and which makes a whole sum null.",
		Example: "source=employees | stats sum(sqrt(age - 42))",
		Message: "outside the domain of %s a cluster holds NaN, not null, so what counts, sums or tests that value differs",
		For:     "sqrt pow asin acos log2",
		Call: func(c Call) {
			if slices.ContainsFunc(c.Bound.Calls, tellsNullFromNaN) {
				c.watch(givesNull, c.writtenName())
			}
		},
	}, Rule{
		ID:      "duration-wraps",
		Kind:    Wrong,
		Doc:     "A cluster writes a duration as a time of day, so it drops whole days and the sign.",
		Example: "makeresults | eval took = tostring(90000, 'duration')",
		Message: "a cluster drops the whole days and the sign of a duration",
		For:     "tostring",
		Call:    watchDuration,
	}, Rule{
		ID:      "decimal-as-text",
		Kind:    Differs,
		Doc:     "A number such as `2.0` is a double here, and an exact decimal on a cluster. The two differ as text: a quotient has 20 places there.",
		Example: "source=employees | eval half = tostring(age / 2.0)",
		Message: "on a cluster this is a decimal, which it may write with more digits",
		For:     "cast tostring",
		Call: func(c Call) {
			if c.Result.Type().Kind == types.StringKind && len(c.Args) == 1 && hasPaddedDigits(c, c.argNode(0)) {
				c.Report(c.argNode(0))
			}
		},
	})
}

func watchLogarithm(c Call) {
	positive := make([]string, len(c.Args))
	for i := range positive {
		positive[i] = c.argText(i) + " > 0"
	}
	guarded := fmt.Sprintf("case(%s, %s)", strings.Join(positive, " and "), c.Source(c.Written))
	c.watchWithFix(func(in function.Input, result *vector.Vector, row int) bool {
		return givesNull(in, result, row) && slices.ContainsFunc(in.Args, func(arg *vector.Vector) bool { return arg.Floats()[row] <= 0 })
	}, replace("Skip such values", c.Written, guarded))
}

func tellsNullFromNaN(call expr.Call) bool {
	return call.IsAggregation() && len(call.Args) > 0 || slices.Contains([]string{"isnull", "isnotnull", "ifnull", "coalesce", "in"}, call.Name)
}

func watchDuration(c Call) {
	format, _ := constantArg[string](c, 1)
	day := map[string]float64{"duration": 86_400, "duration_millis": 86_400_000}[format]
	if day == 0 || !c.Resolved.Args[0].Type.IsNumeric() {
		return
	}
	c.watch(func(in function.Input, _ *vector.Vector, row int) bool {
		switch length := in.Args[0].Value(row).(type) {
		case int64:
			return length < 0 || float64(length) >= day
		case float64:
			return length <= -1 || length >= day
		}
		return false
	})
}

// hasPaddedDigits reports whether a decimal may end in zeros that its double would not show.
func hasPaddedDigits(c Call, e ast.Expr) bool {
	if !isDecimal(c, e) {
		return false
	}
	call, isCall := e.(*ast.Call)
	switch {
	case !isCall:
		return strings.HasSuffix(c.Source(e), "0") && !strings.HasSuffix(c.Source(e), ".0")
	case call.Name.Text == "round":
		return len(call.Args) == 1 || c.Source(call.Args[1]) != "1"
	}
	return call.Name.Text == "/"
}

// isDecimal is true of a literal with a point, and of arithmetic on such literals and integers.
func isDecimal(c Call, e ast.Expr) bool {
	if literal, ok := e.(*ast.Literal); ok {
		_, hasPoint := literal.Value.(float64)
		return hasPoint && literal.Suffix == 0
	}
	at := slices.IndexFunc(c.Bound.Calls, func(call expr.Call) bool { return call.Written == e })
	if at < 0 {
		return false
	}
	inner := Call{c.Query, &c.Bound.Calls[at]}
	if !inner.Function.Has(function.Arithmetic) && inner.Name != "round" || !inner.Result.Type().IsFloat() {
		return false
	}
	return !slices.ContainsFunc(inner.Resolved.All(), func(i int) bool {
		return !inner.argType(i).IsInteger() && !isDecimal(c, inner.argNode(i))
	})
}
