package syntax

import (
	"fmt"

	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

func (b *builder) search(verb ast.Verb, c *parser.SearchContext) ast.Command {
	if c.SEARCH() == nil {
		verb.Name.At = ast.At(b.leaf(c.SOURCE()).span)
	}
	before, from, after := b.expr(c.GetBefore()), b.dataset(c.Dataset()), b.expr(c.GetAfter())
	search := &ast.Search{Verb: verb, From: from, Filter: before}
	if before == nil {
		search.Filter = after
	} else if after != nil {
		search.Filter = b.call(b.between(c.GetBefore(), c), b.leaf(c.SOURCE()).spelled("and"), before, after)
	}
	return search
}

func (b *builder) searchTerm(ctx parser.ISearchTermContext) ast.Expr {
	at := b.extent(ctx)
	switch c := ctx.(type) {
	case *parser.SearchGroupContext:
		b.descend(1, at)
		terms := b.expr(c.SearchAnd())
		b.depth--
		return terms
	case *parser.SearchTextContext:
		return listed(b, &ast.SearchTerm{At: at, Values: []ast.Word{b.word(c.Word())}})
	case *parser.SearchComparisonContext:
		return b.searchComparison(c)
	case *parser.SearchInContext:
		field := b.field(c.Field())
		if c.Words() == nil {
			return b.negated(c.NOT(), listed(b, &ast.InSubquery{At: at, Values: []ast.Expr{field}, Pipeline: b.subsearch(c.Subsearch())}))
		}
		return b.negated(c.NOT(), listed(b, &ast.SearchTerm{At: at, Field: field, Op: "in", Values: each(c.Words().AllWord(), b.word)}))
	case *parser.SearchTupleContext:
		values := each(b.fields(c), func(f *ast.Field) ast.Expr { return f })
		return b.negated(c.NOT(), listed(b, &ast.InSubquery{At: at, Values: values, Pipeline: b.subsearch(c.Subsearch())}))
	case *parser.SearchExistsContext:
		return &ast.Exists{At: at, Pipeline: b.subsearch(c.Subsearch())}
	case *parser.SearchScalarContext:
		return b.call(at, b.first(c.Comparator()).comparator(), b.subquery(c.Subsearch()), b.signed(c.Bound()))
	}
	panic(fmt.Sprintf("syntax: no builder for %T", ctx))
}

func (b *builder) searchComparison(c *parser.SearchComparisonContext) ast.Expr {
	field, op := b.field(c.Field()), b.first(c.Comparator()).comparator()
	if c.Subsearch() != nil {
		return b.call(b.extent(c), op, field, b.subquery(c.Subsearch()))
	}
	term := listed(b, &ast.SearchTerm{At: b.extent(c), Field: field, Op: op.Text, Values: []ast.Word{b.word(c.Word())}})
	if name := b.first(c); name.says("earliest latest") && op.Text == "=" {
		term.TimeModifier, field.Name = true, name.lower()
	}
	if c.LPAREN() != nil && (!term.TimeModifier || !b.first(c.Word()).says("now")) {
		refuse(mistake(b.between(c.Word(), c).Span(), "search cannot call functions").WithHint("put the condition in a where command"))
	}
	return term
}
