package compat

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/text/like"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Rule{
		ID:      "locate-from-zero",
		Kind:    Refused,
		Doc:     "`locate` from position 0 gives 0 here, and fails the query on a cluster.",
		Example: "source=employees | eval at = locate('a', name, 0)",
		Message: "a cluster fails where locate starts at 0: positions count from 1",
		For:     "locate",
		Call: func(c Call) {
			if start, constant := constantArg[int64](c, 2); len(c.Args) < 3 || constant && start != 0 {
				return
			}
			c.watch(func(in function.Input, result *vector.Vector, row int) bool {
				return !result.IsNull(row) && in.Args[2].Ints()[row] == 0
			})
		},
	}, Rule{
		ID:      "trailing-separator",
		Kind:    Wrong,
		Doc:     "Where the last argument of `concat_ws` is null, a cluster leaves a separator at the end.",
		Example: "source=employees | eval label = concat_ws('-', name, nullif(level, 'Lead'))",
		Message: "where the last value is null, a cluster's concat_ws leaves a separator at the end",
		For:     "concat_ws",
		Call: func(c Call) {
			last := len(c.Args) - 1
			if _, constant := constantArg[string](c, last); constant {
				return
			}
			c.watch(func(in function.Input, result *vector.Vector, row int) bool {
				return in.Args[last].IsNull(row) && !result.IsNull(row) &&
					slices.ContainsFunc(in.Args[1:], func(arg *vector.Vector) bool { return !arg.IsNull(row) })
			})
		},
	}, Rule{
		ID:      "like-escape",
		Kind:    Refused,
		Doc:     "In a pattern of `like`, a cluster fails on a backslash that stands before anything but `%`, `_` or another backslash.",
		Example: `source=employees | eval found = like(name, 'C:\\temp%')`,
		Message: "a cluster fails on a backslash that escapes nothing in a pattern of like",
		For:     "like ilike",
		Call: func(c Call) {
			pattern, _ := constantArg[string](c, 1)
			if !strings.Contains(pattern, `\`) {
				return
			}
			if doubled := like.DoubleStrayBackslashes(pattern); doubled != pattern {
				c.ReportWithFix(c.argNode(1), replace("Double it", c.argNode(1), syntax.QuoteString(doubled)))
			}
		},
	}, Rule{
		ID:      "like-beyond-ascii",
		Kind:    Wrong,
		Doc:     "`like`, `ilike` and `contains` ignore the case of every letter. A cluster ignores only that of A to Z.",
		Example: "makeresults | eval found = like('Zoë', 'ZOË')",
		Message: "a cluster ignores the case of A to Z only, so it misses some of these matches",
		For:     "like ilike contains",
		Call:    watchLetterCase,
	}, Rule{
		ID:      "block-without-length",
		Kind:    Refused,
		Doc:     "A cluster's `cidrmatch` fails on a block without a prefix length.",
		Example: "makeresults | eval found = cidrmatch('10.0.0.1', '10.0.0.1')",
		Message: "a cluster needs the length of the block's prefix, as in 10.0.0.1/32",
		For:     "cidrmatch",
		Call: func(c Call) {
			block, _ := constantArg[string](c, 1)
			if address, err := netip.ParseAddr(block); err == nil {
				c.ReportWithFix(c.argNode(1), replace("Add the length", c.argNode(1), fmt.Sprintf("'%s/%d'", block, address.BitLen())))
			}
		},
	}, Rule{
		ID:      "relevance-in-eval",
		Kind:    Refused,
		Doc:     "A cluster runs a relevance function only where it can search the index, and so not in `eval`.",
		Example: "source=accounts | eval found = match(address, 'birch')",
		Message: "a cluster runs %s only where it can search the index, as in where",
		Given:   fullText,
		Call: func(c Call) {
			if c.Function.Has(function.FullText) && c.Command.Keyword().Text == "eval" {
				c.Report(c.Written, c.Name)
			}
		},
	})
}

func watchLetterCase(c Call) {
	pattern, _ := constantArg[string](c, 1)
	var letters []rune
	for _, r := range pattern {
		if r >= utf8.RuneSelf && unicode.SimpleFold(r) != r {
			letters = append(letters, r)
		}
	}
	if letters == nil {
		return
	}
	c.watch(func(in function.Input, result *vector.Vector, row int) bool {
		text, _ := in.Args[0].Value(row).(string)
		return result.Value(row) == true && slices.ContainsFunc(letters, func(r rune) bool { return !strings.ContainsRune(text, r) })
	})
}
