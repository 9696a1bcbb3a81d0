package syntax

import "github.com/antlr4-go/antlr/v4"

// feed gives labelled tokens to the parser. That needs only their kinds and indexes, so the
// embedded interfaces, which stand for all other methods, are nil.
type feed struct {
	antlr.TokenStream
	source source
	tokens []fedToken
	next   int
	seen   int // how many tokens the parser has looked at
}

type fedToken struct {
	antlr.Token
	kind, index int
}

func (t *fedToken) GetTokenType() int  { return t.kind }
func (t *fedToken) GetTokenIndex() int { return t.index }

func newFeed(s source) *feed {
	f := &feed{source: s, tokens: make([]fedToken, len(s.tokens))}
	for i := range f.tokens {
		f.tokens[i].kind, f.tokens[i].index = s.tokens[i].kind, i
	}
	return f
}

// LT returns the kth token to come or, for a negative k, one that has passed.
func (f *feed) LT(k int) antlr.Token {
	if k > 0 {
		return f.ahead(k)
	}
	if f.next+k < 0 {
		return nil
	}
	return &f.tokens[f.next+k]
}

func (f *feed) ahead(k int) *fedToken {
	f.seen = max(f.seen, f.next+k)
	return &f.tokens[min(f.next+k, len(f.tokens))-1]
}

func (f *feed) LA(k int) int              { return f.ahead(k).kind }
func (f *feed) Get(index int) antlr.Token { return &f.tokens[index] }
func (f *feed) Index() int                { return f.next }
func (f *feed) Seek(index int)            { f.next = index }
func (f *feed) Consume()                  { f.next++ }
func (f *feed) Mark() int                 { return 0 }
func (f *feed) Release(int)               {}
