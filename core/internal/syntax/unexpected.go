package syntax

import "ppl-playground/core/internal/diag"

// short returns the token's text, cut to fit in a message.
func (t token) short() string {
	const most = 40
	if runes := []rune(t.text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return t.text
}

// unexpected explains why the token at index i cannot stand where it does.
func (s source) unexpected(i int) *diag.Error {
	t := s.at(i)
	if t.command == &unknown {
		return mistake(t.span, "unknown command %q", t.short()).Suggest(t.text, Commands, nil)
	}
	return mistake(t.span, "unexpected %q", t.short())
}
