package eval

import (
	"cmp"
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// call evaluates a call's arguments into vectors, and hands them to its function.
func (s Scope) call(e *plan.Call) Program {
	programs, guarded := make([]Program, len(e.Args)), make([]bool, len(e.Args))
	var lambdas []func(*vector.Batch) function.Lambda
	passed := 0
	for i, arg := range e.Args {
		if isIgnored(e, i) {
			continue
		}
		passed++
		if lambda, ok := arg.(*plan.Lambda); ok {
			lambdas = append(lambdas, make([]func(*vector.Batch) function.Lambda, len(e.Args)-len(lambdas))...)
			lambdas[i] = s.lambda(lambda)
		} else {
			programs[i], guarded[i] = s.compile(arg), i > 0 && e.Impl.Needs != nil && plan.MayFail(arg)
		}
	}
	return s.inSlices(max(1, mostArgumentValues/max(1, passed)), func(b *vector.Batch) (_ *vector.Column, err error) {
		in := function.Input{Len: b.Len(), Args: make([]*vector.Vector, len(programs)), Lambdas: make([]function.Lambda, len(lambdas))}
		in.Kernels = s.env.Kernels
		for i, program := range programs {
			switch {
			case isIgnored(e, i):
			case program == nil:
				in.Lambdas[i] = lambdas[i](b)
			case guarded[i]:
				in.Args[i], err = s.onlyWhere(e.Impl.Needs(in.Args[:i]), program, b)
			default:
				in.Args[i], err = s.vector(program, b)
			}
			if err != nil {
				return nil, err
			}
		}
		if in.Len > 1 && !isFlat(e) && isTooWide(in) {
			return nil, diag.Errorf(diag.Overflow, "the values are too large for %s", e.Name).At(e.Span)
		}
		result, err := e.Impl.Run(in)
		if err == nil {
			err = s.env.Afford(result.Bytes())
		}
		if err != nil {
			return nil, diag.Locate(err, e.Span)
		}
		return &vector.Column{Base: result}, nil
	})
}

func isIgnored(e *plan.Call, argument int) bool {
	return e.Impl.Ignores != nil && e.Impl.Ignores(argument)
}

// mostArgumentValues bounds the memory of a call with thousands of arguments, each a vector.
const mostArgumentValues = 1 << 22

// inSlices runs a program on no more than so many rows at a time.
func (s Scope) inSlices(length int, p Program) Program {
	return func(b *vector.Batch) (*vector.Column, error) {
		if b.Len() <= length {
			return p(b)
		}
		var parts []*vector.Vector
		for start := 0; start < b.Len(); start += length {
			part, err := s.vector(p, b.Slice(start, min(length, b.Len()-start)))
			if err = cmp.Or(err, s.env.Check()); err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
		return &vector.Column{Base: vector.Concat(parts...)}, nil
	}
}

// MayBeTooWide reports whether a batch can be too large for an expression, even if no row makes that fail.
func MayBeTooWide(e plan.Expr) bool {
	return plan.Contains(e, func(part plan.Expr) bool {
		_, isCall := part.(*plan.Call)
		return isCall && !isFlat(part)
	})
}

// isTooWide spots arguments that are small only because they repeat a long string, which the result
// would spell out. Operators answer an evaluation error with smaller batches.
func isTooWide(in function.Input) bool {
	const mostBytes = 128 << 20
	total := 0
	for _, arg := range in.Args {
		if arg != nil && arg.Dictionary() != nil {
			total += arg.DecodedBytes()
		}
	}
	return total > mostBytes
}

// onlyWhere runs a program on the needed rows, and gives null for the others.
func (s Scope) onlyWhere(needed []bool, p Program, b *vector.Batch) (*vector.Vector, error) {
	var rows []int32
	positions := make([]int32, len(needed))
	for row, need := range needed {
		positions[row] = -1
		if need {
			positions[row], rows = int32(len(rows)), append(rows, int32(row))
		}
	}
	if len(rows) == len(needed) {
		return s.vector(p, b)
	}
	some, err := s.vector(p, b.Select(rows))
	if err != nil {
		return nil, err
	}
	return s.env.Kernels.Take(nil, some, positions), nil
}

// lambda compiles a body over the batch's columns, followed by the parameters.
func (s Scope) lambda(e *plan.Lambda) func(*vector.Batch) function.Lambda {
	body := s.over(slices.Concat(s.columns, e.Params)...).compile(e.Body)
	var fields []int // which are copied for each element
	for _, column := range plan.ColumnsIn(e) {
		fields = append(fields, s.Position(column))
	}
	return func(b *vector.Batch) function.Lambda {
		return func(rows []int32, params ...*vector.Vector) (*vector.Vector, error) {
			if err := s.env.Check(); err != nil {
				return nil, err
			}
			selected := b.Select(rows)
			if err := s.env.Afford(2 * selected.Pick(fields).Bytes()); err != nil {
				return nil, err
			}
			return s.vector(body, selected.Beside(vector.NewBatch(len(rows), params[:len(e.Params)]...)))
		}
	}
}
