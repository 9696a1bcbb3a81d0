package term

import (
	"sync"

	"ppl-playground/core/internal/types"
)

// windowed are the aggregations that the targets also compute over a window.
var windowed = []string{"row_number", "count", "sum", "avg", "min", "max", "var_samp", "var_pop", "stddev_samp", "stddev_pop"}

var aggregations = sync.OnceValue(func() map[string]rule {
	rules := map[string]rule{
		"first": pick(false), "earliest": pick(false), "last": pick(true), "latest": pick(true),
		"median":     func(c *call) *Term { return percentile(c, double(50)) },
		"percentile": func(c *call) *Term { return percentile(c, c.args[1]) },
		"distinct_count": func(c *call) *Term {
			count := aggregate("count", types.BigInt, c.args...)
			count.Distinct = true
			return count
		},
	}
	for _, name := range windowed {
		rules[name] = sameAggregate
	}
	return rules
})

func sameAggregate(c *call) *Term {
	switch {
	case c.Name == "avg" && !c.Type().IsNumeric():
		return c.unless("of times", "")
	case c.Name == "row_number" && c.target != Spark: // DataFusion's is unsigned
		return compose(Cast, "", types.BigInt, aggregate(c.Name, types.BigInt))
	case c.Name == "row_number":
		return as(aggregate(c.Name, types.Int), types.BigInt)
	case c.Name == "sum" && c.Type().IsFloat():
		return aggregate(c.Name, types.Double, c.args...)
	}
	return aggregate(c.Name, c.Type(), c.args...)
}

// pick takes the first argument from the row in which the others, a time and the ordinal or that
// alone, are least or greatest. It skips rows with a null value or time.
func pick(greatest bool) rule {
	return func(c *call) *Term {
		value, ranks := c.args[0], c.args[1:]
		present, candidate := is(value, "IS NOT NULL"), value
		if len(ranks) > 1 {
			present = All(present, is(ranks[0], "IS NOT NULL"))
			candidate = when(present, value)
		}
		if c.target == Spark {
			name := "min_by"
			if greatest {
				name = "max_by"
			}
			return aggregate(name, value.Type, value, when(present, fn("struct", types.StructOf(), ranks...)))
		}
		first := aggregate("first_value", value.Type, candidate)
		first.Order = []Key{{present, true}}
		for _, rank := range ranks {
			first.Order = append(first.Order, Key{rank, greatest})
		}
		return first
	}
}

// percentile sorts the values and takes one, as neither target's own function picks the same.
func percentile(c *call, percent *Term) *Term {
	value := c.args[0]
	list, count := types.ArrayOf(value.Type), aggregate("count", types.BigInt, value)
	below := as(floorSteps(c, op(as(count, types.Double), "*", percent), double(100)), types.BigInt)
	place := when(is(below, "<", count), op(below, "+", integer(1)), count)
	if c.target == Spark {
		sorted := fn("array_sort", list, aggregate("collect_list", list, value))
		return when(is(count, ">", integer(0)), fn("element_at", value.Type, sorted, as(place, types.Int)))
	}
	sorted := fn("array_sort", list, aggregate("array_agg", list, value), text("ASC"), text("NULLS LAST"))
	return when(is(count, ">", integer(0)), fn("array_element", value.Type, sorted, place))
}
