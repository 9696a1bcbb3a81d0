package kernel

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func TestFollow(t *testing.T) {
	check(t, func(t *rapid.T, r *Runner, d dice) {
		v := column(d, types.String, d.length(), func() string { return d.text("aab\xc3", 6) })
		texts, rows, hints := v.Texts(), vector.Sequence(0, v.Len()), make([]int32, v.Len())
		for row := range hints {
			hints[row] = int32(d.IntN(1 + len(texts.At(row))))
		}
		steps := append(fill(d.IntN(4), func() Step {
			if d.flip() {
				return Step{Kind: pick(d, PassText, PassText, ExpectTheEnd), Texts: fill(1+d.IntN(3), func() string { return d.text("ab", 2) })}
			}
			return Step{Kind: pick(d, PassBytes, PassBytes, BackUp), Bytes: &[256]bool{'a': true, 'b': d.flip()}, Min: d.IntN(2), Max: pick(d, 1, 2, 1<<30)}
		}), Step{Kind: MarkOffset}, Step{Kind: MarkOffset, Slot: 1})
		want, got := make([]int32, 2*len(rows)), make([]int32, 2*len(rows))
		new(Runner).Follow(want, 2, steps, &texts, rows, hints)
		defer requireKernel(t, r)()
		r.Follow(got, 2, steps, &texts, rows, hints)
		require.Equal(t, want, got)
	})
}
