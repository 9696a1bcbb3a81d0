package stage

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// strings returns the cells as they are: dictionary-encoded, unless too many of them differ.
func (c *cells) strings(t *types.Type) *vector.Vector {
	var valid vector.Bitmap
	if c.nulls {
		for cell := range c.all() {
			if cell.kind == null {
				valid.Clear(cell.index, c.count)
			}
		}
	}
	if codes, dictionary := c.encode(t); dictionary != nil {
		return vector.NewEncoded(t, codes, dictionary, valid)
	}
	size := len(c.bytes)
	for _, part := range c.full {
		size += len(part.bytes)
	}
	offsets, bytes := make([]int32, 1, c.count+1), make([]byte, 0, size)
	for i := range len(c.full) + 1 {
		part := c.chunkAt(i)
		for _, end := range part.ends {
			offsets = append(offsets, int32(len(bytes))+int32(end>>kindBits))
		}
		bytes = append(bytes, part.bytes...)
	}
	return vector.NewStrings(t, offsets, bytes, valid)
}

// encode returns codes into a sorted dictionary, or nil if a value occurs under four times on average.
func (c *cells) encode(t *types.Type) ([]int32, *vector.Vector) {
	var distinct vector.StringSet
	codes, limit := make([]int32, c.count), max(c.count/4, 16)
	for cell := range c.all() {
		if cell.kind == null {
			continue
		}
		if codes[cell.index] = distinct.Add(cell.text); distinct.Len() > limit {
			return nil, nil
		}
	}
	if distinct.Len() == 0 {
		return nil, nil
	}
	dictionary := distinct.Vector(t)
	texts, order, ranks := dictionary.Texts(), vector.Sequence(0, distinct.Len()), make([]int32, distinct.Len())
	slices.SortFunc(order, func(a, b int32) int { return strings.Compare(texts.At(int(a)), texts.At(int(b))) })
	for rank, code := range order {
		ranks[code] = int32(rank)
	}
	for i, code := range codes {
		codes[i] = ranks[code]
	}
	return codes, dictionary.Take(order)
}

// anything returns the cells as values that each have a type of their own.
func (c *cells) anything() *vector.Vector {
	var encoded cells
	for cell := range c.all() {
		encoded.add(cell.kind, cell.json())
	}
	return encoded.strings(types.Any)
}
