package syntax

import (
	"strings"
)

// reserved is the words that a cluster never reads as a name. They were found by
// asking one about each word of a dictionary and of its reference.
var reserved = strings.Fields(`align aligntime and appendcol batchmode bins boolean by chart double end exact false float
	int integer long minspan mvmap not nullstr or otherstr over perc relative series short spath start string supportarray
	timeformat timestampadd timestampdiff true useother usepit xor`)

const digits = "0123456789"

// reservedLengths has a bit for the length of each reserved word, by its initial in either case.
// It spares the list to the check of most names in a query.
var reservedLengths = func() (lengths [32]uint32) {
	for _, keyword := range reserved {
		lengths[keyword[0]%32] |= 1 << len(keyword)
	}
	return lengths
}()

func isReserved(word string) bool {
	if isDigit(rune(word[len(word)-1])) {
		stem := strings.ToLower(strings.TrimRight(word, digits))
		return stem == "top" || stem == "bottom" // as in chart's limit=top10
	}
	if reservedLengths[word[0]%32]&(1<<len(word)) == 0 {
		return false
	}
	for _, keyword := range reserved {
		if len(keyword) == len(word) && keyword[0]%32 == word[0]%32 && strings.EqualFold(keyword, word) {
			return true
		}
	}
	return false
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '_' }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// InClusterWord reports whether a cluster reads a character as more of the word before it. That is
// why `a-b` and `a*2` are each one name there.
func InClusterWord(r rune) bool { return isLetter(r) || isDigit(r) || r == '*' || r == '-' }

// IsClusterWord reports whether a cluster reads a text as one word that is no keyword.
func IsClusterWord(text string) bool {
	if text == "" || text == "*" || isReserved(text) {
		return false
	}
	first := rune(text[0])
	starts := isLetter(first) || first == '@' || first == '*'
	for i := 1; i < len(text); i++ {
		if !InClusterWord(rune(text[i])) {
			return false
		}
	}
	return starts
}

// IsClusterName reports whether a cluster reads a field's name as it is written, backticks and all.
func IsClusterName(written string) bool {
	for written != "" {
		var segment string
		if written[0] == '`' {
			_, written, _ = strings.Cut(written[1:], "`")
			written = strings.TrimPrefix(written, ".")
			continue
		}
		segment, written, _ = strings.Cut(written, ".")
		if !IsClusterWord(segment) && !isSpanLength(segment) {
			return false
		}
	}
	return true
}

// isSpanLength reports whether a word is like 5m, the one kind of name that may start with a digit.
func isSpanLength(word string) bool {
	unit := strings.TrimLeft(word, digits)
	return unit != word && token{text: unit}.says("ms s m h d w q y sec min hr mon second minute hour day week month quarter year")
}

// QuoteTable writes a table's name or pattern as a query would, in backticks only if a cluster needs them.
func QuoteTable(name string) string {
	undated := strings.TrimRight(name, digits+".-*") // as in logs-2025.01.*
	if name == "*" || undated != "" && !strings.Contains(name, "`") && IsClusterName(strings.TrimPrefix(undated, ".")) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}
