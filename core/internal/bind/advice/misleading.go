package advice

import (
	"slices"
	"strconv"
	"strings"

	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// This file warns of what runs, but probably does not mean what its writer thinks.

// WarnOfOperands looks at the operands of a division or a comparison.
func (a *Advisor) WarnOfOperands(e *ast.Call, c *typed.PendingCall, in scope.Scope) {
	switch {
	case slices.Contains(c.Exprs, nil):
	case c.Name == "in":
		a.warnOfQuotedID(e, c)
	case len(e.Args) != 2:
	case function.Scalar(c.Name) == function.Scalar("/"):
		a.warnOfIntegerDivision(e, c)
	case c.Has(function.Equality):
		a.warnOfNullComparison(e)
		a.warnOfQuotedID(e, c)
		fallthrough
	case c.Has(function.Ordering) || c.Name == "like":
		a.warnOfQuotedField(e, c, in)
	}
}

func (a *Advisor) warnOfIntegerDivision(e *ast.Call, c *typed.PendingCall) {
	dividend, known := c.Args[0].Value.(int64)
	divisor, fixed := c.Args[1].Value.(int64)
	exact := fixed && (divisor == 0 || divisor == 1 || known && dividend%divisor == 0)
	intended := strings.HasSuffix(strings.ToLower(a.Query.Text[:e.Start]), "floor(")
	if !c.Args[0].Type.IsInteger() || !c.Args[1].Type.IsInteger() || exact || intended {
		return
	}
	at, text := e.Args[0], "cast("+a.Query.Source(e.Args[0])+" as double)"
	if written := a.Query.Source(e.Args[1]); strings.Trim(written, "0123456789") == "" {
		at, text = e.Args[1], written+".0"
	}
	a.warnWithFix(diag.Warnf("integer-division", e.Span(), "%s divides whole numbers, so it drops the fraction", a.Query.Source(e)), "Keep the fraction", at, text)
}

func (a *Advisor) warnOfNullComparison(e *ast.Call) {
	test := "isnull"
	if e.Name.Text == "!=" {
		test = "isnotnull"
	}
	for i, arg := range e.Args {
		if literal, ok := arg.(*ast.Literal); ok && literal.Value == nil {
			w := diag.Warnf("null-comparison", e.Span(), "a comparison with null is never true")
			a.warnWithFix(w, "Use "+test, e, test+"("+a.Query.Source(e.Args[1-i])+")")
			return
		}
	}
}

// warnOfQuotedID notices a 64-bit number compared with text. Both become doubles, which round to 53 bits.
func (a *Advisor) warnOfQuotedID(e *ast.Call, c *typed.PendingCall) {
	const mostExact = 1 << 53
	if !slices.ContainsFunc(c.Args, func(arg function.Arg) bool { return arg.Type.Kind == types.BigIntKind }) {
		return
	}
	for i, arg := range c.Args {
		text, _ := arg.Value.(string)
		if id, err := strconv.ParseInt(text, 10, 64); err == nil && (id >= mostExact || id <= -mostExact) {
			w := diag.Warnf("imprecise-comparison", e.Args[i].Span(), "in quotes, %s is rounded to compare it, so it also matches the numbers next to it", text)
			a.warnWithFix(w, "Remove the quotes", e.Args[i], text)
		}
	}
}

// warnOfQuotedField notices SQL's "state" = 'TX', which compares two texts.
func (a *Advisor) warnOfQuotedField(e *ast.Call, c *typed.PendingCall, in scope.Scope) {
	literal, ok := e.Args[0].(*ast.Literal)
	if !ok || !c.Args[1].Constant || !in.InCondition {
		return
	}
	if name, _ := literal.Value.(string); in.Template == nil && slices.Contains(in.Fields.Paths(), name) {
		w := diag.Warnf("quoted-field", literal.Span(), "in quotes, %s is text and not the field", name)
		a.warnWithFix(w, "Use the field", literal, syntax.QuoteField(name))
	}
}

// WarnOfDroppedNulls notices a filter's `field != value` where the table has rows without that
// field. It stays silent if another condition reads the field, as that may have dealt with them.
func (a *Advisor) WarnOfDroppedNulls(condition ast.Expr, rows plan.Node, in scope.Scope) {
	tests := ast.Conjuncts(condition)
	for _, e := range tests {
		f, keeping := a.inequality(e)
		if f == nil || in.Lookup(f.Name) == nil {
			continue
		}
		mentions := func(other ast.Expr) bool { named, ok := other.(*ast.Field); return ok && named.Name == f.Name }
		if slices.ContainsFunc(tests, func(other ast.Expr) bool { return other != e && ast.Find(other, mentions) != nil }) {
			continue
		}
		if values := untestedValues(rows, in.Lookup(f.Name)); values != nil && values.Valid().Count(values.Len()) < values.Len() {
			w := diag.Warnf("drops-nulls", e.Span(), "%s also drops the rows where %s is null", a.Query.Source(e), f.Name)
			a.warnWithFix(w, "Keep the nulls", e, keeping)
		}
	}
}

// inequality returns the field of `field != value`, and the test that would also keep its nulls.
func (a *Advisor) inequality(e ast.Expr) (f *ast.Field, keeping string) {
	switch e := e.(type) {
	case *ast.SearchTerm:
		if e.Op == "!=" {
			return e.Field, "NOT " + a.Query.Source(e.Field) + "=" + a.Query.Source(e.Values[0])
		}
	case *ast.Call:
		if e.Name.Text != "!=" || len(e.Args) != 2 {
			break
		}
		f, isField := e.Args[0].(*ast.Field)
		value, isLiteral := e.Args[1].(*ast.Literal)
		// Whoever excludes the empty string wants a value, and != true keeps nulls as it is.
		if isField && isLiteral && !slices.Contains([]any{nil, "", true, false}, value.Value) {
			return f, "(" + a.Query.Source(e) + " or isnull(" + a.Query.Source(f) + "))"
		}
	}
	return nil, ""
}

func reads(e, value plan.Expr) bool {
	return plan.Contains(e, func(part plan.Expr) bool { return plan.Same(part, value) })
}

// untestedValues returns a table's values of a field that reaches a node unchanged and untested, or nil.
func untestedValues(node plan.Node, value plan.Expr) *vector.Vector {
	for n, path := range plan.Lineage(node, value) {
		filter, ok := n.(*plan.Filter)
		if ok && slices.ContainsFunc(filter.Conditions, func(test plan.Expr) bool { return reads(test, path) }) {
			return nil
		}
	}
	return plan.StoredValues(node, value)
}
