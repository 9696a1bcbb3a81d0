package scope

import (
	"slices"
	"strings"
)

// IsPattern reports whether a name has a wildcard.
func IsPattern(name string) bool { return strings.Contains(name, "*") }

// Wildcards matches a name against a pattern, and returns what each `*` stood for.
func Wildcards(pattern, name string) (captures []string, ok bool) {
	if !IsPattern(pattern) {
		return nil, pattern == name
	}
	parts := strings.Split(pattern, "*")
	name, starts := strings.CutPrefix(name, parts[0])
	name, ends := strings.CutSuffix(name, parts[len(parts)-1])
	if !starts || !ends {
		return nil, false
	}
	for _, part := range parts[1 : len(parts)-1] {
		var captured string
		if captured, name, ok = strings.Cut(name, part); !ok {
			return nil, false
		}
		captures = append(captures, captured)
	}
	return append(captures, name), true
}

// Matching returns the names that match a pattern.
func Matching(pattern string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, ok := Wildcards(pattern, name); return !ok })
}
