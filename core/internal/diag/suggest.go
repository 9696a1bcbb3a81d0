package diag

import "strings"

// Suggest adds "did you mean" and its fix when one of the candidates is a near miss of word,
// which stands at the error's span. spell writes a candidate as a query would; nil leaves it be.
func (e *Error) Suggest(word string, candidates []string, spell func(string) string) *Error {
	best, ok := Closest(word, candidates)
	if !ok {
		return e
	}
	text := best
	if spell != nil {
		text = spell(best)
	}
	return e.WithHint("did you mean %q?", best).WithFix("Use "+best, e.Span, text)
}

// Closest returns the candidate that word most likely misspells, if any is near enough.
func Closest(word string, candidates []string) (string, bool) {
	typed := []rune(strings.ToLower(word))
	best, bestDistance := "", min(max(len(typed)/3, 1), 3)+1
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if max(len(other)-len(typed), len(typed)-len(other)) >= bestDistance {
			continue
		}
		if d := distance(typed, other); d < bestDistance && d < len(typed) {
			best, bestDistance = candidate, d
		}
	}
	return best, best != ""
}

// distance counts the insertions, deletions, replacements and swaps of neighbours between a and b.
func distance(a, b []rune) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		before, above, row = above, row, before
		row[0] = i + 1
		for j := range b {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
