package vector

import (
	"bytes"
	"math"
	"net/netip"
	"strconv"
	"time"

	"ppl-playground/core/internal/types"
)

// Format returns a boxed value of type t as OpenSearch casts it to a string. Nested values give JSON.
func Format(value any, t *types.Type) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return string(appendFloat(nil, value, t))
	case time.Time:
		return string(appendTime(nil, value, t))
	case netip.Addr:
		return value.String()
	default:
		return string(AppendJSON(nil, value, t))
	}
}

func appendTime(dst []byte, value time.Time, t *types.Type) []byte {
	switch t.Kind {
	case types.DateKind:
		return value.AppendFormat(dst, time.DateOnly)
	case types.TimeKind:
		return value.AppendFormat(dst, "15:04:05.999999999")
	default:
		return value.AppendFormat(dst, "2006-01-02 15:04:05.999999999")
	}
}

// appendFloat writes a number as Java does: 5.0, 0.001, 1.0E7.
func appendFloat(dst []byte, x float64, t *types.Type) []byte {
	switch {
	case math.IsNaN(x):
		return append(dst, "NaN"...)
	case math.IsInf(x, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(x, -1):
		return append(dst, "-Infinity"...)
	}
	if t.Kind != types.FloatKind {
		if written, ok := appendShortDecimal(dst, x); ok {
			return written
		}
	}
	bits, style := 64, byte('f')
	if t.Kind == types.FloatKind {
		bits = 32
	}
	if size := math.Abs(x); size != 0 && (size < 1e-3 || size >= 1e7) {
		style = 'E'
	}
	var scratch [32]byte
	digits, exponent, scientific := bytes.Cut(strconv.AppendFloat(scratch[:0], x, style, -1, bits), []byte("E"))
	dst = append(dst, digits...)
	if bytes.IndexByte(digits, '.') < 0 {
		dst = append(dst, ".0"...)
	}
	if scientific {
		power, _ := strconv.ParseInt(string(exponent), 10, 64)
		dst = strconv.AppendInt(append(dst, 'E'), power, 10)
	}
	return dst
}

// appendShortDecimal writes a number of up to four decimal places, as most in a file are, several times
// as fast as strconv finds its digits. No other decimal of so few digits reads as the same double.
func appendShortDecimal(dst []byte, x float64) (_ []byte, ok bool) {
	const scale = 10_000
	size := math.Abs(x)
	scaled := uint64(size*scale + 0.5)
	if size < 1e-3 || size >= 1e7 || float64(scaled)/scale != size {
		return dst, false
	}
	if x < 0 {
		dst = append(dst, '-')
	}
	dst = strconv.AppendUint(dst, scaled/scale, 10)
	fraction := scaled % scale
	dst = append(dst, '.', byte('0'+fraction/1000), byte('0'+fraction/100%10), byte('0'+fraction/10%10), byte('0'+fraction%10))
	for dst[len(dst)-1] == '0' && dst[len(dst)-2] != '.' {
		dst = dst[:len(dst)-1]
	}
	return dst, true
}
