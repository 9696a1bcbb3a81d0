package scan

import (
	"errors"
	"strings"
)

var (
	errOpenQuote  = errors.New("a quote is never closed")
	errAfterQuote = errors.New("text follows a closing quote; a quote within quotes must be doubled")
)

// CSV scans delimited records.
type CSV struct {
	Delimiter byte
	// LazyQuotes takes quotes that do not enclose a whole field for ordinary characters.
	LazyQuotes bool

	Fields []Field // of the last record
	Breaks int     // within its quoted fields
}

// Field is the place of a value in its record, without any enclosing quotes.
type Field struct {
	Start, End int32
	Escaped    bool // holds doubled quotes or carriage returns
}

// Text returns the field's value.
func (f Field) Text(record string) string {
	if f.Escaped {
		return unescapeField(record[f.Start:f.End])
	}
	return record[f.Start:f.End]
}

func unescapeField(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `""`, `"`), "\r\n", "\n")
}

// Scan finds the fields of the first record, and returns its length with its line break.
// Unless the text is final, more may follow it.
func (c *CSV) Scan(text string, final bool) (int, error) {
	c.Fields, c.Breaks = c.Fields[:0], 0
	for start := 0; ; {
		first := start
		for first < len(text) && text[first] == ' ' && c.Delimiter != ' ' {
			first++
		}
		end, quoted := 0, first < len(text) && text[first] == '"'
		if quoted {
			var err error
			end, err = c.scanQuoted(text, first+1, final)
			if quoted = err == nil; !quoted && (!c.LazyQuotes || err == ErrShort) {
				return 0, err
			}
		}
		if !quoted {
			end = find(text, first, c.Delimiter)
			c.Fields = append(c.Fields, Field{Start: int32(start), End: int32(end)})
		}
		if end == len(text) || text[end] != c.Delimiter {
			return pastBreak(text, end, final)
		}
		start = end + 1
	}
}

// scanQuoted adds the field whose content begins at start, and returns the position after it.
func (c *CSV) scanQuoted(text string, start int, final bool) (int, error) {
	escaped, breaks := false, 0
	at := find(text, start, '"')
	for ; at < len(text); at = find(text, at+1, '"') {
		if text[at] != '"' {
			escaped = escaped || text[at] == '\r'
			if endsLine(text, at) {
				breaks++
			}
		} else if at+1 < len(text) && text[at+1] == '"' {
			escaped, at = true, at+1
		} else {
			break
		}
	}
	if at == len(text) {
		if final {
			return 0, errOpenQuote
		}
		return 0, ErrShort
	}
	end := at + 1
	for end < len(text) && text[end] == ' ' && c.Delimiter != ' ' {
		end++
	}
	if end < len(text) && text[end] != c.Delimiter && text[end] != '\n' && text[end] != '\r' {
		return 0, errAfterQuote
	}
	c.Fields = append(c.Fields, Field{int32(start), int32(at), escaped})
	c.Breaks += breaks
	return end, nil
}
