package compat

import (
	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/expr"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// cues are things that are quick to see, and that most queries lack. A hook that names some runs only
// where one of them is seen, which keeps a hundred rules from costing as much as planning does.
// A cue only spares work: the hook would find nothing without it.
type cues uint32

// The cues in a query's text.
const (
	always cues = 1 << iota // stands for a hook that names none
	doubleEquals
	angleBrackets
	backtick
	droppedCharacter // one that a cluster's lexer skips
	tightSign        // a * or - that lacks a space on either side
	bracket
	afterTextCues
)

// The cues in a bound query.
const (
	subsearch cues = afterTextCues << iota
	runnable       // it will be run, so a rule may try it another way too
	searchFilter
	fullText
	extreme // a min or a max
	afterQueryCues
)

// The cues in one node, command or call.
const (
	writtenOption  cues = afterQueryCues << iota
	oddName             // a field that is not one plain word to a cluster
	nullOrFraction      // as a literal
	inWindow
	narrowerOnCluster // the overload's declaration says that a cluster takes less
	arrayArgument
	textField  // a field that is mapped as text is given
	textAsTime // a string is given, and a time taken or returned
	selection  // the function returns one of its arguments

	// callCues count as seen by a rule's Query and Command hooks, so they limit only its Call hook.
	callCues = inWindow | narrowerOnCluster | arrayArgument | textField | textAsTime | selection
)

func cuesInText(text string) cues {
	seen := always
	for i := range len(text) {
		c := text[i]
		switch {
		case c >= 'a' && c <= 'z', c == ' ':
		case c == '=' && i > 0 && text[i-1] == '=':
			seen |= doubleEquals
		case c == '>' && i > 0 && text[i-1] == '<':
			seen |= angleBrackets
		case c == '[':
			seen |= bracket
		case c == '`':
			seen |= backtick
		case c == '*' || c == '-':
			if isSpaced := i > 0 && i+1 < len(text) && text[i-1] == ' ' && text[i+1] == ' '; !isSpaced {
				seen |= tightSign
			}
		case isDropped(rune(c)):
			seen |= droppedCharacter
		}
	}
	return seen
}

func cuesInBound(bound *bind.Bound) (seen cues) {
	if len(bound.AllStages) > len(bound.Stages) {
		seen |= subsearch
	}
	if bound.Run != nil {
		seen |= runnable
	}
	for _, stage := range bound.AllStages {
		if stage.Filter != nil && stage.Declared == command.Search {
			seen |= searchFilter
		}
	}
	for i := range bound.Calls {
		switch call := &bound.Calls[i]; {
		case call.Function.Has(function.FullText):
			seen |= fullText
		case call.Name == "min", call.Name == "max":
			seen |= extreme
		}
	}
	return seen
}

func cuesInName(written string) cues {
	if syntax.IsClusterWord(written) {
		return 0
	}
	return oddName
}

func cuesInLiteral(literal *ast.Literal) cues {
	switch literal.Value.(type) {
	case nil, float64:
		return nullOrFraction
	}
	return 0
}

func cuesInCall(call *expr.Call) (seen cues) {
	if call.Function.Has(function.Selects) {
		seen |= selection
	}
	resolved := call.Resolved
	if resolved == nil { // a cast, which is rare enough to be looked at in full
		return seen | arrayArgument | textAsTime
	}
	if resolved.InWindow {
		seen |= inWindow
	}
	if resolved.Overload.IsNarrowerOnCluster() {
		seen |= narrowerOnCluster
	}
	for i, arg := range call.Args {
		if arg == nil {
			continue
		}
		switch t := arg.Type(); t.Kind {
		case types.ArrayKind:
			seen |= arrayArgument | textAsTime
		case types.StringKind:
			if t.Analyzed {
				seen |= textField
			}
			if resolved.Args[i].Type.IsTemporal() || call.Function.Has(function.Casts) {
				seen |= textAsTime
			}
		}
	}
	return seen
}
