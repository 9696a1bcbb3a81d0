package syntax

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/syntax/parser"
)

// Expected says what kinds of word may stand at a place.
type Expected struct {
	Command string // that the place belongs to, if it is a known one
	Bare    bool   // nothing stands between the command's name and the place

	Commands, Tables, Fields, Options bool
	Functions                         bool // within an expression
	Aggregations                      bool
	OwnFunctions                      bool // the command's own, such as the sma of trendline
	Types                             bool
	Keywords                          []string

	ValueOf  string   // the option whose value stands here
	FieldsOf string   // the table that has the fields, if they are not the pipeline's
	Given    []string // the options before the place
}

// unfinishedCommand is a command's text up to some place, and what closes its parentheses there.
type unfinishedCommand struct{ text, closers string }

// label returns the command's tokens with a word and more after it, and the index of the word's.
func (u unfinishedCommand) label(word, more string) (source, int) {
	s := lex(u.text + word + more + u.closers)
	s.checkPieces()
	s.tokens = label(s)
	return s, slices.IndexFunc(s.tokens, func(t token) bool { return t.span.End > len(u.text) })
}

// takes asks the parser whether a word can come next, and so many tokens of what follows it. It
// returns the word's token, or one of no kind. After an earlier mistake anything can.
func (u unfinishedCommand) takes(word, more string, tokens int) token {
	s, i := u.label(word, more)
	feed := newFeed(s)
	if survives(func() { feed.parse() }) || feed.seen <= i || feed.seen > i+1+tokens {
		return s.at(i)
	}
	return token{}
}

// since reports whether a token of some kind comes before index i in its command.
func (s source) since(i int, kinds ...int) bool {
	return slices.ContainsFunc(s.tokens[s.at(i).head:i], func(t token) bool { return t.is(kinds...) })
}

func (s source) aggregatesAt(i int) bool {
	return s.at(i).in("stats eventstats streamstats timechart chart") && !s.since(i, parser.PPLParserBY, parser.PPLParserOVER)
}

func (u unfinishedCommand) expect() Expected {
	s, i := u.label("x", "")
	word, before := s.at(i), s.at(i-1)
	switch {
	case word.is(parser.PPLParserUNKNOWN_COMMAND):
		return Expected{Commands: true}
	case word.command == &unknown && u.takes("join", "", 0).is(parser.PPLParserJOIN):
		return Expected{Keywords: []string{"join"}}
	case word.command == &unknown:
		return Expected{}
	}
	e := Expected{Command: word.command.Name, Bare: before.namesCommand()}
	for _, t := range s.tokens[word.head:i] {
		if t.is(parser.PPLParserOPTION) {
			e.Given = append(e.Given, t.lower())
		}
	}
	switch {
	case before.is(parser.PPLParserEQ) && s.at(i-2).is(parser.PPLParserOPTION):
		e.ValueOf = s.at(i - 2).lower()
	case s.namesTable(i):
		e.Tables = true
	case before.is(parser.PPLParserAS) && !word.in("lookup"):
		e.Types = u.closers != ""
	case word.in("search") && before.compares():
	default:
		e.Options = !u.takes("x", "=x", 0).is(0, parser.PPLParserNAME, parser.PPLParserWORD)
		e.Keywords = u.keywords(s, i)
		if u.takes("x", "", 0).kind != 0 {
			u.expectName(&e, s, i)
		}
	}
	return e
}

// namesTable reports whether only a table can stand at index i.
func (s source) namesTable(i int) bool {
	for s.at(i - 1).is(parser.PPLParserCOMMA) {
		i -= 2
	}
	return s.at(i-2).is(parser.PPLParserSOURCE) || s.at(i-1).is(parser.PPLParserDESCRIBE) ||
		s.at(i-1).is(parser.PPLParserLOOKUP, parser.PPLParserGRAPHLOOKUP) && s.at(i).text == "x"
}

// expectName settles what the name at index i would be.
func (u unfinishedCommand) expectName(e *Expected, s source, i int) {
	word, before := s.at(i), s.at(i-1)
	outermost := u.closers == ""
	calls := u.takes("x", "()", 1).kind != 0
	switch {
	case s.at(i - 2).is(parser.PPLParserINTERVAL), s.at(i - 2).is(parser.PPLParserEXTRACT):
		e.Keywords = strings.Fields("microsecond second minute hour day week month quarter year")
	case word.in("show"):
		e.Keywords = []string{"datasources"}
	case word.in("timewrap multisearch"):
	case word.in("union"), word.in("join") && !calls:
		e.Tables, e.Fields = true, word.in("join") && !s.since(i, parser.PPLParserON)
	case outermost && calls && s.aggregatesAt(i):
		e.Aggregations, e.OwnFunctions = true, true
	case outermost && word.in("trendline convert") && !before.is(parser.PPLParserSORT) && !before.isSign():
		e.OwnFunctions = true
	default:
		e.Fields, e.Functions = true, calls && !word.in("sort search")
		if word.in("lookup") && !before.is(parser.PPLParserAS) {
			e.FieldsOf = s.at(word.head + 1).text
		}
	}
}

func (u unfinishedCommand) keywords(s source, i int) (words []string) {
	word, before := s.at(i), s.at(i-1)
	switch {
	case before.is(parser.PPLParserIS):
		return []string{"null", "not null"}
	case before.endsOperand() && u.takes("xor", " x", 0).is(parser.PPLParserXOR):
		words = []string{"and", "or", "xor", "in", "not in", "like", "between", "is null", "is not null"}
	case !before.endsOperand() && u.takes("not", " x", 0).is(parser.PPLParserNOT):
		words = []string{"not"}
	}
	clauses := word.command.Clauses
	if u.closers != "" {
		clauses += " as else"
	}
	for clause := range strings.FieldsSeq(clauses) {
		if len(clause) > 1 && !slices.Contains(words, clause) && !u.takes(clause, " x", 0).is(0, parser.PPLParserNAME) {
			words = append(words, clause)
		}
	}
	if s.since(i, parser.PPLParserBY) && u.takes("span", "()", 1).is(parser.PPLParserSPAN) {
		words = append(words, "span")
	}
	return words
}
