package optimize

import (
	"math"
	"slices"

	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

var factorSums = &Rule{
	Name:     "FactorSums",
	Why:      "The sum of x + c is the sum of x plus c times its count, and the table's bounds on x show that neither can overflow.",
	concerns: plan.Is[*plan.Aggregate],
	prepare: func(_ *survey, env *queryenv.Env) rewrite {
		return func(node plan.Node) plan.Node {
			if aggregate, ok := node.(*plan.Aggregate); ok {
				return withFactoredSums(aggregate, env)
			}
			return nil
		}
	},
}

// small integers can be multiplied, and added up over any table, without overflow.
var small = vector.Bounds{Least: math.MinInt32, Most: math.MaxInt32}

func withFactoredSums(aggregate *plan.Aggregate, env *queryenv.Env) plan.Node {
	call := func(f *function.Function, args ...plan.Expr) *plan.Call { return bound(f, env, aggregate, args...) }
	factored := &plan.Aggregate{Unary: aggregate.Unary, Keys: aggregate.Keys}
	sums, counts := map[*plan.Column]*plan.Column{}, map[*plan.Column]*plan.Column{}
	measure := func(name string, x *plan.Column) *plan.Column {
		e := call(function.Aggregate(name), x)
		factored.Measures = append(factored.Measures, plan.Define(e.String(), e))
		return factored.Measures[len(factored.Measures)-1].Column
	}
	var results plan.Items
	for _, item := range aggregate.Measures {
		x, addend := shiftedSum(item.Expr.(*plan.Call))
		if x == nil || sums[x] == nil && !isSmall(x, aggregate.Input, env) {
			factored.Measures = append(factored.Measures, item)
			continue
		}
		if sums[x] == nil {
			sums[x], counts[x] = measure("sum", x), measure("count", x)
		}
		shift := call(function.Scalar("*"), &plan.Literal{T: types.BigInt, Value: addend}, counts[x])
		results = append(results, plan.Item{Column: item.Column, Expr: call(function.Scalar("+"), sums[x], shift)})
	}
	if len(results) == 0 {
		return nil
	}
	return extended(factored, aggregate, results...)
}

// bound binds a call whose arguments are known to have the types that it takes.
func bound(f *function.Function, env *queryenv.Env, origin plan.Node, args ...plan.Expr) *plan.Call {
	c := &function.Call{Name: f.Name, Env: env}
	for _, arg := range args {
		c.Args = append(c.Args, function.Arg{Type: arg.Type()})
	}
	impl, err := f.Bind(c)
	if err != nil {
		panic(err)
	}
	return &plan.Call{Name: f.Name, Function: f, Args: args, Impl: impl, Span: origin.Span()}
}

// shiftedSum returns the parts of sum(x + c), sum(c + x) or sum(x - c) on integers, or else nil.
func shiftedSum(measure *plan.Call) (x *plan.Column, addend int64) {
	if measure.Name != "sum" {
		return nil, 0
	}
	shift, _ := measure.Args[0].(*plan.Call)
	if shift == nil || shift.Name != "+" && shift.Name != "-" || !shift.Type().IsInteger() {
		return nil, 0
	}
	left, right := shift.Args[0], shift.Args[1]
	if _, constantFirst := left.(*plan.Literal); constantFirst && shift.Name == "+" {
		left, right = right, left
	}
	x, _ = left.(*plan.Column)
	literal, _ := right.(*plan.Literal)
	if x == nil || literal == nil || !x.T.IsInteger() {
		return nil, 0
	}
	addend, ok := literal.Value.(int64)
	if !ok || !small.Contains(vector.Bounds{Least: addend, Most: addend}) {
		return nil, 0
	}
	if shift.Name == "-" {
		return x, -addend
	}
	return x, addend
}

// isSmall reports whether a column comes straight from a large table, in which all its values are small.
func isSmall(x *plan.Column, node plan.Node, env *queryenv.Env) bool {
	switch n := node.(type) {
	case *plan.Filter, *plan.Project:
		return isSmall(x, n.Inputs()[0], env)
	case *plan.Scan:
		i := slices.Index(n.Output, x)
		if i < 0 || n.Table.Rows <= catalog.BlockRows {
			return false
		}
		zones := n.Table.ZoneMap(env.Kernels, n.Fields[i]).Zones
		return !slices.ContainsFunc(zones, func(zone catalog.Zone) bool { return !small.Contains(zone.Words) })
	default:
		return false
	}
}
