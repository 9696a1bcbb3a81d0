package function

import "ppl-playground/core/internal/types"

// Param says which arguments fit a position.
type Param struct {
	Name string // as signatures show it
	// Accept returns the type to which an argument is converted, and at what cost. It is nil for a lambda.
	Accept func(t *types.Type) (as *types.Type, cost int, ok bool)
}

// Of takes whatever converts to t without a cast.
func Of(t *types.Type) Param {
	return Param{t.String(), func(from *types.Type) (*types.Type, int, bool) {
		cost, ok := types.Coercion(from, t)
		return t, cost, ok
	}}
}

// Params takes one argument for each type.
func Params(of ...*types.Type) []Param {
	params := make([]Param, len(of))
	for i, t := range of {
		params[i] = Of(t)
	}
	return params
}

// Like takes the types that pass a test as they are, and whatever else converts to fallback.
func Like(name string, test func(*types.Type) bool, fallback *types.Type) Param {
	return Param{name, func(from *types.Type) (*types.Type, int, bool) {
		if test(from) {
			return from, 0, true
		}
		return Of(fallback).Accept(from)
	}}
}

// Named returns the parameter under another name in signatures.
func (p Param) Named(name string) Param { return Param{name, p.Accept} }

// The common parameters.
var (
	Integer = Like("integer", (*types.Type).IsInteger, types.BigInt)
	Number  = Like("number", (*types.Type).IsNumeric, types.Double)
	Array   = Like("array", func(t *types.Type) bool { return t.Kind == types.ArrayKind }, types.ArrayOf(types.Null))
	// Anything costs more than a widening, so that an overload for the very type wins, and less than parsing.
	Anything = Param{"any", func(from *types.Type) (*types.Type, int, bool) { return from, 8, true }}
	// Closure takes a lambda, which Bind must type with Call.Lambda.
	Closure = Param{Name: "lambda"}
)
