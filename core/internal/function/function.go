// Package function is the registry of operators, functions and aggregations, and the rules by which a
// call finds its overload and converts its arguments. The binder, the editor and the manual all read
// the declarations, which are in packages scalar and aggregate.
package function

import (
	"cmp"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Function is everything that is known about one function.
type Function struct {
	Name      string
	Aliases   []string
	Doc       string
	Example   Example
	Overloads []Overload
	Traits    Traits

	Family *Family // set by Declare
}

// Example is run as a test. Want is the value as JSON, or empty if it varies. An aggregation's
// example runs on the sample table From, and so may a function's.
type Example struct{ Expr, Want, From string }

// ExampleQuery returns a query whose one cell is the example's value.
func (f *Function) ExampleQuery() string {
	source := "source=" + cmp.Or(f.Example.From, "accounts")
	if f.Family.Aggregate {
		return source + " | stats " + f.Example.Expr + " as result"
	}
	if f.Has(FullText) { // which a cluster runs only in a filter
		return source + " | where " + f.Example.Expr + " | stats count() as result"
	}
	return source + " | head 1 | eval result = " + f.Example.Expr + " | fields result"
}

// Family is functions that share a page of the manual.
type Family struct {
	Name      string // of the page
	Doc       string // Markdown that opens the page
	Aggregate bool
	Internal  bool // for the binder alone: users cannot call these
	Functions []*Function
}

// Overload is one list of parameters that a function takes.
type Overload struct {
	Params   []Param
	Optional int    // how many of the last parameters may be left out
	Variadic bool   // the last parameter may repeat
	Options  bool   // name=value arguments may follow
	Returns  string // as the signature shows it
	// Bind runs once for each call in a query, after the arguments have got their parameters' types.
	Bind func(*Call) (*Impl, error)

	// Extension marks an overload that a cluster lacks. Equivalent, if there is one, is what to write
	// there instead, with # for the argument.
	Extension  bool
	Equivalent string
}

// AsExtension returns the overload as one that a cluster lacks. The equivalent may be empty.
func (o Overload) AsExtension(equivalent string) Overload {
	o.Extension, o.Equivalent = true, equivalent
	return o
}

// IsNarrowerOnCluster reports whether a cluster lacks the overload, or takes less for one of its parameters.
func (o *Overload) IsNarrowerOnCluster() bool {
	for i := range o.Params {
		if param := &o.Params[i]; param.ClusterTakes != nil || param.ClusterNeedsConstant {
			return true
		}
	}
	return o.Extension
}

// Impl computes one call. A scalar function sets Run, and an aggregation Accumulate and Slide.
type Impl struct {
	Type *types.Type
	// Run returns in.Len rows. It must treat each row by itself, and be ready to see other rows
	// than the table's, since the evaluator may hand it a dictionary.
	Run func(in Input) (*vector.Vector, error)
	// Infallible promises that Run never fails, which lets the optimizer move the call.
	Infallible bool
	// Kernel, if set, gives the same result as part of an emitted loop, on numbers and booleans.
	Kernel func(args []*kernel.Expr) *kernel.Expr
	// Needs, if set, marks the rows that need the next argument, given those before it. On other
	// rows that argument raises no error, and holds anything.
	Needs func(earlier []*vector.Vector) []bool
	// Ignores, if set, names constant arguments that Bind has taken in already. Run and Kernel may get
	// nil for them, which spares repeating each for every row.
	Ignores func(argument int) bool

	Accumulate func() Accumulator
	Slide      func(Frame) Slider
	// PerRow marks an accumulator whose result has a row for each row added, not for each group.
	// Only a window over all rows can use it.
	PerRow bool
}

// Input is the arguments of a call for some rows. Each position has a vector or a lambda.
type Input struct {
	Len     int
	Args    []*vector.Vector
	Lambdas []Lambda
	Kernels *kernel.Runner // may be nil, which runs the twins
}

// Lambda evaluates a lambda's body on vectors of its parameters. rows tells which row of the Input
// each of theirs belongs to, for a body that also reads fields.
type Lambda func(rows []int32, params ...*vector.Vector) (*vector.Vector, error)
