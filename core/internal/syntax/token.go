package syntax

import (
	"slices"
	"strings"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/parser"
)

type token struct {
	kind    int
	span    diag.Span
	text    string
	command *command.Command // that the token belongs to, if known
	head    int              // index of that command's first token
}

func (t token) is(kinds ...int) bool { return slices.Contains(kinds, t.kind) }

// says reports whether the token is one of the lower-case words, which stand between spaces.
func (t token) says(words string) bool {
	start := 0
	for end := range len(words) + 1 {
		if end < len(words) && words[end] != ' ' {
			continue
		}
		if end > start && end-start == len(t.text) && strings.EqualFold(t.text, words[start:end]) {
			return true
		}
		start = end + 1
	}
	return false
}

func (t token) lower() string { return strings.ToLower(t.text) }

func (t token) touches(next token) bool { return t.span.End == next.span.Start }

func (t token) endsOperand() bool {
	return t.is(parser.PPLParserNAME, parser.PPLParserWORD, parser.PPLParserNUMBER, parser.PPLParserSTRING,
		parser.PPLParserNULL, parser.PPLParserDIRECTION, parser.PPLParserRPAREN, parser.PPLParserRBRACKET)
}

func (t token) endsCommand() bool {
	return t.is(parser.PPLParserPIPE, parser.PPLParserRBRACKET, antlr.TokenEOF)
}

func (t token) compares() bool {
	return t.is(parser.PPLParserEQ, parser.PPLParserNE, parser.PPLParserORDER)
}

func (t token) isSign() bool { return t.is(parser.PPLParserPLUS, parser.PPLParserMINUS) }

// isPiece reports whether the token can be part of a WORD.
func (t token) isPiece() bool {
	return t.isSign() || t.is(parser.PPLParserNAME, parser.PPLParserNUMBER, parser.PPLParserDOT, parser.PPLParserSTAR, parser.PPLParserDIVIDE) ||
		t.is(parser.PPLParserOTHER) && !strings.ContainsAny(t.text, "&!;")
}

// source is a query's text and its tokens, of which the last is EOF.
type source struct {
	text   string
	tokens []token
}

// at returns a token by index: one of no kind before the first, and EOF after the last.
func (s source) at(i int) token {
	if i < 0 {
		return token{}
	}
	return s.tokens[min(i, len(s.tokens)-1)]
}

func (s source) slice(span diag.Span) string { return s.text[span.Start:span.End] }
