package syntax

import (
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/syntax/parser"
)

const (
	operatorWords        = "and or xor not in is between like ilike contains regexp"
	multiFieldRelevance  = "multi_match query_string simple_query_string"
	singleFieldRelevance = "match match_phrase matchphrase match_phrase_prefix match_bool_prefix"
)

// RelevanceFunctions names the functions that take options, between spaces.
const RelevanceFunctions = singleFieldRelevance + " " + multiFieldRelevance

// ListsFields reports whether a relevance function takes a list of fields in brackets.
func ListsFields(function string) bool { return token{text: function}.says(multiFieldRelevance) }

// infix returns the token of a word that continues an expression or a command, or else NAME.
func infix(word string) int {
	switch word {
	case "and":
		return parser.PPLParserAND
	case "or":
		return parser.PPLParserOR
	case "xor":
		return parser.PPLParserXOR
	case "not":
		return parser.PPLParserNOT
	case "in":
		return parser.PPLParserIN
	case "is":
		return parser.PPLParserIS
	case "between":
		return parser.PPLParserBETWEEN
	case "like", "ilike", "contains", "regexp":
		return parser.PPLParserMATCHES
	case "else":
		return parser.PPLParserELSE
	case "as":
		return parser.PPLParserAS
	case "from":
		return parser.PPLParserFROM
	case "by":
		return parser.PPLParserBY
	case "over":
		return parser.PPLParserOVER
	case "with":
		return parser.PPLParserWITH
	case "using":
		return parser.PPLParserUSING
	case "on", "where":
		return parser.PPLParserON
	case "sort":
		return parser.PPLParserSORT
	case "asc", "desc", "a", "d":
		return parser.PPLParserDIRECTION
	case "replace", "append", "output":
		return parser.PPLParserOUTPUT
	}
	return parser.PPLParserNAME
}

// expressionKeyword returns the token for the next piece of an expression.
func (l *labeller) expressionKeyword() int {
	piece, before, after := l.ahead(0), l.behind(1), l.ahead(1)
	if !piece.is(parser.PPLParserNAME) {
		return piece.kind
	}
	negated := before.is(parser.PPLParserNOT)
	switch {
	case piece.says("null") && (before.is(parser.PPLParserIS) || negated && l.behind(2).is(parser.PPLParserIS)):
		return parser.PPLParserNULL
	case (before.endsOperand() || negated && l.behind(2).endsOperand()) && piece.says(operatorWords+" else as from"):
		return infix(piece.lower())
	case piece.says("not") && l.operandAhead():
		return parser.PPLParserNOT
	case piece.says("exists") && after.is(parser.PPLParserLBRACKET):
		return parser.PPLParserEXISTS
	case piece.says("date time timestamp") && after.is(parser.PPLParserSTRING):
		return parser.PPLParserTEMPORAL
	case piece.says("interval") && l.intervalAhead():
		return parser.PPLParserINTERVAL
	case after.is(parser.PPLParserLPAREN):
		return specialForm(piece.lower())
	}
	return parser.PPLParserNAME
}

func specialForm(function string) int {
	switch function {
	case "case":
		return parser.PPLParserCASE
	case "cast":
		return parser.PPLParserCAST
	case "extract":
		return parser.PPLParserEXTRACT
	case "position":
		return parser.PPLParserPOSITION
	}
	return parser.PPLParserNAME
}

// operandAhead reports whether the next piece could be a prefix to what follows it.
func (l *labeller) operandAhead() bool {
	after := l.ahead(1)
	return !after.compares() && !after.endsCommand() && !after.is(parser.PPLParserCOMMA, parser.PPLParserRPAREN)
}

// intervalAhead tells `interval -1 day` from a field called interval, less one.
func (l *labeller) intervalAhead() bool {
	plain := func(t token) bool { return t.is(parser.PPLParserNAME) && !t.says(operatorWords+" else as") }
	count := l.ahead(1)
	if count.isSign() {
		return plain(l.ahead(3)) || l.ahead(2).is(parser.PPLParserLPAREN)
	}
	return plain(count) || count.is(parser.PPLParserNUMBER, parser.PPLParserSTRING, parser.PPLParserLPAREN)
}

// searchKeyword returns the token for the next name of a search expression.
func (l *labeller) searchKeyword() int {
	name, before, after := l.ahead(0), l.behind(1), l.ahead(1)
	switch {
	case before.compares():
	case name.says("source index") && after.is(parser.PPLParserEQ) && !l.hasSource && l.parens == 0:
		return parser.PPLParserSOURCE
	case name.says("not") && l.operandAhead():
		return parser.PPLParserNOT
	case name.says("exists") && after.is(parser.PPLParserLBRACKET):
		return parser.PPLParserEXISTS
	case name.says("in") && after.is(parser.PPLParserLPAREN, parser.PPLParserLBRACKET),
		name.says(l.command.Clauses) && before.endsOperand() && !after.compares():
		return infix(name.lower())
	}
	return parser.PPLParserNAME
}

// clauseKeyword returns the token for the next name of a command, outside its expressions.
func (l *labeller) clauseKeyword() int {
	name, before, after := l.ahead(0), l.behind(1), l.ahead(1)
	first := before.namesCommand()
	switch {
	case l.parens > 0 || l.style == command.Assignments || before.is(parser.PPLParserEQ):
	case after.is(parser.PPLParserEQ) && l.command != command.Regex:
		return optionToken(l.command, name.text)
	case name.says("span") && after.is(parser.PPLParserLPAREN):
		return parser.PPLParserSPAN
	case l.behind(2).is(parser.PPLParserLOOKUP), l.behind(2).is(parser.PPLParserSORT, parser.PPLParserTOP) && before.is(parser.PPLParserNUMBER):
		// A field must follow the table or the count.
	case name.says(l.command.Clauses) && (before.endsOperand() || first && name.says("with using from sort on where")):
		return infix(name.lower())
	}
	return parser.PPLParserNAME
}
