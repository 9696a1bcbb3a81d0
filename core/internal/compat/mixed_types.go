package compat

import (
	"slices"
	"strconv"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Rule{
		ID:   "mixed-branches",
		Kind: Refused,
		Doc: "Where the values of `if`, `case`, `ifnull` or `array` are of different kinds, they become strings here. " +
			"A cluster mixes only strings with times, and in `ifnull` not even those.",
		Example: "source=employees | eval pay = if(remote, salary, 'on site')",
		Message: "a cluster's %s cannot mix %s and %s values",
		For:     "if case ifnull coalesce array",
		Call:    checkBranches,
	}, Rule{
		ID:      "mixed-comparison",
		Kind:    Refused,
		Doc:     "In `in`, `between` and `nullif` a cluster reads no string as a number, a boolean or an `ip`.",
		Example: "source=employees | where age in ('41', '42')",
		Message: "a cluster's %s cannot compare %s with %s",
		For:     "in between nullif",
		Call:    checkComparedTypes,
	}, Rule{
		ID:      "mixed-array-widths",
		Kind:    Refused,
		Doc:     "A cluster cannot return an `array` of numbers of different types, unless one is a `double`.",
		Example: "makeresults | eval sizes = array(1, 3000000000)",
		Message: "a cluster's array cannot mix %s and %s values",
		For:     "array",
		Call:    checkArrayWidths,
	}, Rule{
		ID:      "empty-range",
		Kind:    Refused,
		Doc:     "A cluster refuses `between` with constant bounds in the wrong order, unless it tests a `float` or a `double`.",
		Example: "source=employees | where age between 50 and 40",
		Message: "the first bound is above the second, so nothing lies between them; a cluster refuses that",
		For:     "between",
		Call:    checkBounds,
	})
}

// firstClash returns the types of two arguments, among those at the indexes, that do not go together.
func firstClash(c Call, indexes []int, goTogether func(a, b *types.Type) bool) (a, b *types.Type, found bool) {
	var earlier []*types.Type // each once, as a list may have thousands of values
	for _, i := range indexes {
		b = c.argType(i)
		if !isKnown(b) {
			continue
		}
		for _, a = range earlier {
			if !goTogether(a, b) {
				return a, b, true
			}
		}
		if !slices.ContainsFunc(earlier, b.Equal) {
			earlier = append(earlier, b)
		}
	}
	return nil, nil, false
}

func isKnown(t *types.Type) bool    { return t.Kind != types.NullKind && t.Kind != types.AnyKind }
func isTextLike(t *types.Type) bool { return t.Kind == types.StringKind || t.IsTemporal() }

func alike(a, b *types.Type) bool {
	return a.Kind == b.Kind || a.IsNumeric() && b.IsNumeric()
}

func alikeButNoIP(a, b *types.Type) bool { return alike(a, b) && a.Kind != types.IPKind }

func alikeOrText(a, b *types.Type) bool { return alike(a, b) || isTextLike(a) && isTextLike(b) }

func checkBranches(c Call) {
	values, goTogether := c.Resolved.All(), alikeOrText
	switch c.Name {
	case "if", "case":
		values = slices.DeleteFunc(values, func(i int) bool { return i%2 == 0 && i < len(c.Args)-1 })
	case "ifnull":
		goTogether = alikeButNoIP
	case "coalesce":
		goTogether = func(a, b *types.Type) bool { return (a.Kind == types.IPKind) == (b.Kind == types.IPKind) }
	case "array":
		goTogether = func(a, b *types.Type) bool {
			isSpelled := func(t *types.Type) bool { return isTextLike(t) || t.IsNumeric() }
			return a.Kind == b.Kind || isSpelled(a) && isSpelled(b)
		}
	}
	a, b, found := firstClash(c, values, goTogether)
	if !found {
		return
	}
	var fix *diag.Fix
	if c.Resolved.Args[values[0]].Type.Kind == types.StringKind {
		fix = c.rewriteArgs("Cast to string", func(i int) string {
			if !slices.Contains(values, i) {
				return ""
			}
			return spelledOut(c, i)
		})
	}
	c.ReportWithFix(c.Written, fix, c.Name, a, b)
}

// spelledOut returns an argument's text with the conversion to a string that it gets here, or "" if it needs none.
func spelledOut(c Call, index int) string {
	cast := "cast(" + c.argText(index) + " as string)"
	switch c.argType(index).Kind {
	case types.StringKind, types.NullKind:
		return ""
	case types.BooleanKind:
		return "lower(" + cast + ")"
	}
	return cast
}

func checkComparedTypes(c Call) {
	goTogether := alikeOrText
	if c.Name == "nullif" {
		goTogether = alikeButNoIP
	}
	a, b, found := firstClash(c, c.Resolved.All(), goTogether)
	if !found {
		return
	}
	var fix *diag.Fix
	if compared := c.Resolved.Args[0].Type; c.Name != "nullif" && compared.Kind == types.DoubleKind {
		fix = comparisonAsNumbers(c)
	}
	c.ReportWithFix(c.Written, fix, c.Name, a, b)
}

// comparisonAsNumbers casts the strings of a comparison, and takes the quotes off those that are numbers.
func comparisonAsNumbers(c Call) *diag.Fix {
	return c.rewriteArgs("Compare numbers", func(i int) string {
		if c.argType(i).Kind != types.StringKind {
			return ""
		}
		if number, ok := c.Resolved.Args[i].Value.(float64); ok {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
		return "cast(" + c.argText(i) + " as double)"
	})
}

func checkArrayWidths(c Call) {
	element := c.Result.Type().Elem
	if !element.IsNumeric() || element.Kind == types.DoubleKind || c.isArgument() {
		return
	}
	a, b, found := firstClash(c, c.Resolved.All(), (*types.Type).Equal)
	if !found {
		return
	}
	name := castName(element)
	fix := c.rewriteArgs("Cast to "+name, func(i int) string {
		if c.argType(i).Equal(element) {
			return ""
		}
		return "cast(" + c.argText(i) + " as " + name + ")"
	})
	c.ReportWithFix(c.Written, fix, a, b)
}

func checkBounds(c Call) {
	low, high := c.Resolved.Args[1], c.Resolved.Args[2]
	if low.Value == nil || high.Value == nil || c.Resolved.Args[0].Constant || c.argType(0).IsFloat() {
		return
	}
	if vector.Comparer(vector.Of(low.Type, low.Value), vector.Of(high.Type, high.Value))(0, 0) > 0 {
		c.Report(c.Written)
	}
}
