package compat

import (
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// These rules read what the functions' declarations say of a cluster.

func init() {
	declare(Rule{
		ID:      "missing-overload",
		Kind:    Refused,
		Doc:     "A cluster lacks `tan`, `tanh` and `ip`, `tonumber` of a number, and `avg` of a time.",
		Example: "source=employees | stats avg(hire_date)",
		Message: "a cluster has no %s",
		Given:   narrowerOnCluster,
		Call:    checkExtension,
	}, Rule{
		ID:   "argument-type",
		Kind: Refused,
		Doc: "A cluster reads no string as an integer or a boolean. Where it counts, as in `left`, `round` and `mvindex`, it takes no `bigint`, " +
			"which any sum or difference is. A few functions, such as `if`, `isempty` and `timediff`, take fewer types there.",
		Example: "source=employees | eval short = left(name, length(name) - 1)",
		Message: "a cluster's %s takes no %s here",
		Given:   narrowerOnCluster,
		Call:    checkArgumentTypes,
	}, Rule{
		ID:      "varying-argument",
		Kind:    Refused,
		Doc:     "A cluster takes only a constant as the count of `timestampadd`, as the mode of `week`, as the bits of `sha2`, and as a base.",
		Example: "source=employees | eval later = timestampadd(YEAR, age, hire_date)",
		Message: "a cluster's %s takes only a constant here",
		Given:   narrowerOnCluster,
		Call:    checkConstantArguments,
	}, Rule{
		ID:      "cast-types",
		Kind:    Refused,
		Doc:     "A cluster casts no boolean to `float` or `double`, no time to `date`, and no array or object to `string`.",
		Example: "source=employees | eval share = cast(remote as double)",
		Message: "a cluster cannot cast %s to %s",
		For:     "cast",
		Call:    checkCast,
	}, Rule{
		ID:      "cast-of-branches",
		Kind:    Refused,
		Doc:     "A cluster fails on a cast among numbers and strings of anything that holds an `if`, a `case` or a `nullif`.",
		Example: "source=employees | eval share = cast(if(remote, 1, 0) as double)",
		Message: "a cluster fails on the cast of an if, case or nullif; cast its values instead",
		For:     "cast",
		Call:    checkCastOfBranches,
	})
}

func checkExtension(c Call) {
	if c.Resolved == nil || !c.Resolved.Overload.Extension {
		return
	}
	var fix *diag.Fix
	if equivalent := c.Resolved.Overload.Equivalent; equivalent != "" {
		fix = replace("Write it another way", c.Written, strings.ReplaceAll(equivalent, "#", c.argText(0)))
	}
	missing := "function " + c.Name
	if len(c.Function.Overloads) > 1 {
		missing = fmt.Sprintf("%s of %s values", c.Name, c.argType(0))
	}
	c.ReportWithFix(c.Written, fix, missing)
}

func checkArgumentTypes(c Call) {
	if c.Resolved == nil {
		return
	}
	for i := range c.Args {
		takes, given := c.Resolved.Overload.Param(i).ClusterTakes, c.argType(i)
		if takes == nil || given.Kind == types.NullKind || takes(given) {
			continue
		}
		c.ReportWithFix(c.argNode(i), castFix(c, i, takes), c.writtenName(), given)
	}
}

// castFix writes out the conversion that an argument gets here, if a cluster takes its result.
func castFix(c Call, index int, takes func(*types.Type) bool) *diag.Fix {
	to := c.Resolved.Args[index].Type
	switch {
	case to.IsInteger() && takes(types.Int):
		to = types.Int
	case to.IsTemporal() && takes(types.Time):
		to = types.Time
	case !takes(to):
		return nil
	}
	return replace("Cast it", c.argNode(index), fmt.Sprintf("cast(%s as %s)", c.argText(index), to))
}

func checkConstantArguments(c Call) {
	if c.Resolved == nil {
		return
	}
	for i, arg := range c.Resolved.Args {
		if c.Resolved.Overload.Param(i).ClusterNeedsConstant && !arg.Constant {
			c.Report(c.argNode(i), c.writtenName())
		}
	}
}

func checkCast(c Call) {
	from, to := c.argType(0), c.Result.Type()
	switch {
	case from.Kind == types.BooleanKind && to.IsFloat():
		asNumber := fmt.Sprintf("case(%s, 1.0%c, not (%[1]s), 0.0%[2]c)", c.argText(0), to.String()[0]) // with the suffix d or f
		c.ReportWithFix(c.Written, replace("Use case", c.Written, asNumber), from, to)
	case from.Kind == types.TimeKind && to.Kind == types.DateKind, from.IsNested() && to.Kind == types.StringKind:
		c.Report(c.Written, from, to)
	}
}

func checkCastOfBranches(c Call) {
	from, to := c.argType(0), c.Result.Type()
	isNumberOrString := func(t *types.Type) bool { return t.IsNumeric() || t.Kind == types.StringKind }
	branches := func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && slices.Contains([]string{"if", "case", "nullif"}, call.Name)
	}
	if !from.Equal(to) && isNumberOrString(from) && isNumberOrString(to) && plan.Contains(c.Args[0], branches) {
		c.Report(c.Written)
	}
}
