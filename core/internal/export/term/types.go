package term

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/types"
)

// isPlain reports whether the targets compute with values of a type as we do.
func isPlain(t *types.Type) bool {
	return t.Kind <= types.DateKind || t.Kind == types.TimestampKind
}

// isStorable reports whether the targets can at least pass values of a type on. An address travels as its text.
func isStorable(t *types.Type) bool {
	switch t.Kind {
	case types.ArrayKind:
		return isStorable(t.Elem)
	case types.StructKind, types.GeoPointKind:
		return len(t.Fields) > 0 && !slices.ContainsFunc(t.Fields, func(f types.Field) bool { return !isStorable(f.Type) })
	}
	return isPlain(t) || t.Kind == types.IPKind || t.Kind == types.BinaryKind
}

// typeName differs from String in calling an array an array, however it is mapped.
func typeName(t *types.Type) string { return (&types.Type{Kind: t.Kind}).String() }

// TypeName spells a storable type in SQL.
func (target Target) TypeName(t *types.Type) string {
	switch t.Kind {
	case types.ArrayKind:
		return "ARRAY<" + target.TypeName(t.Elem) + ">"
	case types.StructKind, types.GeoPointKind:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = target.Quote(field.Name) + " " + target.TypeName(field.Type)
		}
		return "STRUCT<" + strings.Join(fields, ", ") + ">"
	case types.NullKind, types.StringKind, types.IPKind, types.BinaryKind:
		return "STRING"
	case types.TimestampKind:
		if target != Spark {
			return "TIMESTAMP(6)" // plain TIMESTAMP counts nanoseconds, and ends in 2262
		}
	}
	return strings.ToUpper(t.String())
}
