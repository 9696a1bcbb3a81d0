package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type code = []instruction

func jumpTo(part, loop byte) code { return code{{i32Const, part}, {opLocalSet, 0}, {opBr, loop}} }

func restructured(t *testing.T, written code) code {
	decoded, err := decode(reader(slices.Concat(written...)))
	require.NoError(t, err)
	require.Equal(t, written, decoded)
	return shorten(cutIntoParts(decoded).withLoops())
}

func TestJumpsBecomeBlocksAndLoops(t *testing.T) {
	block, loop, condition := instruction{opBlock, noResult}, instruction{opLoop, noResult}, instruction{opLocalGet, 1}
	dispatch := code{block, loop, block, block, block, {opLocalGet, 0}, {opBrTable, 2, 0, 1, 2}, {end}}
	exit := code{{end}, {opUnreachable}, {end}, {i32Const, 1}, {end}}
	skipIf := func(part, loop byte) code {
		return slices.Concat(code{condition, {opIf, noResult}}, jumpTo(part, loop+1), code{{end}})
	}

	t.Run("a loop without calls needs no table", func(t *testing.T) {
		written := slices.Concat(dispatch, code{{end}}, skipIf(1, 1), code{{end}}, code{{opReturn}}, exit)
		want := code{loop, condition, {opBrIf, 0}, {end}, {opReturn}, {opUnreachable}, {end}}
		require.Equal(t, want, restructured(t, written))
	})

	t.Run("a jump forward leaves a block", func(t *testing.T) {
		written := slices.Concat(dispatch, skipIf(2, 2), code{{end}, {opReturn}, {end}, {opReturn}}, exit)
		want := code{block, condition, {opBrIf, 0}, {opReturn}, {end}, {opReturn}, {opUnreachable}, {end}}
		require.Equal(t, want, restructured(t, written))
	})

	t.Run("a call in a loop is resumed through two tables", func(t *testing.T) {
		call, atStart := instruction{opCall, 7}, code{{i32Const, 0}, {opLocalSet, 0}}
		unlessZero := code{{opLocalGet, 0, i32IsZero}, {opBrIf, 0}, {opLocalGet, 0}}
		written := slices.Concat(dispatch, code{{end}, call, {opBrIf, 2}, {end}}, jumpTo(1, 0), exit)
		want := slices.Concat(
			code{block, block}, unlessZero, code{{opBrTable, 2, 0, 1, 1}, {end}}, atStart, code{{end}},
			code{loop, block, block}, unlessZero, code{{i32Const, 1}, {i32Subtract}, {opBrTable, 1, 0, 1}, {end}},
			code{call, unwindIf, {end}}, atStart, code{{opBr, 0}, {end}, {opUnreachable}, {end}})
		require.Equal(t, want, restructured(t, written))
	})

	_, err := decode(reader{0xfd, 0})
	require.ErrorContains(t, err, "does not know the layout of the instruction 0xfd")
}

func TestOnlySmallConstantsAreFoldedIntoAccesses(t *testing.T) {
	const load, store = 0x29, 0x37
	stackPointer, value := instruction{opLocalGet, 1}, instruction{opLocalGet, 2}
	address := func(constant ...byte) code {
		return code{stackPointer, {i64Extend}, append(instruction{i64Const}, constant...), {i64Add}, {i32Wrap}}
	}
	require.Equal(t, code{stackPointer, {load, 0, 24}}, shorten(append(address(16), instruction{load, 3, 8})))
	require.Equal(t, code{stackPointer, value, {store, 0, 16}}, shorten(append(address(16), value, instruction{store, 3, 0})))

	minusEight, fourThousandAnd96 := []byte{0x78}, []byte{0x80, 0x20}
	for _, constant := range [][]byte{minusEight, fourThousandAnd96} {
		written := append(address(constant...), instruction{load, 0, 0})
		require.Equal(t, written, shorten(slices.Clone(written)))
	}
}
