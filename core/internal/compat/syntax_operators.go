package compat

import (
	"math"
	"strconv"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:      "syntax-operator-spacing",
		Kind:    BadSyntax,
		Doc:     "`*` and `-` can be part of a name, so `salary*2` and `a-b` are single fields there, and `2*a` and `x->x` are syntax errors.",
		Example: "source=employees | eval yearly = salary*12",
		Message: "a cluster needs spaces around this %s, or it reads it as part of a name",
		Syntax: hooks(onCalls("*", func(q Query, call *ast.Call) {
			if isInfix(call) {
				q.checkSpacing(call.Name)
			}
		}).given(tightSign), on(func(q Query, lambda *ast.Lambda) {
			between := gap(lambda.Params[len(lambda.Params)-1], lambda.Body)
			start := between.Start + strings.Index(q.Source(between), "->")
			q.checkSpacing(ast.At{Start: start, End: start + len("->")})
		}), on(func(q Query, cmd ast.Command) {
			if end := cmd.Keyword().End; end < cmd.Span().End && strings.ContainsAny(q.Text[end:end+1], "*-") {
				q.checkSpacing(ast.At{Start: end, End: end + 1})
			}
		}).given(tightSign)),
		// Only the fields tell a subtraction from a name with a hyphen.
		For:   "-",
		Given: tightSign,
		Call: func(c Call) {
			if call := c.Written.(*ast.Call); isInfix(call) {
				c.checkSpacing(call.Name)
			}
		},
	}, Rule{
		ID:      "syntax-negation",
		Kind:    BadSyntax,
		Doc:     "A minus sign stands only before a number. Multiply anything else by -1.",
		Example: "source=accounts | eval debt = -balance",
		Message: "a cluster takes a minus sign only before a number",
		Syntax: hooks(onCalls("neg", func(q Query, call *ast.Call) {
			if len(call.Args) != 1 {
				return
			}
			text := "-1 * " + strings.TrimSpace(q.Text[call.Name.End:call.End])
			if strings.IndexByte("*/%-", q.charBefore(call)) >= 0 {
				text = "(" + text + ")"
			}
			q.ReportWithFix(call, replace("Multiply by -1", call, text))
		})),
	}, Rule{
		ID:      "syntax-plus-sign",
		Kind:    BadSyntax,
		Doc:     "A plus sign stands only before a number.",
		Example: "source=accounts | eval credit = +balance",
		Message: "a cluster takes a plus sign only before a number",
		Syntax: hooks(on(func(q Query, sign *ast.PlusSign) {
			text := ""
			if syntax.InClusterWord(rune(q.Text[sign.Start-1])) {
				text = " " // or the words on both sides would join
			}
			q.ReportWithFix(sign, replace("Remove the sign", sign, text))
		})),
	}, Rule{
		ID:      "syntax-number",
		Kind:    BadSyntax,
		Doc:     "A number has no exponent, and takes the suffix `d` or `f` only after a decimal point.",
		Example: "source=accounts | where balance > 1e4",
		Message: "a cluster does not read %s as a number",
		Syntax:  hooks(on(checkNumber).given(nullOrFraction)),
	}, Rule{
		ID:      "syntax-not-equal",
		Kind:    BadSyntax,
		Doc:     "There is no `<>`.",
		Example: "source=accounts | where age <> 30",
		Message: "a cluster has no <>",
		Syntax: hooksGiven(angleBrackets, onCalls("!=", func(q Query, call *ast.Call) {
			q.checkSign(call.Name, "<>", "!=")
		}), on(func(q Query, term *ast.SearchTerm) {
			if term.Op == "!=" {
				q.checkSign(gap(term.Field, term.Values[0]), "<>", "!=")
			}
		}), on(func(q Query, cmd *ast.Regex) { q.checkSign(gap(cmd.Field, cmd.Pattern), "<>", "!=") })),
	}, Rule{
		ID:      "syntax-double-equals",
		Kind:    BadSyntax,
		Doc:     "`==` compares within an expression. In a search, an option, an assignment or `regex`, write `=`.",
		Example: "source=accounts age==30",
		Message: "a cluster takes == only within an expression",
		Syntax: hooksGiven(doubleEquals, on(func(q Query, term *ast.SearchTerm) {
			if term.Op == "=" {
				q.checkSign(gap(term.Field, term.Values[0]), "==", "=")
			}
		}), on(func(q Query, call *ast.Call) { q.checkOptionSigns(call.Options) }),
			on(func(q Query, cmd ast.Command) { q.checkOptionSigns(cmd.WrittenOptions()) }),
			on(func(q Query, a ast.Assignment) { q.checkSign(gap(a.Field, a.Expr), "==", "=") }),
			on(func(q Query, cmd *ast.Regex) { q.checkSign(gap(cmd.Field, cmd.Pattern), "==", "=") }),
			on(func(q Query, cmd *ast.Search) {
				if strings.HasSuffix(strings.TrimSpace(q.Text[cmd.Start:cmd.From.Start]), "==") {
					q.checkSign(ast.At{Start: strings.LastIndex(q.Text[:cmd.From.Start], "=="), End: cmd.From.Start}, "==", "=")
				}
			})),
	}, Rule{
		ID:      "syntax-infix-not",
		Kind:    BadSyntax,
		Doc:     "`not` stands before the whole test in `like`, `ilike`, `contains` and `regexp`, and in a search's `in`.",
		Example: "source=employees | where name not like 'A%'",
		Message: "a cluster needs this not before the whole test",
		Syntax: hooks(onCalls("not", func(q Query, not *ast.Call) {
			if !isInfix(not) {
				return
			}
			if test, isCall := not.Args[0].(*ast.Call); isCall && (test.Name.Text == "in" || test.Name.Text == "between") {
				return
			}
			if _, isSubquery := not.Args[0].(*ast.InSubquery); !isSubquery {
				rest := strings.TrimSpace(q.Text[not.Name.End:not.End])
				q.ReportWithFix(not.Name, replace("Move not", not, q.Source(not.Name)+" "+q.Text[not.Start:not.Name.Start]+rest))
			}
		})),
	}, Rule{
		ID:      "syntax-operator-call",
		Kind:    BadSyntax,
		Doc:     "`contains`, `regexp`, `in`, `between`, `and`, `or` and `xor` are operators, and cannot be called. No function's name takes backticks.",
		Example: "source=employees | where contains(name, 'ss')",
		Message: "a cluster has no function %s",
		Syntax:  hooks(onCalls("contains regexp and or xor in between", checkOperatorCall), on(checkBacktickedCall).given(backtick)),
	}, Rule{
		ID:      "syntax-in-list",
		Kind:    BadSyntax,
		Doc:     "The list after `in` holds only literals.",
		Example: "source=accounts | where age in (account_number, 30)",
		Message: "a cluster takes only literals in the list after in",
		Syntax:  hooks(onCalls("in", checkInList)),
	}, Rule{
		ID:      "syntax-bare-test",
		Kind:    BadSyntax,
		Doc:     "A comparison or other test needs parentheses to be a value of `case` or `fillnull`.",
		Example: "source=employees | eval raise = case(remote, salary < 5000 else false)",
		Message: "a cluster needs parentheses around a test that is a value here",
		Syntax: hooks(on(func(q Query, e *ast.Case) {
			for _, value := range e.Values {
				q.checkValue(value)
			}
			q.checkValue(e.Else)
		}), on(func(q Query, cmd *ast.FillNull) {
			for _, fill := range cmd.Using {
				q.checkValue(fill.Expr)
			}
		})),
	}, Rule{
		ID:      "syntax-lambda-parameter",
		Kind:    BadSyntax,
		Doc:     "A lambda's only parameter takes no parentheses.",
		Example: "source=employees | eval twice = transform(array(salary), (x) -> x * 2)",
		Message: "a cluster takes no parentheses around a lambda's only parameter",
		Syntax: hooks(on(func(q Query, lambda *ast.Lambda) {
			if len(lambda.Params) == 1 && lambda.Params[0].Start > lambda.Start {
				head := ast.At{Start: lambda.Start, End: lambda.Start + strings.Index(q.Source(lambda), "->")}
				q.ReportWithFix(head, replace("Remove them", head, q.Source(lambda.Params[0])+" "))
			}
		})),
	})
}

// checkSpacing reports a sign that starts with * or -, if a cluster would take it into a word beside it.
func (q Query) checkSpacing(sign ast.Node) {
	written, before, after := q.Source(sign), q.Text[:sign.Span().Start], q.Text[sign.Span().End:]
	stem := strings.TrimRightFunc(before, syntax.InClusterWord)
	word := before[len(stem):]
	isNumber := strings.Trim(word, "0123456789-") == ""
	isFraction := isNumber && strings.HasSuffix(stem, ".")

	joinsBefore := word != "" && (!isNumber || written == "*" && !isFraction)
	joinsAfter := written == "*" && after != "" && (syntax.InClusterWord(rune(after[0])) || after[0] == '.')
	if !joinsBefore && !joinsAfter {
		return
	}
	spaced := written
	if !strings.HasSuffix(before, " ") {
		spaced = " " + spaced
	}
	if !strings.HasPrefix(after, " ") {
		spaced += " "
	}
	q.ReportWithFix(sign, replace("Add spaces", sign, spaced), written)
}

// checkSign reports a wrong sign that stands within a place.
func (q Query) checkSign(place ast.Node, wrong, right string) {
	if i := strings.Index(q.Source(place), wrong); i >= 0 {
		sign := ast.At{Start: place.Span().Start + i, End: place.Span().Start + i + len(wrong)}
		q.ReportWithFix(sign, replace("Use "+right, sign, right))
	}
}

func (q Query) checkOptionSigns(options []ast.Option) {
	for _, option := range options {
		q.checkSign(gap(option.Name, option.Value), "==", "=")
	}
}

func checkNumber(q Query, literal *ast.Literal) {
	value, isFloat := literal.Value.(float64)
	if !isFloat {
		return
	}
	written := q.Source(literal)
	if strings.Contains(written, ".") && !strings.ContainsAny(written, "eE") {
		return
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	// A cluster keeps a plain fraction as a decimal, which has only so many digits.
	if size := math.Abs(value); literal.Suffix != 0 {
		text += string(literal.Suffix)
	} else if size >= 1e15 || size < 1e-9 {
		text += "d"
	}
	q.ReportWithFix(literal, replace("Write it out", literal, text), written)
}

func checkOperatorCall(q Query, call *ast.Call) {
	if isInfix(call) || len(call.Args) == 0 {
		return
	}
	var fix *diag.Fix
	if name := call.Name.Text; name != "in" && name != "between" {
		operands := make([]string, len(call.Args))
		for i, arg := range call.Args {
			operands[i] = q.operand(arg)
		}
		fix = replace("Use the operator", call, "("+strings.Join(operands, " "+name+" ")+")")
	}
	q.ReportWithFix(call.Name, fix, q.Source(call.Name))
}

func checkBacktickedCall(q Query, call *ast.Call) {
	if isInfix(call) || len(call.Args) == 0 || q.Text[call.Name.Start] != '`' {
		return
	}
	var fix *diag.Fix
	if syntax.IsClusterWord(call.Name.Text) {
		fix = replace("Remove the backticks", call.Name, call.Name.Text)
	}
	q.ReportWithFix(call.Name, fix, q.Source(call.Name))
}

// operand returns an expression's text, in parentheses if it has an operator.
func (q Query) operand(e ast.Expr) string {
	if call, ok := e.(*ast.Call); ok && (isInfix(call) || call.Name.Text == "not") {
		return "(" + q.Source(e) + ")"
	}
	return q.Source(e)
}

func checkInList(q Query, in *ast.Call) {
	if !isInfix(in) {
		return
	}
	var computed ast.Expr
	for _, value := range in.Args[1:] {
		if !q.isLiteral(value) {
			computed = value
		}
	}
	if computed == nil {
		return
	}
	tests := make([]string, len(in.Args)-1)
	for i, value := range in.Args[1:] {
		tests[i] = q.operand(in.Args[0]) + " = " + q.operand(value)
	}
	text := "(" + strings.Join(tests, " or ") + ")"
	if negated := strings.Contains(strings.ToLower(q.Source(gap(in.Args[0], in.Name))), "not"); negated {
		text = "not " + text
	}
	fix := replace("Compare with each", in, text)
	if ast.Find(in.Args[0], isVolatile) != nil {
		fix = nil
	}
	q.ReportWithFix(computed, fix)
}

func (q Query) isLiteral(e ast.Expr) bool {
	if call, ok := e.(*ast.Call); ok { // as in date '2025-01-31'
		return len(call.Args) == 1 && call.Args[0].Span().End == call.End && !isInfix(call) && call.Name.Text != "neg" && call.Name.Text != "not"
	}
	literal, ok := e.(*ast.Literal)
	return ok && literal.Value != nil
}

func isVolatile(e ast.Expr) bool {
	call, ok := e.(*ast.Call)
	return ok && function.Scalar(call.Name.Text).Has(function.Volatile)
}

// checkValue reports a test that stands where a cluster wants a plain value.
func (q Query) checkValue(e ast.Expr) {
	call, ok := e.(*ast.Call)
	if !ok || q.charBefore(e) == '(' {
		return
	}
	isTest := isInfix(call) && !function.Scalar(call.Name.Text).Has(function.Arithmetic) || call.Name.Text == "not"
	if isTest {
		q.ReportWithFix(e, replace("Add parentheses", e, "("+q.Source(e)+")"))
	}
}
