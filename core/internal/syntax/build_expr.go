package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

func (b *builder) call(at ast.At, name ast.Word, args ...ast.Expr) *ast.Call {
	return listed(b, &ast.Call{At: at, Name: name, Args: args})
}

func isField(e ast.Expr) bool {
	_, ok := e.(*ast.Field)
	return ok
}

func (b *builder) between(first, last antlr.ParserRuleContext) ast.At {
	return ast.At{Start: b.extent(first).Start, End: b.extent(last).End}
}

// expr builds any level of an expression or a search expression.
func (b *builder) expr(node antlr.Tree) ast.Expr {
	switch c := node.(type) {
	case nil:
		return nil
	case *parser.ExprContext:
		return b.operators(c.GetChildren())
	case *parser.PredicateContext:
		return b.prefixed(c, func() ast.Expr { return b.predicate(c) })
	case *parser.SumContext:
		return b.operators(c.GetChildren())
	case *parser.IntervalContext:
		return listed(b, &ast.Interval{At: b.extent(c), Count: b.expr(c.Signed()), Unit: b.leaf(c.NAME()).word()})
	case *parser.SignedContext:
		return b.signed(c)
	case *parser.SearchAndContext, *parser.SearchOrContext:
		return b.operators(c.GetChildren())
	case *parser.SearchNotContext:
		return b.prefixed(c, func() ast.Expr { return b.searchTerm(c.SearchTerm()) })
	}
	panic(fmt.Sprintf("syntax: no builder for %T", node))
}

// exprs builds the expressions among a node's children.
func (b *builder) exprs(parent antlr.Tree) (list []ast.Expr) {
	for _, child := range parent.GetChildren() {
		switch child.(type) {
		case *parser.ExprContext, *parser.SumContext, *parser.SignedContext:
			list = append(list, b.expr(child))
		}
	}
	return list
}

// leading returns the tokens that a rule starts with, while they are of some kinds.
func (b *builder) leading(c antlr.ParserRuleContext, kinds ...int) []token {
	start := c.GetStart().GetTokenIndex()
	end := start
	for b.tokens[end].is(kinds...) {
		end++
	}
	return b.tokens[start:end]
}

// prefixed applies the nots that a rule starts with to what follows them.
func (b *builder) prefixed(c antlr.ParserRuleContext, operand func() ast.Expr) ast.Expr {
	nots := b.leading(c, parser.PPLParserNOT)
	if len(nots) == 0 {
		return operand()
	}
	at := b.extent(c)
	b.descend(len(nots), at)
	e := operand()
	b.depth -= len(nots)
	for _, not := range slices.Backward(nots) {
		e = b.call(ast.At{Start: not.span.Start, End: at.End}, not.keyword(), e)
	}
	return e
}

func (b *builder) signed(c antlr.ParserRuleContext) ast.Expr {
	signs, at := b.leading(c, parser.PPLParserPLUS, parser.PPLParserMINUS), b.extent(c)
	levels, last := len(signs), b.token(c.GetStop())
	b.descend(levels, at)
	var e ast.Expr
	if len(signs) > 0 && last.kind == parser.PPLParserNUMBER {
		sign := signs[len(signs)-1]
		e = listed(b, token{span: sign.span.To(last.span), text: sign.text + last.text}.numberLiteral())
		signs = signs[:len(signs)-1]
	} else {
		b.descend(1, at)
		e = b.primary(c.GetChild(len(signs)), last)
		b.depth--
	}
	b.depth -= levels
	for i := len(signs) - 1; i >= 0; i-- {
		if sign := signs[i]; sign.kind == parser.PPLParserMINUS {
			e = b.call(ast.At{Start: sign.span.Start, End: at.End}, sign.spelled("neg"), e)
		} else {
			listed(b, &ast.PlusSign{At: ast.At(sign.span)})
		}
	}
	return e
}

// predicate builds a value and its tests, without the nots before them.
func (b *builder) predicate(c *parser.PredicateContext) ast.Expr {
	if c.GetChildCount() == 1 {
		return b.expr(c.GetChild(0))
	}
	value, tests := children[*parser.SumContext](c.GetChildren())[0], children[*parser.TestContext](c.GetChildren())
	var e ast.Expr
	b.descend(len(tests), b.between(value, c))
	if group := soleGroup(value); group != nil && len(tests) == 1 && tests[0].Subsearch() != nil {
		e = b.negated(tests[0].NOT(), listed(b, &ast.InSubquery{At: b.between(value, c), Values: b.exprs(group), Pipeline: b.subsearch(tests[0].Subsearch())}))
	} else {
		e = b.expr(value)
		for _, test := range tests {
			e = b.test(b.between(value, test), e, test)
		}
	}
	b.depth -= len(tests)
	return e
}

// soleGroup returns the parentheses that are the whole of an expression, or nil.
func soleGroup(c antlr.Tree) *parser.GroupContext {
	for c.GetChildCount() == 1 {
		c = c.GetChild(0)
	}
	group, _ := c.(*parser.GroupContext)
	return group
}

func (b *builder) test(at ast.At, left ast.Expr, c *parser.TestContext) ast.Expr {
	switch op := b.token(c.GetOp()); {
	case op.compares():
		return b.call(at, op.comparator(), left, b.expr(c.GetChild(1)))
	case op.kind == parser.PPLParserNULL && c.NOT() != nil:
		return b.call(at, ast.Word{At: b.extent(c), Text: "isnotnull"}, left)
	case op.kind == parser.PPLParserNULL:
		return b.call(at, ast.Word{At: b.extent(c), Text: "isnull"}, left)
	case op.kind != parser.PPLParserIN:
		return b.negated(c.NOT(), b.call(at, op.keyword(), append([]ast.Expr{left}, b.exprs(c)...)...))
	case c.Group() != nil:
		return b.negated(c.NOT(), b.call(at, op.keyword(), append([]ast.Expr{left}, b.exprs(c.Group())...)...))
	default:
		return b.negated(c.NOT(), listed(b, &ast.InSubquery{At: at, Values: []ast.Expr{left}, Pipeline: b.subsearch(c.Subsearch())}))
	}
}

func (b *builder) negated(not antlr.TerminalNode, e ast.Expr) ast.Expr {
	if not == nil {
		return e
	}
	return b.call(ast.At(e.Span()), b.leaf(not).keyword(), e)
}

func (t token) comparator() ast.Word {
	switch t.kind {
	case parser.PPLParserEQ:
		return t.spelled("=")
	case parser.PPLParserNE:
		return t.spelled("!=")
	default:
		return t.spelled(t.text)
	}
}

// primary builds what follows the signs, from its first node and its last token.
func (b *builder) primary(node antlr.Tree, last *token) ast.Expr {
	switch c := node.(type) {
	case *antlr.TerminalNodeImpl:
		return b.literal(b.token(c.GetSymbol()), last)
	case *parser.OperandContext, *parser.BoundOperandContext:
		if last.says("true false null") {
			return listed(b, last.constant())
		}
		return b.operand(c.(antlr.ParserRuleContext))
	case *parser.GroupContext:
		if isList := c.GetChildCount() > 3; isList {
			refuse(mistake(b.extent(c).Span(), "a list of values cannot stand here").WithHint("a list follows `in`; array(...) makes an array"))
		}
		return b.expr(c.GetChild(1))
	case *parser.SubqueryContext:
		if c.EXISTS() != nil {
			return &ast.Exists{At: b.extent(c), Pipeline: b.subsearch(c.Subsearch())}
		}
		return b.subquery(c.Subsearch())
	case *parser.CaseOfContext:
		return b.caseOf(c)
	case *parser.CastContext:
		return listed(b, &ast.Cast{At: b.extent(c), Expr: b.expr(c.Expr()), Type: b.leaf(c.NAME()).word()})
	case *parser.ExtractContext:
		return b.call(b.extent(c), b.first(c).keyword(), unit(b.leaf(c.NAME()).word()), b.expr(c.Expr()))
	case *parser.PositionContext:
		return b.call(b.extent(c), b.first(c).keyword(), b.exprs(c)...)
	case *parser.FieldListContext:
		return listed(b, &ast.FieldList{At: b.extent(c), Fields: each(c.AllBoosted(), func(c parser.IBoostedContext) ast.Word { return b.word(c.Word()) })})
	}
	panic(fmt.Sprintf("syntax: no builder for %T", node))
}

func (b *builder) literal(first, last *token) ast.Expr {
	switch first.kind {
	case parser.PPLParserNUMBER:
		return listed(b, first.numberLiteral())
	case parser.PPLParserTEMPORAL:
		return b.call(ast.At(first.span.To(last.span)), first.keyword(), last.stringLiteral())
	default:
		return first.stringLiteral()
	}
}

func (b *builder) subquery(c parser.ISubsearchContext) ast.Expr {
	return &ast.Subquery{At: b.extent(c), Pipeline: b.subsearch(c)}
}

func (b *builder) caseOf(c *parser.CaseOfContext) ast.Expr {
	parts := b.exprs(c)
	node := listed(b, &ast.Case{At: b.extent(c)})
	if c.ELSE() != nil {
		parts, node.Else = parts[:len(parts)-1], parts[len(parts)-1]
	}
	if len(parts)%2 == 1 {
		err := mistake(parts[len(parts)-1].Span(), "this condition of case has no value").WithHint("write case(condition, value, ... else value)")
		if commas := c.AllCOMMA(); len(commas) > 0 && node.Else == nil {
			comma := commas[len(commas)-1].GetSymbol().GetTokenIndex()
			gap := diag.Span{Start: b.at(comma).span.Start, End: b.at(comma + 1).span.Start}
			err = err.WithFix("Make it the else value", gap, " else ")
		}
		refuse(err)
	}
	for pair := range slices.Chunk(parts, 2) {
		node.Conditions, node.Values = append(node.Conditions, pair[0]), append(node.Values, pair[1])
	}
	return node
}

func (t token) constant() ast.Expr {
	if t.says("null") {
		return &ast.Literal{At: ast.At(t.span)}
	}
	return &ast.Literal{At: ast.At(t.span), Value: t.says("true")}
}

func (t token) stringLiteral() ast.Expr {
	return &ast.Literal{At: ast.At(t.span), Value: unquoteString(t.text)}
}

func (t token) numberLiteral() ast.Expr {
	literal, text := &ast.Literal{At: ast.At(t.span)}, t.lower()
	if last := text[len(text)-1]; last == 'd' || last == 'f' {
		literal.Suffix, text = last, text[:len(text)-1]
	}
	var err error
	if literal.Suffix != 0 || strings.ContainsAny(text, ".e") {
		literal.Value, err = strconv.ParseFloat(text, 64)
	} else {
		literal.Value, err = strconv.ParseInt(text, 10, 64)
	}
	if err != nil {
		refuse(mistake(t.span, "the number %s is too large", t.short()).WithHint("whole numbers reach about 9.2e18, and those with a decimal point 1.8e308"))
	}
	return literal
}
