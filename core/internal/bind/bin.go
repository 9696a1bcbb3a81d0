package bind

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	bins := optionKind{what: "a whole number from 2 to 50000", accepts: func(s string) bool {
		n, ok := parseCount(s)
		return ok && 2 <= n && n <= 50_000
	}}
	bound := optionKind{what: "a number", accepts: func(s string) bool { _, ok := parseFinite(s); return ok }}
	declare("bin", bindBin, takes{"span": text, "minspan": text, "bins": bins, "aligntime": text, "start": bound, "end": bound})
}

func parseFinite(s string) (float64, bool) {
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

// bindBin puts the bins last among the fields, as a cluster does.
func bindBin(r *relation, cmd *ast.OnField) error {
	if len(cmd.As) > 1 {
		return mistake(cmd.As[1], "bin makes one field")
	}
	value, err := r.field(cmd.Field)
	if err != nil {
		return err
	}
	var bins plan.Expr
	switch t := value.Type(); {
	case t.IsTemporal() || t.Kind == types.StringKind && r.hasSpanOfTime():
		bins, err = r.timeBins(value)
	case t.IsNumeric() || t.Kind == types.StringKind || t.Kind == types.NullKind || t.Kind == types.AnyKind:
		if bins, err = r.convert(value, types.Double); err == nil {
			bins, err = r.numberBins(bins)
		}
	default:
		err = mistake(cmd.Field, "bin takes numbers or times, but %s is of type %s", cmd.Field.Name, t)
	}
	if err != nil {
		return err
	}
	item := plan.Define(cmp.Or(append(slices.Clip(cmd.As), cmd.Field)...).Name, bins)
	fields, members := r.without(item.Column.Name)
	r.show(append(fields, field{Column: item.Column}), append(members, item)...)
	return nil
}

// without returns the fields but for one. If that is part of an object, the object gives way to its other parts.
func (r *relation) without(name string) (fields []field, members plan.Items) {
	for _, f := range r.fields {
		if f.T.Kind != types.StructKind || !strings.HasPrefix(name, f.Name+".") || r.among([]field{f}, name) == nil {
			if f.Name != name {
				fields = append(fields, f)
			}
			continue
		}
		for _, path := range (&relation{fields: []field{f}}).paths() {
			if member := r.lookup(path); path != name && member.Type().Kind != types.StructKind && r.position(path) < 0 {
				members = append(members, plan.Define(path, member))
				fields = append(fields, field{Column: members[len(members)-1].Column})
			}
		}
	}
	return fields, members
}

// extremes adds helper columns with the least and the greatest of all values.
func (r *relation) extremes(value plan.Expr) (least, greatest plan.Expr) {
	columns := r.window(nil, nil, plan.Define("bin_min", sure(r.aggregation("min", value))), plan.Define("bin_max", sure(r.aggregation("max", value))))
	return columns[0], columns[1]
}

// numberBins names each value's range. The first of span, minspan, bins and start or end decides the width.
func (r *relation) numberBins(value plan.Expr) (plan.Expr, error) {
	if span, given := r.options["span"]; given {
		if factor, base, isLog := strings.Cut(strings.ToLower(span.Text), "log"); isLog {
			return r.logBins(value, span, cmp.Or(factor, "1"), cmp.Or(base, "10"))
		}
		width, err := plainWidth(span)
		return r.must("bin_label", value, constant(width), constant(false)), err
	}
	least, greatest := r.extremes(value)
	rule, setting, decimals := "width_at_least", 0.0, false
	var err error
	switch {
	case r.options.has("minspan"):
		setting, err = plainWidth(r.options["minspan"])
	case r.options.has("bins"):
		rule, setting = "width_for_bins", float64(r.options.count("bins", 0))
	case r.options.has("start") || r.options.has("end"):
		rule, least, greatest = "width_below", r.stretch(least, "<", "start"), r.stretch(greatest, ">", "end")
	default:
		decimals = true
	}
	return r.must("bin_label", value, r.must(rule, least, greatest, constant(setting)), constant(decimals)), err
}

// stretch moves an end of the range out to an option's value, if that lies beyond it.
func (r *relation) stretch(end plan.Expr, beyond, option string) plan.Expr {
	bound, given := parseFinite(r.options.text(option, ""))
	if !given {
		return end
	}
	return r.must("if", r.must(beyond, constant(bound), end), constant(bound), end)
}

func plainWidth(written ast.Word) (float64, error) {
	width, err := spanWidth(written)
	if err == nil && width.Unit != "" {
		err = mistake(written, "a span of numbers cannot have a unit of time")
	}
	return width.Count, err
}

func (r *relation) logBins(value plan.Expr, span ast.Word, writtenFactor, writtenBase string) (plan.Expr, error) {
	factor, hasFactor := parseFinite(writtenFactor)
	base, hasBase := parseFinite(writtenBase)
	if !hasFactor || !hasBase || factor <= 0 || base <= 1 {
		return nil, mistake(span, "%q is no logarithmic span", span.Text).WithHint("write one such as log10 or 2log10, with a base above 1")
	}
	return r.call("log_bin_label", value, constant(factor), constant(base))
}
