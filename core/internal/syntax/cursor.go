package syntax

import (
	"slices"
	"strings"
	"unicode"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/syntax/parser"
)

// Cursor is a place in a query that is being typed. It is read from the command around it alone,
// so the rest of the query may be broken.
type Cursor struct {
	Expected
	Word        diag.Span // at the cursor, perhaps empty
	Typed, Name string    // the word up to the cursor, and all of it, without backticks
	Calls       []Call    // open at the cursor, innermost first
	End         int       // of the command
	Opens       bool      // the command is the first of its pipeline
	Nested      bool      // that pipeline is in brackets

	text string
	open []opening
}

// Call is a function's name before an open parenthesis.
type Call struct {
	Name      string // in lower case
	Argument  int    // how many come before the cursor
	Aggregate bool   // it stands where an aggregation does
}

// opening is a bracket or parenthesis that is not yet closed, or the query itself.
type opening struct {
	closer   string
	name     token // before it
	commas   int
	pipeline bool
	first    int // in a pipeline, the offset of its first command
	latest   int // and of its latest, which follows a pipe unless it is the first
}

// survives runs work, and reports whether it refused nothing.
func survives(work func()) (ok bool) {
	defer func() {
		cause := recover()
		if _, refused := cause.(refusal); cause != nil && !refused {
			panic(cause)
		}
	}()
	work()
	return true
}

// Locate reads the surroundings of a byte offset. Within a string or a comment, and past the
// parser's limits, nothing is expected.
func Locate(text string, offset int) *Cursor {
	c := &Cursor{text: text, Word: diag.Span{Start: offset, End: offset}, End: offset, open: []opening{{pipeline: true}}}
	if len(text) <= MaxLength {
		survives(func() { c.locate(offset) })
	}
	return c
}

func (c *Cursor) locate(offset int) {
	// One more letter makes a word of whatever is at the cursor, and shows how the lexer takes it.
	pieces := lex(c.text[:offset] + "x")
	c.open = pieces.openAt(offset)
	level := innermostPipeline(c.open)
	start, last := c.open[level].latest, pieces.at(len(pieces.tokens)-2)
	backticked := last.is(parser.PPLParserUNCLOSED) && last.text[0] == '`'
	isWord := last.span.End > offset && (backticked || last.is(parser.PPLParserNAME))
	at := offset
	if last.span.End > offset {
		at = last.span.Start
	}

	unfinished := unfinishedCommand{c.text[start:at], closers(c.open[level+1:])}
	tokens, i := unfinished.label("x", "")
	for depth, o := range c.open[level+1:] {
		if o.name.is(parser.PPLParserNAME) && !o.name.says("and or xor not in between") {
			c.Calls = slices.Insert(c.Calls, 0, Call{o.name.lower(), o.commas, depth == 0 && tokens.aggregatesAt(i)})
		}
	}
	if !isWord {
		return
	}
	c.Word.Start = start + tokens.at(i).span.Start
	unfinished.text = c.text[start:c.Word.Start]
	c.Expected, c.Opens, c.Nested = unfinished.expect(), strings.Trim(c.text[c.open[level].first:start], blanks+"|") == "", level > 0
	if first := pieces.text[c.Word.Start]; first >= '0' && first <= '9' && !c.Tables {
		c.Expected = Expected{} // a number
	}
	c.Word.End += wordLength(c.text[offset:], backticked, c.Tables)
	c.End = c.Word.End
	c.Typed, c.Name = unquoteName(c.text[c.Word.Start:offset]), unquoteName(c.text[c.Word.Start:c.Word.End])
	c.End += commandLength(c.text[c.Word.End:])
}

// wordLength measures what is left of a word after the cursor.
func wordLength(rest string, backticked, table bool) int {
	if backticked {
		if strings.Count(rest, "`")%2 == 0 {
			return 0
		}
		return strings.IndexByte(rest, '`') + 1
	}
	return len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
		return unicode.IsLetter(r) || !needsBackticks(r) || r == '.' || table && r == '-'
	}))
}

// commandLength measures text up to the pipe or bracket that ends its first command.
func commandLength(text string) int {
	depth := 0
	for _, t := range lex(text).tokens {
		switch {
		case t.is(parser.PPLParserLBRACKET):
			depth++
		case t.endsCommand() && depth == 0:
			return t.span.Start
		case t.is(parser.PPLParserRBRACKET):
			depth--
		}
	}
	return len(text)
}

// openAt lists what is open at an offset, outermost first. A pipe ends any forgotten parenthesis.
func (s source) openAt(offset int) []opening {
	open := []opening{{pipeline: true}}
	for i, t := range s.tokens {
		if t.span.End > offset {
			break
		}
		top, level := len(open)-1, innermostPipeline(open)
		switch t.kind {
		case parser.PPLParserPIPE:
			open = open[:level+1]
			open[level].latest = t.span.End
		case parser.PPLParserCOMMA:
			open[top].commas++
		case parser.PPLParserLPAREN, parser.PPLParserLBRACKET:
			listsFields := s.at(i-1).is(parser.PPLParserLPAREN) && s.at(i-2).says(multiFieldRelevance)
			pipeline := t.is(parser.PPLParserLBRACKET) && !listsFields
			open = append(open, opening{closer: closer(t), name: s.at(i - 1), pipeline: pipeline, first: t.span.End, latest: t.span.End})
		case parser.PPLParserRPAREN, parser.PPLParserRBRACKET:
			if open[top].closer == t.text {
				open = open[:top]
			} else if t.is(parser.PPLParserRBRACKET) && level > 0 {
				open = open[:level]
			}
		}
		if len(open) > MaxNesting+1 {
			refuse(mistake(t.span, "too deep"))
		}
	}
	return open
}

func innermostPipeline(open []opening) int {
	level := len(open) - 1
	for !open[level].pipeline {
		level--
	}
	return level
}

func closers(open []opening) (text string) {
	for _, o := range open {
		text = o.closer + text
	}
	return text
}

// Drafts returns the query up to the cursor's command with a field in the place of the word,
// finished in several ways. The earlier ones keep more of what was written.
func (c *Cursor) Drafts(field string) []string {
	level := innermostPipeline(c.open)
	pipeline, inner, outer := c.open[level], closers(c.open[level+1:]), closers(c.open[:level+1])
	if c.Command == "join" && c.Functions {
		field += "+1" // by itself it would be a key that both sides have
	}
	var drafts []string
	for _, rest := range []string{c.text[c.Word.End:c.End], inner, "=1" + inner, " as int" + inner, ", 1" + inner, inner + " [makeresults]"} {
		drafts = append(drafts, c.text[:c.Word.Start]+field+rest+outer)
	}
	return append(drafts, c.text[:pipeline.latest]+"where "+field+outer, c.text[pipeline.first:pipeline.latest]+"where "+field)
}

// Omit returns the text without the command at an offset. For the first command of a subsearch
// it takes the command around that. The query's own first command stays.
func Omit(text string, offset int) (shorter string, ok bool) {
	survives(func() {
		for _, o := range slices.Backward(lex(text).openAt(offset)) {
			if o.latest > o.first {
				shorter, ok = text[:o.latest-len("|")]+text[o.latest+commandLength(text[o.latest:]):], true
				return
			}
		}
	})
	return shorter, ok
}
