package assist

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
)

// terms lists all that may stand at the cursor, the likeliest kinds first.
func (a assistant) terms() (terms []Term) {
	if a.Commands {
		return a.commandTerms()
	}
	if a.FieldsOf != "" {
		terms = a.fieldTerms(a.scopeAfter("source=" + a.FieldsOf))
	} else if a.Fields || slices.Contains([]string{"field", "input", "timefield", "labelfield"}, a.ValueOf) {
		terms = a.fieldTerms(a.scope(a.Cursor))
	}
	if a.Tables {
		terms = append(terms, a.tableTerms()...)
	}
	if a.Aggregations || a.Functions {
		for _, name := range function.Names(a.Aggregations) {
			if isCallable(name) {
				terms = append(terms, functionTerm(name, a.Aggregations))
			}
		}
	}
	if a.OwnFunctions {
		terms = append(terms, ownFunctions(a.Command)...)
	}
	if a.Types {
		terms = append(terms, plain("value", bind.Types())...)
	}
	if a.Options {
		terms = append(terms, a.optionTerms()...)
	}
	return slices.Concat(terms, plain("value", bind.Options(a.Command)[a.ValueOf]), plain("keyword", a.Keywords))
}

func plain(kind string, names []string) []Term {
	terms := make([]Term, len(names))
	for i, name := range names {
		terms[i] = Term{Kind: kind, Name: name, Text: name}
	}
	return terms
}

func (a assistant) commandTerms() (terms []Term) {
	mayStart, mayFollow := a.Opens, !a.Opens || a.Nested
	if mayStart {
		terms = []Term{{Kind: "command", Name: "source", Text: "source=", Forms: []string{syntax.Usage("search")}}}
	}
	for _, name := range syntax.Commands {
		if starts, follows := bind.Stands(name); starts && mayStart || follows && mayFollow {
			terms = append(terms, Term{Kind: "command", Name: name, Text: name, Forms: []string{syntax.Usage(name)}})
		}
	}
	if !mayFollow {
		terms = append(terms, Term{Kind: "command", Name: "explain", Text: "explain"})
	}
	return terms
}

// optionTerms lists the options not yet given. Those that the grammar reads itself, such as the
// field= of rex, are only in the command's usage.
func (a assistant) optionTerms() (terms []Term) {
	options := bind.Options(a.Command)
	for word := range strings.FieldsSeq(strings.ToLower(syntax.Usage(a.Command))) {
		if name, _, isOption := strings.Cut(strings.TrimLeft(word, "["), "="); isOption && options[name] == nil {
			options[name] = nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if !slices.Contains(a.Given, name) {
			term := Term{Kind: "option", Name: name, Text: name + "="}
			if choices := options[name]; choices != nil {
				term.Forms = []string{term.Text + strings.Join(choices, "|")}
			}
			terms = append(terms, term)
		}
	}
	return terms
}

func (a assistant) tableTerms() (terms []Term) {
	for _, t := range a.tables {
		text := syntax.QuoteField(t.Name)
		if undashed := strings.NewReplacer("-", "_", ".", "_").Replace(t.Name); syntax.QuoteField(undashed) == undashed {
			text = t.Name
		}
		terms = append(terms, Term{Kind: "table", Name: t.Name, Text: text, Doc: fmt.Sprintf("Rows: %d. Fields: %d.", t.Rows, len(t.Fields))})
	}
	return terms
}

// fieldTerms gives each name once. It adds the name after its table's where that has been typed,
// where a nearer field hides it, and in a join's condition.
func (a assistant) fieldTerms(names []bind.Name) (terms []Term) {
	seen := map[string]bool{}
	for _, n := range names {
		term := Term{Kind: "field", Type: n.Type.String()}
		switch {
		case n.Open:
			terms = append(terms, Term{Kind: "field", Name: n.Name, Type: "open", Doc: "Columns whose names come from the data, and so are known only when the query runs."})
			continue
		case n.Parameter:
			term.Kind = "parameter"
		case n.Outer:
			term.Doc = "A field of the query around this one."
		}
		spellings := []string{n.Name}
		for i, qualifier := range n.Qualifiers {
			if strings.HasPrefix(a.Name, qualifier+".") || i == len(n.Qualifiers)-1 && (seen[n.Name] || a.Command == "join" && a.Functions) {
				spellings = append(spellings, qualifier+"."+n.Name)
			}
		}
		for _, name := range spellings {
			if term.Name, term.Text = name, syntax.QuoteField(name); !seen[name] {
				terms, seen[name] = append(terms, term), true
			}
		}
	}
	return terms
}
