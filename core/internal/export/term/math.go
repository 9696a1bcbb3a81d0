package term

import (
	"math"

	"ppl-playground/core/internal/types"
)

func mathematics() map[string]rule {
	rules := map[string]rule{
		"sqrt": within(func(x *Term) *Term { return is(x, ">=", double(0)) }),
		"ln":   within(isPositive), "log2": within(isPositive), "log10": within(isPositive),
		"asin": within(isSine), "acos": within(isSine),
		"log": logarithm, "pow": power, "ceil": toWhole, "floor": toWhole, "round": round, "number_span": numberSpan,
		"sign": func(c *call) *Term { return fn("signum", types.Double, as(c.args[0], types.Double)) },
		"atan": func(c *call) *Term {
			if len(c.args) == 2 {
				return fn("atan2", types.Double, c.args...)
			}
			return fn("atan", types.Double, c.args...)
		},
		"rand": func(c *call) *Term {
			if len(c.args) > 0 {
				return c.unless("with a seed", "each engine has its own sequence")
			}
			return fn(c.choose("rand", "random"), types.Double)
		},
	}
	for _, name := range []string{"abs", "cbrt", "exp", "sin", "cos", "tan", "atan2", "sinh", "cosh", "tanh", "degrees", "radians"} {
		rules[name] = named(name, name)
	}
	return rules
}

func isPositive(x *Term) *Term { return is(x, ">", double(0)) }
func isSine(x *Term) *Term     { return is(x, "BETWEEN", double(-1), double(1)) }

// within is the rule for a function that is null outside its domain, where the targets give NaN.
func within(domain func(x *Term) *Term) rule {
	return func(c *call) *Term { return when(domain(c.args[0]), fn(c.Name, types.Double, c.args...)) }
}

func logarithm(c *call) *Term {
	ln := func(x *Term) *Term { return when(isPositive(x), fn("ln", types.Double, x)) }
	if len(c.args) == 1 {
		return ln(c.args[0])
	}
	return op(ln(c.args[1]), "/", fn("nullif", types.Double, ln(c.args[0]), double(0)))
}

// power is null where it is not finite. Both targets sort NaN beyond the infinities.
func power(c *call) *Term {
	result := fn("power", types.Double, c.args...)
	return when(is(fn("abs", types.Double, result), "<=", double(math.MaxFloat64)), result)
}

func toWhole(c *call) *Term {
	x := c.args[0]
	switch {
	case x.Type.IsInteger():
		return x
	case c.target == Spark: // its result is a bigint, which cannot hold every double
		return when(is(fn("abs", x.Type, x), "<", double(1e18)), as(fn(c.Name, types.BigInt, x), x.Type), x)
	}
	return fn(c.Name, x.Type, x)
}

// round takes halves away from zero, as the number is written in decimal: 1.005 gives 1.01.
func round(c *call) *Term {
	const mostPlaces = 15
	x, places, constant := c.args[0], int64(0), true
	if len(c.args) > 1 {
		places, constant = c.args[1].Value.(int64)
	}
	switch {
	case !constant || places < -mostPlaces || places > mostPlaces:
		return c.unless("to places that are no small constant", "")
	case x.Type.IsInteger() && places >= 0:
		return x
	case c.target == Spark && len(c.args) > 1:
		return fn("round", x.Type, x, literal(types.Int, places))
	case places == 0:
		return fn("round", x.Type, x)
	case places < 0 || x.Type.Kind != types.DoubleKind:
		return c.unless("of a float, or to negative places,", "")
	}
	// DataFusion's own round scales first, and so misses halves. Dividing gives the double nearest to the half.
	scale, size := double(math.Pow10(int(places))), fn("abs", x.Type, x)
	below := fn("floor", x.Type, op(size, "*", scale))
	up := when(is(size, ">=", op(op(below, "+", double(0.5)), "/", scale)), double(1), double(0))
	return op(op(fn("signum", x.Type, x), "*", op(below, "+", up)), "/", scale)
}

func numberSpan(c *call) *Term {
	x, width := c.args[0], c.args[1]
	if x.Type.IsInteger() {
		return op(x, "-", modulo(c, x, width))
	}
	return op(floorSteps(c, x, width), "*", width)
}

// modulo is the remainder that is never negative.
func modulo(c *call, n, by *Term) *Term {
	if c.target == Spark {
		return fn("pmod", n.Type, n, by)
	}
	return op(op(op(n, "%", by), "+", by), "%", by)
}

// floorSteps is the twin of the engine's function of that name, for which 0.3 / 0.1 is 3.
func floorSteps(c *call, x, width *Term) *Term {
	whole := func(name string, of *Term) *Term {
		if c.target == Spark {
			return as(fn(name, types.BigInt, of), types.Double)
		}
		return fn(name, types.Double, of)
	}
	steps := op(as(x, types.Double), "/", as(width, types.Double))
	nearest := whole("ceil", steps)
	return when(is(op(nearest, "-", steps), "<=", op(fn("abs", types.Double, steps), "*", double(4e-16))), nearest, whole("floor", steps))
}
