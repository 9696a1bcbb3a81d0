package group

import (
	"encoding/binary"
	"slices"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/vector"
)

// column numbers the values of one key. A kernel does that while they fit a word: numbers, and
// codes into one dictionary. From the first batch that doesn't, values are numbered by their bytes.
type column struct {
	words      kernel.Numbering
	dictionary *vector.Vector
	numbered   []*vector.Vector // the values in words, in order

	bytes *vector.StringSet
	cache codeCache

	ids, firsts        []int32
	repeats, originals []int32
}

// nullKey is no UTF-8, and as long as no address or number.
const nullKey = "\xff"

func (c *column) len() int {
	if c.bytes != nil {
		return c.bytes.Len()
	}
	return c.words.Len()
}

func (c *column) assign(kernels *kernel.Runner, v *vector.Vector) (ids, firsts []int32) {
	if c.fitsWords(v) {
		c.ids, c.firsts = kernels.Assign(whole(c.ids), whole(c.firsts), &c.words, kernel.KeysOf(v, nil))
		if len(c.firsts) > 0 {
			c.numbered = append(c.numbered, kernels.Take(nil, v, c.firsts))
		}
		return c.ids, c.firsts
	}
	if v.Layout() == vector.Strings && v.Dictionary() == nil {
		return c.assignTexts(kernels, v)
	}
	next := int32(c.bytes.Len())
	c.lookUp(v, func() int32 { return c.bytes.Add(nullKey) }, c.bytes.Add)
	c.firsts = c.firsts[:0]
	for row, id := range c.ids {
		if id == next {
			c.firsts, next = append(c.firsts, int32(row)), next+1
		}
	}
	return c.ids, c.firsts
}

// assignTexts looks up only the rows that a kernel does not know for repeats.
func (c *column) assignTexts(kernels *kernel.Runner, v *vector.Vector) (ids, firsts []int32) {
	c.repeats, c.originals = kernels.Repeats(whole(c.repeats), whole(c.originals), v)
	c.firsts = c.firsts[:0]
	texts, next := v.Texts(), int32(c.bytes.Len())
	for i, row := range c.originals {
		key := nullKey
		if !v.IsNull(int(row)) {
			key = texts.At(int(row))
		}
		if c.originals[i] = c.bytes.Add(key); c.originals[i] == next {
			c.firsts, next = append(c.firsts, row), next+1
		}
	}
	c.ids = kernel.Gather(kernels, whole(c.ids), c.originals, c.repeats)
	return c.ids, c.firsts
}

func (c *column) find(kernels *kernel.Runner, v *vector.Vector) []int32 {
	switch {
	case c.fitsWords(v):
		c.ids = kernels.Find(whole(c.ids), &c.words, kernel.KeysOf(v, nil))
	case c.cache.translates(v, c.bytes):
		c.ids = kernel.Gather(kernels, whole(c.ids), c.cache.found, v.Codes())
		for row := 0; row < v.Len() && !v.Valid().All(); row++ {
			if v.IsNull(row) {
				c.ids[row] = -1
			}
		}
	default:
		c.lookUp(v, func() int32 { return -1 }, c.bytes.Find)
	}
	return c.ids
}

// fitsWords reports whether the kernel can number a vector, and otherwise changes over to bytes.
func (c *column) fitsWords(v *vector.Vector) bool {
	if c.bytes != nil {
		return false
	}
	if c.words.Len() == 0 {
		c.dictionary = v.Dictionary()
	}
	if v.Layout() <= vector.Bools && v.Nanos() == nil || c.dictionary != nil && v.Dictionary() == c.dictionary {
		return true
	}
	c.bytes = &vector.StringSet{}
	for _, values := range c.numbered {
		c.lookUp(values, func() int32 { return c.bytes.Add(nullKey) }, c.bytes.Add)
	}
	c.words, c.numbered = kernel.Numbering{}, nil
	return false
}

func (c *column) lookUp(v *vector.Vector, idOfNull func() int32, idOf func(string) int32) {
	c.ids = c.ids[:0]
	key, valid := keyReader(v), v.Valid()
	if dictionary := v.Dictionary(); dictionary != nil && dictionary.Len() < v.Len() {
		const unknown = -2
		known := slices.Repeat([]int32{unknown}, dictionary.Len())
		for row, code := range v.Codes() {
			if !valid.Has(row) {
				c.ids = append(c.ids, idOfNull())
				continue
			} else if known[code] == unknown {
				known[code] = idOf(key(row))
			}
			c.ids = append(c.ids, known[code])
		}
		return
	}
	for row := range v.Len() {
		if valid.Has(row) {
			c.ids = append(c.ids, idOf(key(row)))
		} else {
			c.ids = append(c.ids, idOfNull())
		}
	}
}

// keyReader gives bytes that are equal just for equal values.
func keyReader(v *vector.Vector) func(row int) string {
	switch v.Layout() {
	case vector.Strings:
		texts := v.Texts()
		return texts.At
	case vector.Ints:
		return func(row int) string {
			key := binary.LittleEndian.AppendUint64(make([]byte, 0, 12), uint64(v.Ints()[row]))
			return string(binary.LittleEndian.AppendUint32(key, uint32(v.Time(row).Nanosecond())))
		}
	default:
		return func(row int) string { return string(vector.AppendJSON(nil, v.Value(row), v.Type)) }
	}
}

// codeCache holds the id of each entry of the dictionary that a join probes with.
type codeCache struct {
	dictionary *vector.Vector
	setSize    int
	rowsSeen   int
	found      []int32
}

// translates fills the cache once as many rows have come as the dictionary has entries.
func (c *codeCache) translates(v *vector.Vector, set *vector.StringSet) bool {
	if v.Dictionary() != c.dictionary || set.Len() != c.setSize {
		*c = codeCache{dictionary: v.Dictionary(), setSize: set.Len()}
	}
	if c.rowsSeen += v.Len(); c.found == nil && c.dictionary != nil && c.rowsSeen >= c.dictionary.Len() {
		entries := c.dictionary.Texts()
		c.found = make([]int32, c.dictionary.Len())
		for code := range c.found {
			c.found[code] = set.Find(entries.At(code))
		}
	}
	return c.found != nil
}
