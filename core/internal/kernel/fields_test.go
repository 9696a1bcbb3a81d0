package kernel

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type field struct {
	Start, End int32
	Escapes    uint8
}

// padding keeps the kernels from stopping for the end of the text.
var padding = strings.Repeat("\n", 9*chunk)

func needsHost(t *testing.T) {
	if !hosted {
		t.Skip("its twin is its caller's loop")
	}
}

func TestSplitRows(t *testing.T) {
	needsHost(t)
	check(t, func(t *rapid.T, r *Runner, d dice) {
		width := 2 + d.IntN(4)
		want := fill(1+d.IntN(8), func() []string { return fill(width, func() string { return d.text(`aaab,"`, 40) }) })
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.UseCRLF = d.flip()
		require.NoError(t, w.WriteAll(want))
		commas := strings.Repeat(",", width-1)
		irregular := pick(d, "a", commas+",", commas+"\"a\nb\"", commas+`"a"b`, commas+` "a"`, commas+"\ra")
		text, out := "skip"+file.String()+irregular+padding, make([]field, width*(len(want)+1))

		rows, end := SplitRows(r, out, text, len("skip"), ',', width, true)
		if r == nil {
			require.Zero(t, rows)
			return
		}
		require.Equal(t, []int{len(want), len("skip") + file.Len()}, []int{rows, end})
		for i, f := range out[:rows*width] {
			cell := want[i/width][i%width]
			require.Equal(t, strings.ReplaceAll(cell, `"`, `""`), text[f.Start:f.End])
			require.Equal(t, strings.Contains(cell, `"`), f.Escapes == 1)
		}
		rows, _ = SplitRows(r, out, "a,b\n\"c\",d\n"+padding, 0, ',', 2, false)
		require.Equal(t, 1, rows)
	})
}

func TestAppendFields(t *testing.T) {
	needsHost(t)
	check(t, func(t *rapid.T, r *Runner, d dice) {
		text, stride := d.text("abcdef", 200)+padding, 1+d.IntN(3)
		fields := fill(d.length(), func() field {
			start := d.IntN(len(text))
			return field{int32(start), int32(start + d.IntN(min(len(text)-start, 40))), uint8(d.IntN(100) / 99)}
		})
		offsets, bytes := append(make([]int32, 0, 2+d.IntN(300)), 0, 1), append(make([]byte, 0, 1+d.IntN(3000)), 'x')
		want, wantOffsets, wantEmpty := "x", []int32{0, 1}, 0
		for i := 0; r != nil && i < len(fields) && len(wantOffsets) < cap(offsets); i += stride {
			f := fields[i]
			if f.Escapes != 0 || int(f.End) > len(text)-chunk || len(want)+int(f.End-f.Start) > cap(bytes)-chunk {
				break
			}
			want += text[f.Start:f.End]
			wantOffsets = append(wantOffsets, int32(len(want)))
			if f.Start == f.End {
				wantEmpty++
			}
		}
		offsets, bytes, empty := AppendFields(r, offsets, bytes, text, fields, stride)
		require.Equal(t, []any{wantOffsets, want, wantEmpty}, []any{offsets, string(bytes), empty})
	})
}

func TestParseIntegers(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		want := fill(d.length(), func() int64 { return d.Int64() >> d.IntN(64) * pick[int64](d, 1, -1) })
		text, offsets, bits := "", []int32{0}, uint64(0)
		for _, n := range want {
			if n != 0 || d.flip() {
				text += strconv.FormatInt(n, 10)
			}
			offsets, bits = append(offsets, int32(len(text))), bits|uint64(max(n, -n))
		}
		text += pick(d, "-", "-0", "07", "+1", "1.5", "1 ", "12345678é", "123456789:", "/1", "9223372036854775808", "12345678901234567890")
		offsets = append(offsets, int32(len(text)))

		out := make([]int64, len(want)+1)
		done, magnitudes := r.ParseIntegers(out, offsets, []byte(text+padding))
		require.Equal(t, []any{want, bits}, []any{out[:done], magnitudes})
	})
}

func TestMatchLines(t *testing.T) {
	needsHost(t)
	pattern := NewLinePattern(4).Then(WordValue, 0, " [").Then(CapitalsValue, -1, " ").Then(AnyValue, 1, "] ").Then(DigitsValue, 2, "")
	check(t, func(t *rapid.T, r *Runner, d dice) {
		var text string
		var want []string
		for range 1 + d.IntN(8) {
			word, words, digits := "é"+d.text("a]-", 40), "x"+d.text("a [", 40), pick(d, "", "-")+"1"+d.text("09", 20)
			line := fmt.Sprintf("%s [A%s %s] %s", word, d.text("AZ", 20), words, digits)
			text, want = text+line+pick(d, "\n", "\r\n"), append(want, word, words, digits, line)
		}
		text, want = text+"- [A -] -\n", append(want, "", "", "", "- [A -] -")
		text += pick(d, "", " [A x] 1", "a [a x] 1", "a [A  x] 1", `a [A x\] 1`, `a [A "] 1`, "a [A \x1b] 1", "a [A x] 1-", "a [A x] 1 ", "a [A x]") + strings.Repeat(padding, 5)

		out := make([]field, len(want)+4)
		var got []string
		for _, f := range out[:4*MatchLines(r, out, text, pattern)] {
			got = append(got, text[f.Start:f.End])
		}
		if r != nil {
			require.Equal(t, want, got)
		}
	})
}
