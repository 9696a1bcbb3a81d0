package types

import "slices"

// Parsing a string is a last resort, dearer than any widening.
const parseCost = 20

// Coercion reports whether a value converts to another type without a cast, and at what cost.
// A call takes the overload that costs least.
func Coercion(from, to *Type) (cost int, ok bool) {
	switch {
	case from.Equal(to):
		return 0, true
	case from.Kind == NullKind:
		return 1, true
	case from.IsNumeric() && to.IsNumeric():
		return int(to.Kind) - int(from.Kind), from.Kind < to.Kind
	case from.IsTemporal() && to.Kind == TimestampKind:
		return 1, true
	case from.Kind == AnyKind && to.Kind == StringKind:
		return parseCost + 2, true
	case from.Kind != StringKind && from.Kind != AnyKind:
		return 0, false
	case to.Kind == DoubleKind, to.Kind == TimestampKind:
		return parseCost, true
	case to.IsTemporal(), to.IsNumeric(), to.Kind == IPKind, to.Kind == BooleanKind:
		return parseCost + 1, true
	}
	return 0, false
}

// Common returns the narrowest type of the same family that holds values of both a and b.
func Common(a, b *Type) (*Type, bool) {
	switch {
	case a.Equal(b), b.Kind == NullKind:
		return a, true
	case a.Kind == NullKind:
		return b, true
	case a.IsNumeric() && b.IsNumeric():
		if a.Kind > b.Kind {
			return a, true
		}
		return b, true
	case a.IsTemporal() && b.IsTemporal():
		return Timestamp, true
	case a.Kind == AnyKind || b.Kind == AnyKind:
		return Any, true
	case a.Kind == ArrayKind && b.Kind == ArrayKind:
		elem, ok := Common(a.Elem, b.Elem)
		return ArrayOf(elem), ok
	case a.Kind == StructKind && b.Kind == StructKind:
		return mergeStructs(a, b)
	}
	return nil, false
}

func mergeStructs(a, b *Type) (*Type, bool) {
	merged := StructOf(slices.Clone(a.Fields)...)
	for _, field := range b.Fields {
		i := merged.FieldIndex(field.Name)
		if i < 0 {
			merged.Fields = append(merged.Fields, field)
			continue
		}
		common, ok := Common(merged.Fields[i].Type, field.Type)
		if !ok {
			return nil, false
		}
		merged.Fields[i].Type = common
	}
	return merged, true
}

// Comparable returns the type in which a and b are compared. A string is read as the other side's type.
func Comparable(a, b *Type) (*Type, bool) {
	if common, ok := Common(a, b); ok {
		return common, true
	}
	if b.Kind == StringKind {
		a, b = b, a
	}
	if b.IsNumeric() {
		b = Double
	}
	_, ok := Coercion(a, b)
	return b, ok && a.Kind == StringKind
}
