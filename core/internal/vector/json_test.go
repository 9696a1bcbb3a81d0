package vector

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ppl-playground/core/internal/types"
)

func TestShortDecimalsHaveTheDigitsThatStrconvFinds(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		x := float64(dice.Int64N(2e11)-1e11) / math.Pow10(dice.IntN(15))
		if size := math.Abs(x); size < 1e-3 || size >= 1e7 {
			continue
		}
		want := strconv.FormatFloat(x, 'f', -1, 64)
		if !strings.Contains(want, ".") {
			want += ".0"
		}
		require.Equal(t, want, Format(x, types.Double))
	}
}

func TestEachByteIsEscapedWhereverItStands(t *testing.T) {
	for c := range rune(0x100) {
		for place := range 20 {
			text := strings.Repeat("é", place/2) + strings.Repeat("a", place%2) + string(c) + "0123456789"
			var read string
			require.NoError(t, json.Unmarshal(appendQuoted(nil, text), &read))
			require.Equal(t, text, read)
		}
	}
}
