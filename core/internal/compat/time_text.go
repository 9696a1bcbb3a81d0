package compat

import (
	"slices"
	"strings"
	"time"

	"ppl-playground/core/internal/datetime/calendar"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// These rules are about times that are read from text.

func init() {
	declare(Rule{
		ID:   "time-spelling",
		Kind: Refused,
		Doc: "A cluster reads `2024-02-01` and `2024-02-01 09:10:00`. It takes a `T` only together with a zone, and not in `year`, `hour` " +
			"and their like. It reads no date as a time of day, and no time of day where it wants a timestamp.",
		Example: "source=employees | where hire_date > '2024-02-01T09:10:00'",
		Message: "a cluster cannot read a time that is written like this here",
		Given:   textAsTime,
		Call:    checkTimeSpelling,
	}, Rule{
		ID:      "number-as-date",
		Kind:    Refused,
		Doc:     "A number that is no date makes `unix_timestamp` and `to_seconds` null here, and fails the query on a cluster.",
		Example: "source=employees | eval seconds = unix_timestamp(age)",
		Message: "a cluster's %s fails on a number that is no date",
		For:     "unix_timestamp to_seconds",
		Call: func(c Call) {
			if len(c.Args) == 1 && c.argType(0).IsNumeric() {
				c.watch(givesNull, c.Name)
			}
		},
	}, Rule{
		ID:   "str-to-date-format",
		Kind: Wrong,
		Doc: "A cluster's `str_to_date` ignores `%p` and drops `%f`. It gives null for `%j`, for a part of a date, and for a `%Y` " +
			"that digits follow directly.",
		Example: "makeresults | eval evening = str_to_date('2024-02-01 09:10 PM', '%Y-%m-%d %h:%i %p')",
		Message: "a cluster's str_to_date %s",
		For:     "str_to_date",
		Call:    checkDateFormatToRead,
	}, Rule{
		ID:      "between-as-text",
		Kind:    Wrong,
		Doc:     "Outside a filter, a cluster's `between` compares a timestamp with strings as text, and so leaves out the midnight of a last date.",
		Example: "source=employees | eval early = hire_date between '2014-01-01' and '2014-02-17'",
		Message: "outside a filter a cluster compares these as text, and leaves out the midnight of the last date",
		For:     "between",
		Call: func(c Call) {
			last, _ := constantArg[string](c, 2)
			if c.Scope.InCondition || c.argType(0).Kind != types.TimestampKind || len(last) != len(time.DateOnly) {
				return
			}
			c.watch(func(in function.Input, result *vector.Vector, row int) bool {
				return result.Value(row) == true && in.Args[0].Ints()[row] == in.Args[2].Ints()[row]
			})
		},
	}, Rule{
		ID:      "convert-of-time",
		Kind:    Wrong,
		Doc:     "On a cluster, `ctime` and `mktime` of `convert` give null for a field that is already a time.",
		Example: "source=employees | convert mktime(hire_date)",
		Message: "a cluster's %s gives null for a field that is already a time",
		For:     "convert",
		Command: func(c Command) {
			for _, name := range []string{"ctime", "mktime"} {
				c.watchLowered(name, func(in function.Input, _ *vector.Vector, _ int) bool { return in.Args[0].Type.IsTemporal() }, c.Command, name)
			}
		},
	}, Rule{
		ID:      "datetime-fraction",
		Kind:    Wrong,
		Doc:     "A cluster's `datetime` gives null for a time with a fraction of a second.",
		Example: "source=logs | eval local = datetime(@timestamp, '+01:00')",
		Message: "a cluster's datetime gives null for a time with a fraction of a second",
		For:     "datetime",
		Call: func(c Call) {
			c.watch(func(_ function.Input, result *vector.Vector, row int) bool {
				return !result.IsNull(row) && result.Ints()[row]%calendar.Second != 0
			})
		},
	}, Rule{
		ID:      "date-beyond-calendar",
		Kind:    Differs,
		Doc:     "Outside the years 1 to 9999, `makedate` and `from_days` give null. A cluster gives a date such as `+10000-01-01`.",
		Example: "makeresults | eval day = from_days(4000000)",
		Message: "a date outside the years 1 to 9999 is null here, but not on a cluster",
		For:     "makedate from_days",
		Call: func(c Call) {
			c.watch(func(in function.Input, result *vector.Vector, row int) bool {
				return givesNull(in, result, row) && (c.Name == "from_days" || in.Args[0].Floats()[row] >= 0 && in.Args[1].Floats()[row] >= 1)
			})
		},
	}, Rule{
		ID:      "unit-in-small-letters",
		Kind:    Wrong,
		Doc:     "A cluster's `timestampadd` gives null unless its unit is in capitals.",
		Example: "source=employees | eval later = timestampadd(day, 1, hire_date)",
		Message: "a cluster's timestampadd gives null unless its unit is in capitals",
		For:     "timestampadd",
		Call: func(c Call) {
			if unit := c.argText(0); unit != strings.ToUpper(unit) {
				c.ReportWithFix(c.argNode(0), replace("Use capitals", c.argNode(0), strings.ToUpper(unit)))
			}
		},
	})
}

func checkTimeSpelling(c Call) {
	for i := range c.Args {
		if c.argType(i).Kind != types.StringKind {
			continue
		}
		readAs, converted := c.Result.Type(), false
		if c.Resolved != nil && c.Resolved.Args[i].Type.IsTemporal() {
			readAs, converted = c.Resolved.Args[i].Type, true
		}
		isCast := c.Function == nil || c.Function.Has(function.Casts) && len(c.Args) == 1
		if !readAs.IsTemporal() || !converted && !isCast {
			continue
		}
		text, constant := constantArg[string](c, i)
		switch {
		case constant && !clusterReadsTime(c, text, readAs):
			c.ReportWithFix(c.argNode(i), respelled(c, i, text, readAs))
		case !constant && isCast:
			c.watch(func(in function.Input, _ *vector.Vector, row int) bool {
				text, present := in.Args[0].Value(row).(string)
				return present && !clusterReadsTime(c, text, readAs)
			})
		}
	}
}

// clusterReadsTime reports whether a cluster takes a text, which is known to hold a time, as an argument of a call.
func clusterReadsTime(c Call, text string, as *types.Type) bool {
	m, _ := calendar.Parse(text)
	_, zone := calendar.CutZone(text)
	takesPart := c.Function.Has(function.TakesPartOfTime) && c.Name != "minute_of_day"
	switch {
	case text != strings.TrimSpace(text):
		return false
	case m.Parts == calendar.Date:
		return as.Kind != types.TimeKind || !takesPart && !c.Function.Has(function.Equality|function.Ordering|function.Matches)
	case m.Parts == calendar.Time:
		return !slices.Contains([]string{"addtime", "subtime", "timestamp", "extract"}, c.Name)
	case strings.Contains(text, "T"):
		return !takesPart && (zone == "Z" || len(zone) == len("+01:00"))
	}
	return zone == ""
}

// respelled is the fix that writes a time as a cluster does.
func respelled(c Call, index int, text string, as *types.Type) *diag.Fix {
	m, _ := calendar.Parse(text)
	instant := time.UnixMicro(m.Micros).UTC().Add(time.Duration(m.Nanos))
	written := "'" + vector.Format(instant, as) + "'"
	if m.Parts == calendar.Time {
		written = "time(" + written + ")"
	}
	return replace("Write it as a cluster does", c.argNode(index), written)
}

func checkDateFormatToRead(c Call) {
	hasYear, hasMonth, hasDay := hasSpecifier(c, "%Y", "%y"), hasSpecifier(c, "%m", "%c", "%b", "%M"), hasSpecifier(c, "%d", "%e", "%D")
	switch {
	case hasSpecifier(c, "%Y%"):
		c.Report(c.argNode(1), "gives null where digits directly follow %Y")
	case hasYear != hasMonth || hasMonth != hasDay:
		c.Report(c.argNode(1), "gives null without a year, a month and a day")
	case hasSpecifier(c, "%p", "%r"):
		c.Report(c.argNode(1), "ignores AM and PM")
	case hasSpecifier(c, "%f"):
		c.Report(c.argNode(1), "drops the fraction of a second")
	}
}
