// Package grok expands patterns such as %{IP:client} into regular expressions.
package grok

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/text/regex"
)

// Compile returns a pattern's regular expression, and the fields that it extracts.
func Compile(source string) (*regex.Pattern, []regex.Field, error) { return compile(source, false) }

// CompileNested is Compile, but the patterns that others include give fields too, as TIME gives HOUR.
// If some name would then stand for two parts, they give none.
func CompileNested(source string) (*regex.Pattern, []regex.Field, error) {
	if RepeatedName(source) == "" {
		if pattern, fields, err := compile(source, true); err == nil {
			return pattern, fields, nil
		}
	}
	return Compile(source)
}

// RepeatedName returns a name that stands for two parts of a pattern or of those that it includes, or "".
func RepeatedName(source string) string {
	e := expansion{fields: map[string]string{}, nested: true}
	if e.expand(source, true) != nil {
		return ""
	}
	for i, name := range e.names {
		if slices.Contains(e.names[i+1:], name) {
			return name
		}
	}
	return ""
}

// indivisible are the patterns whose parts never give fields.
var indivisible = strings.Fields("NUMBER QS USER HOST MAC IP IPV4 IPV6 IPORHOST URIPARAM HTTPDUSER EMAILADDRESS")

func compile(source string, nested bool) (*regex.Pattern, []regex.Field, error) {
	e := expansion{fields: map[string]string{}, nested: nested}
	if err := e.expand(source, true); err != nil {
		return nil, nil, err
	}
	pattern, err := regex.Compile(e.source.String())
	if err != nil {
		return nil, nil, blame(source, err)
	}
	var fields []regex.Field
	for _, group := range pattern.Fields() {
		name := cmp.Or(e.fields[group.Name], group.Name)
		if known := slices.IndexFunc(fields, func(f regex.Field) bool { return f.Name == name }); known >= 0 {
			fields[known].Groups = append(fields[known].Groups, group.Groups...)
		} else {
			fields = append(fields, regex.Field{Name: name, Groups: group.Groups})
		}
	}
	return pattern, fields, nil
}

// blame finds a mistake again in the pattern as it was written, so that its position means something.
func blame(source string, err error) error {
	plain := []byte(source)
	for at := 0; at < len(source); at++ {
		if _, _, length := reference(source[at:]); length > 0 {
			copy(plain[at:], strings.Repeat("x", length))
			if source[at] == '(' {
				plain[at] = '('
			}
		}
	}
	if _, located := regex.Compile(string(plain)); located != nil {
		return located
	}
	return err
}

// expansion makes up a name for a group where its field's is unfit or taken.
type expansion struct {
	source strings.Builder
	fields map[string]string // by the name of their group
	names  []string          // the field of each group, in order
	nested bool
}

// expand writes a pattern out. With nameAll, a reference that names no field goes by its pattern's name.
func (e *expansion) expand(source string, nameAll bool) error {
	const longest = 100_000 // and so more than a regular expression may be
	for source != "" && e.source.Len() < longest {
		pattern, field, length := reference(source)
		switch {
		case length == 0:
			length = 1
			if source[0] == '\\' {
				length = min(2, len(source))
			}
			e.source.WriteString(source[:length])
		case source[0] == '(':
			e.open(field)
		default:
			if field == "" && nameAll {
				field = pattern
			}
			if err := e.include(pattern, field, nameAll); err != nil {
				return err
			}
		}
		source = source[length:]
	}
	return nil
}

func (e *expansion) include(pattern, field string, nameAll bool) error {
	definition, known := library()[pattern]
	if !known {
		err := diag.Errorf(diag.BadPattern, "unknown grok pattern %q", pattern).Suggest(pattern, slices.Sorted(maps.Keys(library())), nil)
		err.Fix = nil // the name has no span of its own in the query
		return err
	}
	e.open(field)
	err := e.expand(definition, nameAll && e.nested && !slices.Contains(indivisible, pattern))
	e.source.WriteByte(')')
	return err
}

func (e *expansion) open(field string) {
	if field == "" || field == "UNWANTED" {
		e.source.WriteString("(?:")
		return
	}
	e.names = append(e.names, field)
	name := field
	if !regex.IsGroupName(name) || e.fields[name] != "" {
		name = "grokField" + strconv.Itoa(len(e.fields))
	}
	e.source.WriteString("(?<" + name + ">")
	e.fields[name] = field
}

// reference reads a %{PATTERN:field:type}, whose type means nothing, or a (?<field> from the start
// of a text. The length is 0 if neither stands there.
func reference(text string) (pattern, field string, length int) {
	if rest, ok := strings.CutPrefix(text, "%{"); ok {
		if inside, _, closed := strings.Cut(rest, "}"); closed {
			pattern, field, _ = strings.Cut(inside, ":")
			field, _, _ = strings.Cut(strings.ReplaceAll(field, ";", ":"), ":")
			return pattern, field, len("%{}") + len(inside)
		}
	}
	if rest, ok := strings.CutPrefix(text, "(?<"); ok {
		if field, _, closed := strings.Cut(rest, ">"); closed && field != "" && field[0] != '=' && field[0] != '!' {
			return "", field, len("(?<>") + len(field)
		}
	}
	return "", "", 0
}
