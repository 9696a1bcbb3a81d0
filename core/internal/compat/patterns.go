package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/text/grok"
	"ppl-playground/core/internal/text/regex"
	"ppl-playground/core/internal/vector"
)

// These rules are about the patterns of grok and rex.

func init() {
	declare(Rule{
		ID:   "grok-pattern",
		Kind: Refused,
		Doc: "A cluster's `grok` lacks `EMAILADDRESS`, `JAVACLASS` and a few more, and takes no `(?<name>...)`. It fails where a name comes " +
			"twice, also within the library's patterns, as `HOUR` does in `TIMESTAMP_ISO8601`.",
		Example: "source=employees | grok email '%{EMAILADDRESS:address}'",
		Message: "a cluster's grok %s",
		For:     "grok",
		Command: checkGrokPattern,
	}, Rule{
		ID:      "grok-type",
		Kind:    Differs,
		Doc:     "`grok` ignores a type, as in `%{INT:n:int}`. A cluster makes it part of the field's name.",
		Example: "source=accounts | grok address '%{INT:n:int}'",
		Message: "a cluster's grok knows no types, and would call this field %q",
		For:     "grok",
		Command: func(c Command) {
			pattern := c.Command.(*ast.Extract).Pattern
			for _, reference := range grokReferences(pattern.Text) {
				if _, field, _ := strings.Cut(reference, ":"); strings.Contains(field, ":") {
					c.Report(pattern, field)
				}
			}
		},
	}, Rule{
		ID:      "patterns-option-case",
		Kind:    Wrong,
		Doc:     "A cluster's `patterns` ignores an option whose name is not in lower case.",
		Example: "source=logs | patterns body MODE=aggregation",
		Message: "a cluster's patterns ignores %s unless it is in lower case",
		For:     "patterns",
		Command: func(c Command) {
			for _, option := range c.Command.WrittenOptions() {
				if written, lower := c.Source(option.Name), strings.ToLower(option.Name.Text); written != lower {
					c.ReportWithFix(option.Name, replace("Write "+lower, option.Name, lower), written)
				}
			}
		},
	}, Rule{
		ID:      "sed-first-match",
		Kind:    Wrong,
		Doc:     "Without flags, `rex mode=sed` replaces the first match, as sed does. A cluster replaces all.",
		Example: "source=employees | rex field=name mode=sed 's/[a-z]/x/'",
		Message: "without the flag g this replaces only the first match, but a cluster replaces all",
		For:     "rex",
		Command: watchSed,
	}, Rule{
		ID:      "sed-groups",
		Kind:    Wrong,
		Doc:     "With the flag `g` or `i`, a cluster's `rex mode=sed` writes `$1` itself in place of the group.",
		Example: `source=employees | rex field=name mode=sed 's/([A-Z])[a-z]+/\1./g'`,
		Message: "with the flag g or i, a cluster does not fill in the groups of a replacement",
		For:     "rex",
		Command: checkSedGroups,
	}, Rule{
		ID:      "sed-delimiter",
		Kind:    Refused,
		Doc:     "A cluster's `rex mode=sed` takes only the slash as a delimiter.",
		Example: "source=employees | rex field=name mode=sed 's#a#b#g'",
		Message: "a cluster takes only / as the delimiter of a sed expression",
		For:     "rex",
		Command: func(c Command) {
			script := c.Command.(*ast.Extract).Pattern
			if c.Options.Choice("mode") == "sed" && script.Text[1] != '/' {
				c.Report(script)
			}
		},
	})
}

// grokExtensions are the patterns of our library that a cluster's lacks.
var grokExtensions = strings.Fields("BOOL EMAILADDRESS EMAILLOCALPART HEXTET HTTPDERROR_DATE HTTPDUSER HTTPREQUEST JAVACLASS OCTET URIQUERY URN")

// grokReferences returns what stands within each %{...} of a pattern.
func grokReferences(pattern string) []string {
	references := strings.Split(pattern, "%{")[1:]
	for i, rest := range references {
		references[i], _, _ = strings.Cut(rest, "}")
	}
	return references
}

func checkGrokPattern(c Command) {
	pattern := c.Command.(*ast.Extract).Pattern
	for _, reference := range grokReferences(pattern.Text) {
		if name, _, _ := strings.Cut(reference, ":"); slices.Contains(grokExtensions, name) {
			c.Report(pattern, "has no pattern "+name)
		}
	}
	if repeated := grok.RepeatedName(pattern.Text); repeated != "" {
		c.Report(pattern, "fails since the name "+repeated+" comes twice in this pattern and those that it includes")
	}
	if lookbehinds := strings.Count(pattern.Text, "(?<=") + strings.Count(pattern.Text, "(?<!"); strings.Count(pattern.Text, "(?<") > lookbehinds {
		c.Report(pattern, "takes no (?<name>...): use rex for that")
	}
}

func checkSedGroups(c Command) {
	if c.Options.Choice("mode") != "sed" {
		return
	}
	script := c.Command.(*ast.Extract).Pattern
	flags := script.Text[strings.LastIndexByte(script.Text, script.Text[1])+1:]
	if !strings.ContainsAny(flags, "gi") || !strings.ContainsAny(script.Text, `\$&`) {
		return
	}
	if sed, err := regex.ParseSed(script.Text); err == nil && sed.Template.HasGroups() {
		c.Report(script)
	}
}

func watchSed(c Command) {
	script := c.Command.(*ast.Extract).Pattern
	if c.Options.Choice("mode") != "sed" {
		return
	}
	if hasFlags := script.Text[len(script.Text)-1] != script.Text[1]; hasFlags {
		return
	}
	sed, err := regex.ParseSed(script.Text)
	if err != nil || sed.Pattern == nil {
		return
	}
	matcher := regex.NewMatcher(sed.Pattern, c.env.Check)
	c.watchLowered("sed", func(in function.Input, _ *vector.Vector, row int) bool {
		text, present := in.Args[0].Value(row).(string)
		matcher.Reset(text)
		hasFirst := present && matcher.Next()
		return hasFirst && matcher.Next()
	}, script)
}
