package syntax

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

func isCall(c antlr.Tree) bool { return c.GetChildCount() > 1 }

func (b *builder) operand(c antlr.ParserRuleContext) ast.Expr {
	name := b.token(c.GetStart())
	if !isCall(c) {
		return b.fieldAt(name)
	}
	at := ast.At(name.span.To(b.token(c.GetStop()).span))
	node := b.call(at, name.keyword(), each(children[*parser.ArgumentContext](c.GetChildren()), b.argument)...)
	switch {
	case len(node.Args) == 0:
	case name.says("get_format timestampadd timestampdiff"):
		if field, ok := node.Args[0].(*ast.Field); ok {
			node.Args[0] = unit(ast.Word{At: field.At, Text: field.Name})
		}
	case name.says(RelevanceFunctions):
		b.splitOptions(node)
	}
	return node
}

// unit turns a bare word such as DAY into a string.
func unit(word ast.Word) ast.Expr {
	return &ast.Literal{At: word.At, Value: strings.ToUpper(word.Text)}
}

func (b *builder) argument(c *parser.ArgumentContext) ast.Expr {
	if c.GetChildCount() == 1 {
		return b.expr(c.GetChild(0))
	}
	params := []parser.IExprContext{c.Expr(0)}
	if group := soleGroup(c.Expr(0)); group != nil {
		params = group.AllExpr()
	}
	return listed(b, &ast.Lambda{At: b.extent(c), Params: each(params, b.parameter), Body: b.expr(c.Expr(1))})
}

func (b *builder) parameter(c parser.IExprContext) ast.Word {
	if c.GetStart() != c.GetStop() || !b.first(c).is(parser.PPLParserNAME) {
		refuse(mistake(b.extent(c).Span(), "a lambda's parameter must be a name").WithHint("write x -> x + 1, or (x, i) -> x + i"))
	}
	return b.first(c).word()
}

// splitOptions moves the trailing name=value arguments of a relevance function to its options.
func (b *builder) splitOptions(node *ast.Call) {
	positional := len(node.Args)
	for positional > 0 && isOption(node.Args[positional-1]) {
		positional--
	}
	for _, arg := range node.Args[positional:] {
		pair := arg.(*ast.Call)
		name := pair.Args[0].(*ast.Field)
		node.Options = append(node.Options, ast.Option{At: pair.At, Name: ast.Word{At: name.At, Text: name.Name}, Value: b.optionValue(pair.Args[1])})
	}
	node.Args = node.Args[:positional]
	// An option's name and value were built as expressions, but are none.
	b.nodes = slices.DeleteFunc(b.nodes, func(n ast.Node) bool {
		return len(node.Options) > 0 && n.Span().Start >= node.Options[0].Start && n.Span().End < node.End
	})
}

func isOption(arg ast.Expr) bool {
	pair, ok := arg.(*ast.Call)
	return ok && pair.Name.Text == "=" && len(pair.Args) == 2 && isField(pair.Args[0])
}

func (b *builder) optionValue(e ast.Expr) ast.Word {
	if literal, ok := e.(*ast.Literal); ok {
		if text, ok := literal.Value.(string); ok {
			return ast.Word{At: literal.At, Text: text, Quoted: true}
		}
	}
	return ast.Word{At: ast.At(e.Span()), Text: unquoteName(b.slice(e.Span()))}
}
