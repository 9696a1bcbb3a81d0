package vector

import (
	"net/netip"
	"time"

	"ppl-playground/core/internal/types"
)

// Object is a struct or map value. Its members keep their order.
type Object []Member

// Member is one entry of an Object.
type Member struct {
	Key   string
	Value any
}

// Get returns the value under a key, or nil.
func (o Object) Get(key string) any {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Value boxes one row as nil, bool, int64, float64, string, time.Time, netip.Addr, []any or Object.
// A struct leaves out its null fields, as the document did. Boxing suits literals and rare nested
// work; loops over rows use Values.
func (v *Vector) Value(row int) any {
	if v.IsNull(row) {
		return nil
	}
	switch v.Layout() {
	case Ints:
		if v.Type.IsTemporal() {
			return v.Time(row)
		}
		return v.Ints()[row]
	case Floats:
		return v.Floats()[row]
	case Bools:
		return v.Bools()[row]
	case Strings:
		texts := v.Texts()
		return textValue(texts.At(row), v.Type)
	case Lists:
		return v.listValue(row)
	default:
		object := Object{}
		for i, field := range v.children {
			if value := field.Value(v.start + row); value != nil || v.Type.Row {
				object = append(object, Member{v.Type.Fields[i].Name, value})
			}
		}
		return object
	}
}

func textValue(text string, t *types.Type) any {
	switch t.Kind {
	case types.IPKind:
		return netip.AddrFrom16([16]byte([]byte(text))).Unmap()
	case types.AnyKind:
		value, _ := ParseJSON(text) // the builder wrote it
		return value
	default:
		return text
	}
}

func (v *Vector) listValue(row int) any {
	offsets := v.Offsets()
	elements := v.Elements().Slice(int(offsets[row]), int(offsets[row+1]-offsets[row]))
	if v.Type.Kind == types.ArrayKind {
		return Values[any](elements)
	}
	keys, values := elements.Field(0).Texts(), elements.Field(1)
	object := make(Object, elements.length)
	for i := range object {
		object[i] = Member{keys.At(i), values.Value(i)}
	}
	return object
}

// IPKey returns an address as ip vectors hold it: 16 bytes that sort as addresses do.
func IPKey(address netip.Addr) string {
	key := address.As16()
	return string(key[:])
}

// Values returns all rows as a Go type: the one that Value would box, or any, or the layout's own
// (int64 for a temporal type, string for an ip). Numbers and booleans are not copied.
func Values[T any](v *Vector) []T {
	var values []T
	switch typed := any(&values).(type) {
	case *[]int64:
		*typed = v.Ints()
	case *[]float64:
		*typed = v.Floats()
	case *[]bool:
		*typed = v.Bools()
	case *[]string:
		texts := v.Texts()
		strings := make([]string, v.length)
		for row := range strings {
			strings[row] = texts.At(row)
		}
		*typed = strings
	case *[]time.Time:
		*typed = each(v, v.Time)
	default:
		values = each(v, func(row int) T {
			value, _ := v.Value(row).(T)
			return value
		})
	}
	return values
}

func each[T any](v *Vector, read func(row int) T) []T {
	values := make([]T, v.length)
	for row := range values {
		values[row] = read(row)
	}
	return values
}
