package vector

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"ppl-playground/core/internal/types"
)

// AppendJSON writes a boxed value of type t. Floats always show a point, so that a reader can tell
// them from integers; those that JSON lacks become strings, as in OpenSearch.
func AppendJSON(dst []byte, value any, t *types.Type) []byte {
	switch value := value.(type) {
	case nil:
		return append(dst, "null"...)
	case bool:
		return strconv.AppendBool(dst, value)
	case int64:
		return strconv.AppendInt(dst, value, 10)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return append(dst, "null"...) // as a cluster writes it
		}
		return appendFloat(dst, value, t)
	case string:
		return appendQuoted(dst, value)
	case time.Time:
		return append(appendTime(append(dst, '"'), value, t), '"')
	case []any:
		if t.Bare && len(value) == 1 {
			return AppendJSON(dst, value[0], t.Elem)
		}
		dst = append(dst, '[')
		for i, element := range value {
			dst = AppendJSON(appendComma(dst, i), element, partType(t, ""))
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for i, member := range value {
			dst = append(appendQuoted(appendComma(dst, i), member.Key), ':')
			dst = AppendJSON(dst, member.Value, partType(t, member.Key))
		}
		return append(dst, '}')
	default:
		return appendQuoted(dst, fmt.Sprint(value))
	}
}

func partType(t *types.Type, key string) *types.Type {
	switch t.Kind {
	case types.ArrayKind:
		return t.Elem
	case types.MapKind:
		return t.Elem.Fields[1].Type
	}
	if i := t.FieldIndex(key); i >= 0 {
		return t.Fields[i].Type
	}
	return types.Any
}

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ',')
	}
	return dst
}

func appendQuoted(dst []byte, text string) []byte {
	const escaped, escapes = "\"\\\n\r\t\b\f", `"\nrtbf`
	dst = append(dst, '"')
	start := 0
	for i := plainWords(text); i < len(text); i++ {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, start = append(dst, text[start:i]...), i+1
		if k := strings.IndexByte(escaped, c); k >= 0 {
			dst = append(dst, '\\', escapes[k])
		} else {
			dst = fmt.Appendf(dst, `\u%04X`, c)
		}
	}
	return append(append(dst, text[start:]...), '"')
}

// plainWords passes, eight at a time, the first bytes of a text that need no escape, and returns their number.
func plainWords(text string) (length int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; length+8 <= len(text); length += 8 {
		word := binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(text[length:]), 8))
		// A byte borrows if it is a control character or, after the xor, a quote or a backslash.
		borrows := (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)
		if borrows&^word&tops != 0 {
			break
		}
	}
	return length
}

// maxJSONDepth keeps ParseJSON's recursion far from the end of WebAssembly's stack.
const maxJSONDepth = 200

// ParseJSON reads one JSON value into boxed values, keeping the order of keys.
// A whole number that fits is an int64, and any other a float64.
func ParseJSON(text string) (any, error) {
	if !json.Valid([]byte(text)) {
		return nil, errors.New("not valid JSON")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decodeJSON(decoder, 0)
}

func decodeJSON(decoder *json.Decoder, depth int) (any, error) {
	if depth > maxJSONDepth {
		return nil, fmt.Errorf("JSON is nested more than %d deep", maxJSONDepth)
	}
	token, err := decoder.Token()
	if number, ok := token.(json.Number); ok {
		if n, err := number.Int64(); err == nil {
			return n, nil
		}
		return number.Float64()
	}
	opening, ok := token.(json.Delim)
	if !ok {
		return token, err
	}
	parts := []any{}
	for decoder.More() {
		part, err := decodeJSON(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if _, err := decoder.Token(); err != nil || opening == '[' {
		return parts, err
	}
	object := make(Object, len(parts)/2)
	for i := range object {
		object[i] = Member{parts[2*i].(string), parts[2*i+1]}
	}
	return object, nil
}

// Plain turns a boxed value of type t into the Go types that JSON has, keeping integers apart.
func Plain(value any, t *types.Type) any {
	switch value := value.(type) {
	case nil, bool, int64, string:
		return value
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		return value
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = Plain(element, partType(t, ""))
		}
		return elements
	case Object:
		members := make(map[string]any, len(value))
		for _, member := range value {
			members[member.Key] = Plain(member.Value, partType(t, member.Key))
		}
		return members
	default:
		return Format(value, t)
	}
}
