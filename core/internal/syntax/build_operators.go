package syntax

import (
	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

// precedence is higher for an operator that binds tighter. It compares only those of one rule.
func precedence(kind int) int {
	switch kind {
	case parser.PPLParserOR, parser.PPLParserPLUS, parser.PPLParserMINUS:
		return 1
	case parser.PPLParserXOR:
		return 2
	default:
		return 3
	}
}

// link is an operand in a chain, with the operator before it.
type link struct {
	operator token
	operand  antlr.Tree
	at       ast.At
}

// operators builds operands that have operators between them. Terms of a search need none for `and`.
func (b *builder) operators(nodes []antlr.Tree) ast.Expr {
	if len(nodes) == 1 {
		return b.expr(nodes[0])
	}
	links := make([]link, 0, len(nodes)/2+1)
	var operator *token
	for _, node := range nodes {
		if sign, ok := node.(*antlr.TerminalNodeImpl); ok {
			operator = b.token(sign.GetSymbol())
			continue
		}
		operand := node.(antlr.ParserRuleContext)
		next := link{token{kind: parser.PPLParserAND, span: b.first(operand).span, text: "and"}, node, b.extent(operand)}
		if operator != nil {
			next.operator, operator = *operator, nil
		}
		links = append(links, next)
	}
	return b.chain(links)
}

// chain cuts the links at their loosest operators, and joins the parts from the left.
func (b *builder) chain(links []link) ast.Expr {
	if len(links) == 1 {
		return b.expr(links[0].operand)
	}
	parts := cutAtLoosest(links)
	upTo := func(part []link) ast.At { return ast.At{Start: links[0].at.Start, End: part[len(part)-1].at.End} }
	b.descend(len(parts)-1, upTo(links))
	left := b.chain(parts[0])
	for _, part := range parts[1:] {
		left = b.call(upTo(part), part[0].operator.keyword(), left, b.chain(part))
	}
	b.depth -= len(parts) - 1
	return left
}

func cutAtLoosest(links []link) (parts [][]link) {
	loosest := precedence(links[1].operator.kind)
	for i := 2; i < len(links); i++ {
		loosest = min(loosest, precedence(links[i].operator.kind))
	}
	start := 0
	for i := 1; i < len(links); i++ {
		if precedence(links[i].operator.kind) == loosest {
			parts, start = append(parts, links[start:i]), i
		}
	}
	return append(parts, links[start:])
}
