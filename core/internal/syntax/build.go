package syntax

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

// builder turns a parse tree into the AST. Its methods for optional parts take nil and return it.
type builder struct {
	source
	depth       int
	nodes       []ast.Node
	allCommands []ast.Command
}

// listed adds a node to the query's list of all, and returns it.
func listed[N ast.Node](b *builder, node N) N {
	b.nodes = append(b.nodes, node)
	return node
}

func each[From, To any](items []From, build func(From) To) []To {
	built := slices.Grow([]To(nil), len(items))
	for _, item := range items {
		built = append(built, build(item))
	}
	return built
}

func (b *builder) token(t antlr.Token) *token { return &b.tokens[t.GetTokenIndex()] }

func (b *builder) leaf(n antlr.TerminalNode) *token { return b.token(n.GetSymbol()) }

func (b *builder) first(c antlr.ParserRuleContext) *token { return b.token(c.GetStart()) }

func (b *builder) extent(c antlr.ParserRuleContext) ast.At {
	return ast.At{Start: b.token(c.GetStart()).span.Start, End: b.token(c.GetStop()).span.End}
}

// descend counts levels of the tree, which the caller takes off b.depth again once it has built them.
func (b *builder) descend(levels int, at ast.At) {
	b.depth += levels
	if b.depth > MaxDepth {
		refuse(diag.Errorf(diag.QueryTooLarge, "the expression is more than %d operators deep", MaxDepth).
			At(at.Span()).WithHint("split it over several commands, or test a long list of values with `in`"))
	}
}

// children returns those of one type. Given a context's own type, this is several times as fast as
// the generated accessors, which ask each child for an interface.
func children[C antlr.Tree](all []antlr.Tree) (found []C) {
	for _, child := range all {
		if c, ok := child.(C); ok {
			found = append(found, c)
		}
	}
	return found
}

func (b *builder) query(c parser.IQueryContext) *ast.Query {
	pipeline := listed(b, &ast.Pipeline{At: b.extent(c.Pipeline()), Commands: b.commands(c.Pipeline())})
	return &ast.Query{
		Text: b.text, Explain: c.EXPLAIN() != nil, ExplainMode: b.optionalWord(c.EXPLAIN_MODE()), Pipeline: pipeline,
		Nodes: b.nodes, Commands: b.allCommands,
	}
}

func (b *builder) commands(c parser.IPipelineContext) []ast.Command {
	if c == nil {
		return nil
	}
	commands := each(children[*parser.CommandContext](c.GetChildren()), func(c *parser.CommandContext) ast.Command { return listed(b, b.command(c)) })
	b.allCommands = append(b.allCommands, commands...)
	return commands
}

func (b *builder) subsearch(c parser.ISubsearchContext) *ast.Pipeline {
	if c == nil {
		return nil
	}
	b.descend(1, b.extent(c))
	pipeline := listed(b, &ast.Pipeline{At: b.extent(c), Commands: b.commands(c.Pipeline())})
	b.depth--
	return pipeline
}

func (t token) word() ast.Word {
	if t.is(parser.PPLParserSTRING) {
		return ast.Word{At: ast.At(t.span), Text: unquoteString(t.text), Quoted: true}
	}
	return ast.Word{At: ast.At(t.span), Text: unquoteName(t.text)}
}

// spelled returns a word that stands where the token does, with other text.
func (t token) spelled(text string) ast.Word { return ast.Word{At: ast.At(t.span), Text: text} }

func (t token) keyword() ast.Word { return t.spelled(unquoteName(t.lower())) }

func (b *builder) word(c parser.IWordContext) ast.Word { return b.first(c).word() }

func (b *builder) optionalWord(n antlr.TerminalNode) *ast.Word {
	if n == nil {
		return nil
	}
	return b.labelledWord(n.GetSymbol())
}

func (b *builder) labelledWord(t antlr.Token) *ast.Word {
	if t == nil {
		return nil
	}
	return new(b.token(t).word())
}

func (b *builder) field(c parser.IFieldContext) *ast.Field {
	if c == nil {
		return nil
	}
	return b.fieldAt(b.token(c.GetStart()))
}

func (b *builder) fieldAt(t *token) *ast.Field {
	return listed(b, &ast.Field{At: ast.At(t.span), Name: unquoteName(t.text)})
}

type fieldList interface{ AllField() []parser.IFieldContext }

func (b *builder) fields(c fieldList) []*ast.Field {
	if c == nil {
		return nil
	}
	return each(c.AllField(), b.field)
}

func (b *builder) alias(c parser.IAliasContext) ast.Alias {
	return ast.Alias{At: b.extent(c), Field: b.field(c.Field(0)), As: b.field(c.Field(1))}
}

// options returns those among a command's children, however deep the grammar puts them.
func (b *builder) options(parent antlr.Tree) []ast.Option {
	var options []ast.Option
	for _, child := range parent.GetChildren() {
		switch c := child.(type) {
		case *parser.OptionContext:
			options = append(options, b.option(c))
		case *parser.ChartOptionContext:
			options = append(options, b.chartOption(c))
		case *parser.SplitContext:
			for _, option := range b.options(c) {
				if !isSpan(option) {
					options = append(options, option)
				}
			}
		}
	}
	return options
}

// writtenOptions returns options, and among them those that have a rule of their own.
func (b *builder) writtenOptions(parent antlr.Tree, options []ast.Option) []ast.Option {
	written := slices.Clone(options)
	add := func(name, last antlr.Token) {
		value := b.at(name.GetTokenIndex() + 2).span.To(b.token(last).span)
		at := ast.At(b.token(name).span.To(value))
		written = append(written, ast.Option{At: at, Name: b.token(name).word(), Value: ast.Word{At: ast.At(value), Text: b.slice(value)}})
	}
	for _, child := range parent.GetChildren() {
		switch child.(type) {
		case *parser.RestartContext, *parser.OriginContext, *parser.EdgeContext, *parser.FilterContext:
			c := child.(antlr.ParserRuleContext)
			add(c.GetStart(), c.GetStop())
		}
	}
	slices.SortFunc(written, func(x, y ast.Option) int { return x.Start - y.Start })
	return written
}

func (b *builder) option(c parser.IOptionContext) ast.Option {
	return ast.Option{At: b.extent(c), Name: b.first(c).word(), Value: b.word(c.Word())}
}

func (b *builder) tables(names ...parser.IWordContext) []ast.Word {
	var tables []ast.Word
	for _, list := range each(names, b.word) {
		for name := range strings.SplitSeq(list.Text, ",") {
			tables = append(tables, ast.Word{At: list.At, Text: name, Quoted: list.Quoted})
		}
	}
	return tables
}

func (b *builder) dataset(c parser.IDatasetContext) ast.Dataset {
	dataset := ast.Dataset{At: b.extent(c), Subsearch: b.subsearch(c.Subsearch()), As: b.datasetAlias(c.Field())}
	if c.Tables() != nil {
		dataset.Tables = b.tables(c.Tables().AllWord()...)
	}
	return listed(b, dataset)
}

func (b *builder) branch(c parser.IBranchContext) ast.Dataset {
	dataset := ast.Dataset{At: b.extent(c), Subsearch: b.subsearch(c.Subsearch()), As: b.datasetAlias(c.Field())}
	if c.Word() != nil {
		dataset.Tables = b.tables(c.Word())
	}
	return listed(b, dataset)
}

func (b *builder) datasetAlias(c parser.IFieldContext) *ast.Word {
	if c == nil {
		return nil
	}
	return b.labelledWord(c.GetStart())
}

// incomplete is the error for a command that parses, but lacks something.
func incomplete(verb ast.Verb, what string) *diag.Error {
	return mistake(verb.Span(), "%s needs %s", verb.Name.Text, what).WithHint("write %s", command.Named(verb.Name.Text).OneLineUsage())
}
