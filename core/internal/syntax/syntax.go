// Package syntax turns a query's text into its AST, or into an error in the user's words.
// ANTLR stays behind this package: PPL.g4 is the grammar, and parser is generated from it.
package syntax

//go:generate bash generate.sh

import (
	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/syntax/parser"
)

// Limits on a query, far above real use. They bound the time that parsing takes, and the stack
// that every later stage needs, since WebAssembly cannot recover from running out of it.
const (
	// MaxLength is the most bytes in a query.
	MaxLength = 128 << 10
	// MaxTokens is the most names, values and signs in a query.
	MaxTokens = 25000
	// MaxNesting is the most parentheses and brackets open at once.
	MaxNesting = 64
	// MaxDepth is the most operators and brackets above any part of an expression. Each
	// operator of a chain such as 1+1+1 counts, since it puts the first operand a level deeper.
	MaxDepth = 500
	// MaxCommands is the most commands in a query, those of subsearches included.
	MaxCommands = 500
)

// Parse returns the AST of a query. An error is a *diag.Error, of code Syntax or OverLimit.
func Parse(text string) (query *ast.Query, err error) {
	if len(text) > MaxLength {
		return nil, diag.Errorf(diag.QueryTooLarge, "the query is %d bytes long, and the limit is %d", len(text), MaxLength)
	}
	// ANTLR's Go runtime has no other way to stop at the first mistake.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	src := lex(text)
	src.checkPieces()
	src.tokens = label(src)
	return (&builder{source: src, nodes: make([]ast.Node, 0, len(src.tokens))}).query(newFeed(src).parse()), nil
}

func (f *feed) parse() parser.IQueryContext {
	p := parser.NewPPLParser(f)
	p.SetErrorHandler(&firstMistake{antlr.NewDefaultErrorStrategy(), f})
	return p.Query()
}

// refusal carries the first mistake out to Parse.
type refusal struct{ err *diag.Error }

func refuse(err *diag.Error) { panic(refusal{err}) }

func mistake(span diag.Span, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.InvalidSyntax, format, args...).At(span)
}

// firstMistake is an error strategy that never recovers. The parser asks for tokens only while
// some rule still fits, so the mistake is the last token that it was fed.
type firstMistake struct {
	*antlr.DefaultErrorStrategy
	feed *feed
}

// Sync skips ANTLR's early check, which is slow on a first parse. The next match finds the same mistake.
func (*firstMistake) Sync(antlr.Parser) {}

func (s *firstMistake) RecoverInline(p antlr.Parser) antlr.Token {
	s.ReportError(p, nil)
	return nil
}

func (s *firstMistake) ReportError(antlr.Parser, antlr.RecognitionException) {
	refuse(s.feed.source.unexpected(s.feed.seen - 1))
}
