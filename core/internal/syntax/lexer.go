package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/parser"
)

// The lexer is written by hand, since ANTLR's builds its automaton during the first parse, which is part of start-up.

// skipped is the kind of spaces and comments.
const skipped = -2

// lex cuts a text into its pieces, less any final semicolons.
func lex(text string) source {
	const bytesPerPiece = 4
	pieces := make([]token, 0, min(len(text)/bytesPerPiece, MaxTokens)+1)
	for start := 0; start < len(text); {
		kind, length := firstPiece(text[start:])
		span := diag.Span{Start: start, End: start + length}
		start = span.End
		if kind == skipped {
			continue
		}
		if len(pieces) == MaxTokens {
			refuse(diag.Errorf(diag.QueryTooLarge, "the query has more than %d names, values and signs", MaxTokens).At(span))
		}
		pieces = append(pieces, token{kind: kind, span: span, text: text[span.Start:span.End]})
	}
	for len(pieces) > 0 && pieces[len(pieces)-1].text == ";" {
		pieces = pieces[:len(pieces)-1]
	}
	return source{text, append(pieces, token{kind: antlr.TokenEOF, span: diag.Span{Start: len(text), End: len(text)}})}
}

// firstPiece returns the longest piece that a text starts with.
func firstPiece(text string) (kind, length int) {
	switch text[0] {
	case ' ', '\t', '\r', '\n', '\f':
		return skipped, 1
	case '\'', '"':
		length, isClosed := quotedLength(text)
		if !isClosed {
			return parser.PPLParserUNCLOSED, length
		}
		return parser.PPLParserSTRING, length
	case '/':
		return afterSlash(text)
	}
	number, name := numberLength(text), nameLength(text)
	switch {
	case name > number:
		return parser.PPLParserNAME, name
	case number > 0:
		return parser.PPLParserNUMBER, number
	case text[0] == '`':
		return parser.PPLParserUNCLOSED, len(text)
	}
	return firstSign(text)
}

func afterSlash(text string) (kind, length int) {
	switch {
	case strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return skipped, end
		}
		return skipped, len(text)
	case strings.HasPrefix(text, "/*"):
		if comment, _, isClosed := strings.Cut(text[len("/*"):], "*/"); isClosed {
			return skipped, len(comment) + len("/**/")
		}
		return parser.PPLParserUNCLOSED, len(text)
	}
	return parser.PPLParserDIVIDE, 1
}

func firstSign(text string) (kind, length int) {
	const longestSign = 3
	for length := min(longestSign, len(text)); length > 0; length-- {
		if kind := signKind(text[:length]); kind != 0 {
			return kind, length
		}
	}
	_, length = utf8.DecodeRuneInString(text)
	return parser.PPLParserOTHER, length
}

func signKind(sign string) int {
	switch sign {
	case "|":
		return parser.PPLParserPIPE
	case ",":
		return parser.PPLParserCOMMA
	case ".":
		return parser.PPLParserDOT
	case "(":
		return parser.PPLParserLPAREN
	case ")":
		return parser.PPLParserRPAREN
	case "[":
		return parser.PPLParserLBRACKET
	case "]":
		return parser.PPLParserRBRACKET
	case "=", "==":
		return parser.PPLParserEQ
	case "!=", "<>":
		return parser.PPLParserNE
	case "<", "<=", ">", ">=":
		return parser.PPLParserORDER
	case "+":
		return parser.PPLParserPLUS
	case "-":
		return parser.PPLParserMINUS
	case "*":
		return parser.PPLParserSTAR
	case "%":
		return parser.PPLParserDIVIDE
	case "^":
		return parser.PPLParserCARET
	case "->":
		return parser.PPLParserARROW
	case "-->", "<->":
		return parser.PPLParserLINK
	case "\uFEFF":
		return skipped
	}
	return 0
}

// byteAt returns 0 past the end of a text.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// quotedLength measures a text in quotes or backticks. Within it the mark is doubled or, if it is a quote, escaped.
func quotedLength(text string) (length int, isClosed bool) {
	mark := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && mark != '`', text[i] == mark && byteAt(text, i+1) == mark:
			i++
		case text[i] == mark:
			return i + 1, true
		}
	}
	return len(text), false
}

// numberLength measures a number such as 12, .5, 1.5e-3 or 2f, and is 0 without one.
func numberLength(text string) int {
	end := afterDigits(text, 0)
	if byteAt(text, end) == '.' && isDigit(rune(byteAt(text, end+1))) {
		end = afterDigits(text, end+1)
	}
	if end == 0 {
		return 0
	}
	if letter := byteAt(text, end); letter == 'e' || letter == 'E' {
		exponent := end + 1
		if sign := byteAt(text, exponent); sign == '+' || sign == '-' {
			exponent++
		}
		if isDigit(rune(byteAt(text, exponent))) {
			end = afterDigits(text, exponent)
		}
	}
	switch byteAt(text, end) {
	case 'd', 'D', 'f', 'F':
		return end + 1
	}
	return end
}

func afterDigits(text string, i int) int {
	for isDigit(rune(byteAt(text, i))) {
		i++
	}
	return i
}

// nameLength measures segments with dots between them, and is 0 without one.
func nameLength(text string) int {
	end := segmentLength(text)
	for end > 0 && byteAt(text, end) == '.' {
		next := segmentLength(text[end+1:])
		if next == 0 {
			break
		}
		end += 1 + next
	}
	return end
}

// segmentLength measures a text in backticks, or else letters and placeholders such as <<FIELD>>.
func segmentLength(text string) int {
	if byteAt(text, 0) == '`' {
		if length, isClosed := quotedLength(text); isClosed {
			return length
		}
		return 0
	}
	end := afterLetters(text, 0)
	for strings.HasPrefix(text[end:], "<<") {
		inner := afterLetters(text, end+len("<<"))
		if inner == end+len("<<") || !strings.HasPrefix(text[inner:], ">>") {
			break
		}
		end = afterLetters(text, inner+len(">>"))
	}
	return end
}

// afterLetters passes what a name may hold: digits, _, @, and the letters of most scripts.
func afterLetters(text string, i int) int {
	for offset, r := range text[i:] {
		isBeyondASCII := r >= '\u00C0' && r <= '\u1FFF' || r >= '\u3040' && r <= '\uD7FF'
		if needsBackticks(r) && !isBeyondASCII {
			return i + offset
		}
	}
	return len(text)
}
