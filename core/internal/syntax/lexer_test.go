package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ppl-playground/core/internal/syntax/parser"
)

func TestTheLongestPieceWins(t *testing.T) {
	parser.PPLParserInit()
	for text, want := range map[string]string{
		"1 1.5 .5 1e3 1e+3 2f":      "NUMBER 1, NUMBER 1.5, NUMBER .5, NUMBER 1e3, NUMBER 1e+3, NUMBER 2f",
		"5xx 1.2.3 1e 1.":           "NAME 5xx, NAME 1.2.3, NAME 1e, NUMBER 1, DOT .",
		"a.`b``c`.größe @t a.*":     "NAME a.`b``c`.größe, NAME @t, NAME a, DOT ., STAR *",
		"x_<<FIELD>>2 a<<b":         "NAME x_<<FIELD>>2, NAME a, ORDER <, ORDER <, NAME b",
		`'it''s' "a\"b" '\\'`:       `STRING 'it''s', STRING "a\"b", STRING '\\'`,
		"-->->-<-><>==!=!":          "LINK -->, ARROW ->, MINUS -, LINK <->, NE <>, EQ ==, NE !=, OTHER !",
		"a/b // c\n/* d **/\uFEFF%": "NAME a, DIVIDE /, NAME b, DIVIDE %",
		"a 'b'' c":                  "NAME a, UNCLOSED 'b'' c",
		"a /*/ b":                   "NAME a, UNCLOSED /*/ b",
		"a.`b":                      "NAME a, DOT ., UNCLOSED `b",
		"a;b;;":                     "NAME a, OTHER ;, NAME b",
	} {
		var pieces []string
		tokens := lex(text).tokens
		for _, piece := range tokens[:len(tokens)-1] {
			pieces = append(pieces, parser.PPLParserStaticData.SymbolicNames[piece.kind]+" "+piece.text)
		}
		assert.Equal(t, want, strings.Join(pieces, ", "), text)
	}
}
