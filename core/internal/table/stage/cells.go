package stage

import (
	"iter"
	"unsafe"
)

// kind is what the file's syntax says about a value. The kinds are bits, so a column keeps their set.
type kind uint8

const (
	null    kind = 0
	untyped kind = 1 << (iota - 1) // as all of CSV is
	quoted                         // a JSON string
	number                         // a JSON number
	boolean                        // JSON's true or false
	raw                            // the source of an array or object
)

// cells is a sequence of values as text. It grows by chunks, so that nothing is copied twice.
type cells struct {
	chunk // the one being filled
	full  []chunk
	count int
	kinds kind
	nulls bool
}

type chunk struct {
	bytes []byte
	ends  []uint32 // where each value ends in bytes, above kindBits bits of its kind
}

const (
	kindBits      = 5
	maxChunkCells = 1 << 14
	maxChunkBytes = 1 << 20 // unless one value is longer
)

func (c *cells) add(k kind, text string) {
	start, end := len(c.bytes), len(c.bytes)+len(text)
	if end > cap(c.bytes) || len(c.ends) == cap(c.ends) {
		c.grow(len(text))
		start, end = 0, len(text)
	}
	c.bytes, c.ends = c.bytes[:end], c.ends[:len(c.ends)+1]
	c.ends[len(c.ends)-1] = uint32(end)<<kindBits | uint32(k)
	c.count++
	c.kinds |= k
	c.nulls = c.nulls || k == null

	// In WebAssembly, copy leaves the module, which costs more than moving a short value by hand.
	to, from := unsafe.Pointer(unsafe.SliceData(c.bytes)), unsafe.Pointer(unsafe.StringData(text))
	switch length := len(text); {
	case length < 8:
		for i := range length {
			*(*byte)(unsafe.Add(to, start+i)) = text[i]
		}
	case length <= 64:
		for i := 0; i < length-8; i += 8 {
			*(*uint64)(unsafe.Add(to, start+i)) = *(*uint64)(unsafe.Add(from, i))
		}
		*(*uint64)(unsafe.Add(to, end-8)) = *(*uint64)(unsafe.Add(from, length-8))
	default:
		copy(c.bytes[start:], text)
	}
}

// grow starts a chunk for values like those of the last, the first of which has the given length.
func (c *cells) grow(length int) {
	average := length
	if len(c.ends) > 0 {
		c.full, average = append(c.full, c.chunk), (len(c.bytes)+length)/(len(c.ends)+1)
	}
	average++
	count := max(1, min(max(c.count/2, 8), maxChunkCells, maxChunkBytes/average))
	c.chunk = chunk{make([]byte, 0, max(length, count*average)), make([]uint32, 0, count)}
}

func (c *cells) chunkAt(index int) chunk {
	if index < len(c.full) {
		return c.full[index]
	}
	return c.chunk
}

// cell is one value, and its position in the sequence.
type cell struct {
	text  string
	index int
	kind  kind
}

// all yields every cell, null or not.
func (c *cells) all() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		index := 0
		for i := range len(c.full) + 1 {
			part, start := c.chunkAt(i), uint32(0)
			bytes := unsafe.String(unsafe.SliceData(part.bytes), len(part.bytes))
			for _, end := range part.ends {
				if !yield(cell{bytes[start : end>>kindBits], index, kind(end & (1<<kindBits - 1))}) {
					return
				}
				index, start = index+1, end>>kindBits
			}
		}
	}
}

// owners says, for each of a field's values, which of the parent's objects has it. They never decrease.
type owners struct {
	count int
	last  int32
	dense int       // the first so many values each belong to the object of their own number
	rest  [][]int32 // the other values' owners, in pages
}

const pageSize = 1 << 12

func (o *owners) add(owner int32) {
	if int(owner) == o.count && o.dense == o.count {
		o.dense++
	} else {
		o.addScattered(owner)
	}
	o.count, o.last = o.count+1, owner
}

func (o *owners) addScattered(owner int32) {
	page := (o.count - o.dense) / pageSize
	if page == len(o.rest) {
		o.rest = append(o.rest, make([]int32, 0, min(page*pageSize, pageSize)))
	}
	o.rest[page] = append(o.rest[page], owner)
}

func (o *owners) at(index int) int32 {
	if index < o.dense {
		return int32(index)
	}
	index -= o.dense
	return o.rest[index/pageSize][index%pageSize]
}

// endsWith reports whether the latest value belongs to owner.
func (o *owners) endsWith(owner int32) bool { return o.count > 0 && o.last == owner }
