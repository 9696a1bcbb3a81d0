package syntax

import (
	"strings"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

func (b *builder) stats(verb ast.Verb, c *parser.StatsContext) ast.Command {
	stats := &ast.Stats{Verb: verb, Aggregates: b.calls(verb, c.AllNamed()), By: b.keys(c.Keys())}
	for _, restart := range c.AllRestart() {
		name, condition := b.first(restart), &stats.ResetAfter
		if name.says("reset_before") {
			condition = &stats.ResetBefore
		}
		if *condition != nil {
			refuse(mistake(name.span, "%s is given twice", name.text))
		}
		*condition = b.expr(restart.Expr())
	}
	return stats
}

// calls builds a list in which each item calls a function. Only count needs no parentheses.
func (b *builder) calls(verb ast.Verb, list []parser.INamedContext) []ast.Named {
	return each(list, func(c parser.INamedContext) ast.Named {
		named := ast.Named{At: b.extent(c), Expr: b.operand(c.Operand()), As: b.field(c.Field())}
		if name := b.first(c); !isCall(c.Operand()) {
			if !name.says("count c") {
				refuse(incomplete(verb, "a function here, with its field in parentheses").At(name.span))
			}
			named.Expr = &ast.Call{At: ast.At(name.span), Name: name.spelled("count")}
		}
		return listed(b, named)
	})
}

func (b *builder) keys(c parser.IKeysContext) []ast.Named {
	if c == nil {
		return nil
	}
	return each(c.AllKey(), func(c parser.IKeyContext) ast.Named {
		key := ast.Named{At: b.extent(c), As: b.field(c.Field())}
		if c.Bucket() != nil {
			key.Expr = b.bucket(c.Bucket())
		} else {
			key.Expr = b.operand(c.Operand())
		}
		return listed(b, key)
	})
}

func (b *builder) bucket(c parser.IBucketContext) ast.Expr {
	bucket := listed(b, &ast.Bucket{At: b.extent(c), Width: extended(b.word(c.Word()), b.labelledWord(c.GetUnit()))})
	if c.Field() != nil {
		bucket.Field = b.field(c.Field())
	}
	return bucket
}

// extended joins a word to its optional second half, as in `1 day` and `top 3`.
func extended(word ast.Word, rest *ast.Word) ast.Word {
	if rest != nil {
		word.Text, word.End = word.Text+rest.Text, rest.End
	}
	return word
}

func (b *builder) chart(verb ast.Verb, c *parser.ChartContext) ast.Command {
	chart := &ast.Chart{Verb: verb, Aggregate: b.calls(verb, []parser.INamedContext{c.Named()})[0]}
	splits := each(c.AllSplit(), b.split)
	if len(splits) > 2 {
		refuse(mistake(splits[2].Span(), "chart splits by two fields at most").WithHint("write %s", command.Chart.OneLineUsage()))
	}
	splits = append(splits, nil, nil)
	chart.Row, chart.Column = splits[0], splits[1]
	return chart
}

func (b *builder) chartOption(c parser.IChartOptionContext) ast.Option {
	option := b.option(c.Option())
	if count := b.optionalWord(c.NUMBER()); count != nil {
		if !b.first(c.Option().Word()).says("top bottom") {
			refuse(b.unexpected(c.NUMBER().GetSymbol().GetTokenIndex()))
		}
		option.At, option.Value = b.extent(c), extended(option.Value, count)
	}
	return option
}

func isSpan(option ast.Option) bool { return strings.EqualFold(option.Name.Text, "span") }

func (b *builder) split(c parser.ISplitContext) ast.Expr {
	field := b.field(c.Field())
	for _, option := range b.options(c) {
		if isSpan(option) {
			return listed(b, &ast.Bucket{At: ast.At(field.Span().To(option.Span())), Field: field, Width: option.Value})
		}
	}
	return field
}

func (b *builder) trendline(verb ast.Verb, c *parser.TrendlineContext) ast.Command {
	trendline := &ast.Trendline{Verb: verb, Averages: b.calls(verb, c.AllNamed())}
	if c.SortKey() != nil {
		trendline.Sort = new(b.sortKey(c.SortKey()))
	}
	return trendline
}
