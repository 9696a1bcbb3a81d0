package function

import (
	"cmp"
	"slices"
)

var (
	families []*Family
	// They are apart since max is both a function and an aggregation.
	scalars, aggregates = map[string]*Function{}, map[string]*Function{}
)

func registryOf(aggregate bool) map[string]*Function {
	if aggregate {
		return aggregates
	}
	return scalars
}

// Declare adds a family's functions. A family that spans files has its Doc in one of them.
func Declare(part Family) {
	i := slices.IndexFunc(families, func(f *Family) bool { return f.Name == part.Name })
	if i < 0 {
		i, families = len(families), append(families, &Family{Name: part.Name, Aggregate: part.Aggregate, Internal: part.Internal})
	}
	family := families[i]
	family.Doc = cmp.Or(family.Doc, part.Doc)
	family.Functions = append(family.Functions, part.Functions...)
	registry := registryOf(family.Aggregate)
	for _, f := range part.Functions {
		f.Family = family
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			if registry[name] != nil {
				panic("function declared twice: " + name)
			}
			registry[name] = f
		}
	}
}

// Families returns the families that users can call.
func Families() []*Family {
	return slices.DeleteFunc(slices.Clone(families), func(f *Family) bool { return f.Internal })
}

// Scalar returns the function or operator of a lower-case name, or nil.
func Scalar(name string) *Function { return scalars[name] }

// Aggregate returns the aggregation of a lower-case name, or nil.
func Aggregate(name string) *Function { return aggregates[name] }

// Names returns the sorted names by which users can call aggregations, or else functions.
func Names(aggregate bool) []string {
	var names []string
	for name, f := range registryOf(aggregate) {
		if !f.Family.Internal && !IsInfix(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
