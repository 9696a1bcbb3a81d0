package term

import (
	"maps"
	"sync"

	"ppl-playground/core/internal/types"
)

var scalars = sync.OnceValue(func() map[string]rule {
	rules := operators()
	for _, family := range []map[string]rule{mathematics(), texts(), datetimes()} {
		maps.Copy(rules, family)
	}
	return rules
})

// named is the rule for a function that the targets have as it is.
func named(spark, dataFusion string) rule {
	return func(c *call) *Term { return fn(c.choose(spark, dataFusion), c.Type(), c.args...) }
}

func predicate(operator string) rule {
	return func(c *call) *Term {
		if c.args[0].Type.Kind == types.IntervalKind {
			return c.unless("on intervals", "")
		}
		return is(c.args[0], operator, c.args[1:]...)
	}
}

func operators() map[string]rule {
	return map[string]rule{
		"=": predicate("="), "!=": predicate("<>"), "<": predicate("<"), "<=": predicate("<="), ">": predicate(">"), ">=": predicate(">="),
		"and": predicate("AND"), "or": predicate("OR"), "xor": predicate("<>"), "not": predicate("NOT"),
		"in": predicate("IN"), "between": predicate("BETWEEN"), "isnull": predicate("IS NULL"), "isnotnull": predicate("IS NOT NULL"),
		"+": arithmetic, "-": arithmetic, "*": arithmetic, "/": divide, "%": divide,
		"neg":      func(c *call) *Term { return compose(Operator, "NEG", c.Type(), c.args...) },
		"if":       func(c *call) *Term { return when(c.args...) },
		"case":     func(c *call) *Term { return when(c.args...) },
		"coalesce": named("coalesce", "coalesce"), "ifnull": named("coalesce", "coalesce"),
		"nullif": func(c *call) *Term {
			if !c.args[0].Type.Equal(c.args[1].Type) {
				return c.unless("on values of two types", "cast one of them")
			}
			return fn("nullif", c.Type(), c.args...)
		},
		"cast": func(c *call) *Term { return convert(c, c.args[0], c.Type(), c.Impl.Infallible) },
	}
}

// arithmetic computes in the type of the result, which for narrow integers is wider than the operands'.
func arithmetic(c *call) *Term {
	a, b := c.args[0], c.args[1]
	switch {
	case c.Type().Kind == types.StringKind:
		return op(a, "||", b)
	case a.Type.Kind == types.IntervalKind:
		return shift(c, b, c.Name, a)
	case b.Type.Kind == types.IntervalKind:
		return shift(c, a, c.Name, b)
	case a.Kind == Literal:
		return op(as(a, c.Type()), c.Name, as(b, c.Type()))
	}
	return op(as(a, c.Type()), c.Name, b)
}

// divide gives null for a divisor of zero, where both targets would fail or give an infinity.
func divide(c *call) *Term {
	a, b := c.args[0], c.args[1]
	zero := literal(b.Type, int64(0))
	if b.Type.IsFloat() {
		zero = literal(b.Type, 0.0)
	}
	if b.Kind != Literal || b.Value == zero.Value {
		b = fn("nullif", b.Type, b, zero)
	}
	switch {
	case c.Name == "%" || c.target != Spark:
		return op(a, c.Name, b)
	case a.Type.IsInteger():
		return compose(Operator, "DIV", types.BigInt, a, b)
	}
	return compose(Operator, "/", types.Double, a, b)
}

const numberPattern = `^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$`

// convert casts a value. If lenient, text that holds no number gives null, not an error.
func convert(c *call, value *Term, to *types.Type, lenient bool) *Term {
	from := value.Type
	switch {
	case from.Equal(to):
		return value
	case from.Kind == types.NullKind && isStorable(to):
		return literal(to, nil)
	case !isPlain(from) || !isPlain(to):
	case from.Kind == types.StringKind && to.IsNumeric():
		return parseNumber(fn(c.choose("trim", "btrim"), from, value), to, lenient)
	case from.Kind == types.StringKind && to.Kind == types.BooleanKind:
		return when(
			is(value, "IN", text("true"), text("TRUE"), text("True"), text("t"), text("T"), text("1")), literal(to, true),
			is(value, "IN", text("false"), text("FALSE"), text("False"), text("f"), text("F"), text("0")), literal(to, false))
	case to.Kind != types.StringKind:
		return as(value, to)
	case from.Kind == types.BooleanKind:
		return fn("upper", to, as(value, to))
	case c.target == Spark || from.IsInteger() || from.Kind == types.DateKind: // DataFusion spells the others its own way
		return as(value, to)
	}
	c.obstacle = "converting " + typeName(from) + " to " + typeName(to)
	return nil
}

func parseNumber(value *Term, to *types.Type, lenient bool) *Term {
	fits := func(pattern string) *Term { return fn("regexp_like", types.Boolean, value, text(pattern)) }
	switch {
	case to.IsFloat() && !lenient:
		return as(value, to)
	case to.IsFloat(): // TRY_CAST would take 'NaN' for a number
		return when(fits(numberPattern), as(value, to))
	}
	// An integer may be written with a fraction, but a double would lose the digits of a long one.
	return as(when(fits(`^[-+]?[0-9]+$`), as(value, types.BigInt), as(parseNumber(value, types.Double, lenient), types.BigInt)), to)
}
