package kernel

import (
	"strings"

	"ppl-playground/core/internal/vector"
)

// Contains returns, in order, the rows of a plain string vector that are not null and contain the
// needle. With foldCase, the letters A to Z match a to z; no other letters are folded.
func (r *Runner) Contains(out []int32, v *vector.Vector, needle string, foldCase bool) []int32 {
	rows, texts := sized(out, v.Len())[:0], v.Texts()
	for row := range v.Len() {
		if !v.IsNull(row) && contains(texts.At(row), needle, foldCase) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func contains(text, needle string, foldCase bool) bool {
	if !foldCase {
		return strings.Contains(text, needle)
	}
	for start := 0; start+len(needle) <= len(text); start++ {
		matched := 0
		for matched < len(needle) && lower(text[start+matched]) == lower(needle[matched]) {
			matched++
		}
		if matched == len(needle) {
			return true
		}
	}
	return false
}

func lower(c byte) byte {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}
