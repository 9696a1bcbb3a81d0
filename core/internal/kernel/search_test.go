package kernel

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
)

func TestContains(t *testing.T) {
	lowerASCII := strings.NewReplacer("A", "a", "Z", "z").Replace
	check(t, func(t *rapid.T, r *Runner, d dice) {
		// The pairs after the letters also differ in just the bit of case.
		alphabet, longest, foldCase := pick(d, "aA", "aAzZ", "aA@`[{\xc3\xe3"), pick(d, 2, 12, 80), d.flip()
		v := column(d, types.String, d.length(), func() string { return d.text(alphabet, longest) })
		needle, texts := d.text(alphabet, pick(d, 2, 5, 20)), v.Texts()
		want := []int32{}
		for row := range v.Len() {
			found := strings.Contains(texts.At(row), needle) || foldCase && strings.Contains(lowerASCII(texts.At(row)), lowerASCII(needle))
			if found && !v.IsNull(row) {
				want = append(want, int32(row))
			}
		}
		if needle != "" {
			defer requireKernel(t, r)()
		}
		require.Equal(t, want, r.Contains(nil, v, needle, foldCase))
		starts := make([]int32, v.Len())
		require.Equal(t, want, r.Locate(nil, starts, v, needle, foldCase))
		for _, row := range want {
			require.EqualValues(t, index(texts.At(int(row)), needle, foldCase), starts[row])
		}
	})
}
