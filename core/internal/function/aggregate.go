package function

import (
	"cmp"
	"math/bits"
	"time"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() {
	declare(Family{Name: "aggregations", Aggregate: true, Doc: aggregationsDoc, Functions: []*Function{{
		Name: "count", Aliases: []string{"c"},
		Doc:       "Counts the rows or, given an argument, those where it is not null.",
		Example:   Example{Expr: `count()`, From: "accounts", Want: `1000`},
		Overloads: []Overload{{Params: []Param{Anything}, Optional: 1, Returns: "bigint", Bind: bindCount}},
	}, {
		Name:      "sum",
		Doc:       "Adds the values up. Integers give a bigint, and fail only if the final total overflows.",
		Example:   Example{Expr: `sum(account_number)`, From: "accounts", Want: `500500`},
		Overloads: []Overload{{Params: []Param{Number}, Returns: "number", Bind: bindSum}},
	}, {
		Name:      "avg",
		Doc:       "Returns the mean of the values.",
		Example:   Example{Expr: `avg(account_number)`, From: "accounts", Want: `500.5`},
		Overloads: []Overload{{Params: []Param{Number}, Returns: "double", Bind: bindAverage}},
	}, {
		Name:      "min",
		Doc:       "Returns the least value.",
		Example:   Example{Expr: `min(account_number)`, From: "accounts", Want: `1`},
		Overloads: []Overload{extreme(-1)},
	}, {
		Name:      "max",
		Doc:       "Returns the greatest value.",
		Example:   Example{Expr: `max(salary)`, From: "employees", Want: `20000`},
		Overloads: []Overload{extreme(+1)},
	}}})
	declare(Family{Name: "internal aggregations", Aggregate: true, Internal: true, Functions: []*Function{{
		Name:      "row_number",
		Doc:       "Numbers the rows of a group from 1, as a running aggregation.",
		Overloads: []Overload{{Bind: bindCount}},
	}}})
}

const aggregationsDoc = "These reduce many rows to one value, in `stats`, `eventstats`, `streamstats`, `chart` and `timechart`.\n" +
	"They skip nulls. With no values, the counts give 0 and the others null."

func bindCount(c *Call) (*Impl, error) {
	return Fold[struct{}, int64, int64]{
		Read: func(args *vector.Batch) ([]struct{}, vector.Bitmap) {
			if len(args.Columns()) == 0 {
				return make([]struct{}, args.Len()), vector.Bitmap{}
			}
			return make([]struct{}, args.Len()), args.Vector(0).Valid()
		},
		Add:    func(count *int64, _ struct{}) { *count++ },
		Merge:  func(count, later *int64) { *count += *later },
		Result: func(count *int64) (int64, error) { return *count, nil },
	}.Impl(types.BigInt, c.Env), nil
}

// intSum has 128 bits, so that the order of addition cannot cause an overflow.
type intSum struct {
	low         uint64
	high, count int64
}

func (s *intSum) add(n int64) { s.merge(&intSum{uint64(n), n >> 63, 1}) }

func (s *intSum) merge(other *intSum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + int64(carry)
	s.count += other.count
}

func (s *intSum) total() (int64, error) {
	switch {
	case s.count == 0:
		return 0, ErrNull
	case s.high != int64(s.low)>>63:
		return 0, Errorf("the sum overflows the type bigint").WithHint("cast the values to double")
	}
	return int64(s.low), nil
}

func (s *intSum) mean() (float64, error) {
	total := float64(s.high-int64(s.low)>>63)*0x1p64 + float64(int64(s.low))
	return (&floatSum{total, s.count}).mean()
}

type floatSum struct {
	sum   float64
	count int64
}

func (s *floatSum) add(x float64)         { s.sum, s.count = s.sum+x, s.count+1 }
func (s *floatSum) merge(other *floatSum) { s.sum, s.count = s.sum+other.sum, s.count+other.count }

func (s *floatSum) total() (float64, error) {
	if s.count == 0 {
		return 0, ErrNull
	}
	return s.sum, nil
}

func (s *floatSum) mean() (float64, error) {
	total, err := s.total()
	return total / float64(s.count), err
}

func bindSum(c *Call) (*Impl, error) {
	if c.Args[0].Type.IsInteger() {
		return sumInts(types.BigInt, c.Env, (*intSum).total), nil
	}
	return sumFloats(c.Env, (*floatSum).total), nil
}

func bindAverage(c *Call) (*Impl, error) {
	if c.Args[0].Type.IsInteger() {
		return sumInts(types.Double, c.Env, (*intSum).mean), nil
	}
	return sumFloats(c.Env, (*floatSum).mean), nil
}

func sumInts[Out any](t *types.Type, env *Env, result func(*intSum) (Out, error)) *Impl {
	return Fold[int64, intSum, Out]{Add: (*intSum).add, Merge: (*intSum).merge, Result: result}.Impl(t, env)
}

func sumFloats(env *Env, result func(*floatSum) (float64, error)) *Impl {
	return Fold[float64, floatSum, float64]{Add: (*floatSum).add, Merge: (*floatSum).merge, Result: result}.Impl(types.Double, env)
}

// extreme is max for the sign +1, and min for -1.
func extreme(sign int) Overload {
	return Overload{Params: []Param{Anything}, Returns: "any", Bind: func(c *Call) (*Impl, error) {
		switch t := c.Args[0].Type; {
		case t.IsTemporal():
			return foldExtreme(t, c.Env, sign, time.Time.Compare), nil
		case vector.LayoutOf(t) == vector.Ints:
			return foldExtreme(t, c.Env, sign, cmp.Compare[int64]), nil
		case vector.LayoutOf(t) == vector.Floats:
			return foldExtreme(t, c.Env, sign, cmp.Compare[float64]), nil
		case vector.LayoutOf(t) == vector.Strings:
			return foldExtreme(t, c.Env, sign, cmp.Compare[string]), nil
		case vector.LayoutOf(t) == vector.Bools:
			return foldExtreme(t, c.Env, sign, func(a, b bool) int { return int(oneIf[int64](a) - oneIf[int64](b)) }), nil
		default:
			return nil, Errorf("%s cannot order %s values", c.Name, t)
		}
	}}
}

// optional is a value that may be missing.
type optional[T any] struct {
	value   T
	present bool
}

func (o *optional[T]) get() (T, error) {
	if !o.present {
		return o.value, ErrNull
	}
	return o.value, nil
}

func foldExtreme[T any](t *types.Type, env *Env, sign int, compare func(a, b T) int) *Impl {
	add := func(best *optional[T], value T) {
		if !best.present || compare(value, best.value) == sign {
			*best = optional[T]{value, true}
		}
	}
	return Fold[T, optional[T], T]{
		Add: add,
		Merge: func(best, later *optional[T]) {
			if later.present {
				add(best, later.value)
			}
		},
		Result: (*optional[T]).get,
	}.Impl(t, env)
}
