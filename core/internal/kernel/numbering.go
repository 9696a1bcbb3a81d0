package kernel

import (
	"slices"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// MaxKeys is how many columns a Numbering takes: a byte has a bit for each.
const MaxKeys = 8

// Numbering gives tuples of keys the ids 0, 1, 2 and so on, in order of first appearance. Its zero
// value is empty. Every call must pass the same number of columns.
//
// While the keys lie close together each tuple has a slot of its own, as in an array with an axis for
// each column. Otherwise they are hashed, with linear probing. The choice is made afresh whenever a
// tuple finds no room.
type Numbering struct {
	words    []int64 // the tuples, one after another; a null is zero
	nulls    []byte  // for each tuple, a bit for each column that is null
	nullable bool    // whether a column has ever come with a validity bitmap

	// A slot holds an id plus one, or zero if it is free. When hashed, their number is a power of two,
	// and the bits that the id does not need hold those of the hash, which spares most comparisons.
	slots  []uint32
	hashed bool
	axes   []axis
	room   int // how many ids the slots can take
}

// tuple is one row of keys.
type tuple struct {
	words []int64
	nulls byte
}

const hashMultiplier uint64 = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio

// Len returns the number of ids given out.
func (n *Numbering) Len() int { return len(n.nulls) }

// Assign returns each row's id, giving out new ones as needed; null is a key like any other.
// It also returns the row at which each new id first appears.
func (r *Runner) Assign(out, outFirsts []int32, n *Numbering, keys ...Keys) (ids, firsts []int32) {
	length, known := keys[0].length, n.Len()
	ids, firsts = sized(out, length), sized(outFirsts, length)
	n.nullable = n.nullable || slices.ContainsFunc(keys, func(k Keys) bool { return !k.valid.All() })
	for done := 0; done < length; {
		if n.Len() == n.capacity(len(keys)) {
			n.grow(len(keys), length-done)
		}
		switch {
		case n.slots == nil:
		case r.emits(length):
			done = r.lookUp(n, keys, true, done, ids, firsts[n.Len()-known:])
		default:
			done = n.assign(keys, done, ids, firsts[n.Len()-known:])
		}
		if done < length && n.Len() < n.capacity(len(keys)) {
			r.makeRoom(n, keys, length-done)
		}
	}
	return ids, firsts[:n.Len()-known]
}

// capacity is how many tuples of so many keys there is memory for.
func (n *Numbering) capacity(width int) int { return min(cap(n.nulls), cap(n.words)/width) }

// grow makes room for more tuples, with so many rows to come. Most keys have few values, so it starts
// small; once they turn out to have many, any row may be new.
func (n *Numbering) grow(width, rows int) {
	const fewTuples = 1024
	more := max(n.Len(), rows)
	if n.Len() == 0 {
		more = min(more, fewTuples)
	}
	n.words, n.nulls = slices.Grow(n.words, more*width), slices.Grow(n.nulls, more)
}

// assign numbers the rows from one on, and returns the first that found no room.
func (n *Numbering) assign(keys []Keys, from int, ids, firsts []int32) int {
	known, t := n.Len(), tuple{words: make([]int64, len(keys))}
	for row := from; row < len(ids); row++ {
		t.read(keys, row)
		slot, tag := n.locate(t)
		if slot < 0 || n.slots[slot] == 0 && n.Len() == min(n.room, n.capacity(len(keys))) {
			return row
		}
		if n.slots[slot] == 0 {
			firsts[n.Len()-known] = int32(row)
			n.words, n.nulls = append(n.words, t.words...), append(n.nulls, t.nulls)
			n.slots[slot] = tag | uint32(n.Len())
		}
		ids[row] = n.idIn(slot)
	}
	return len(ids)
}

// Find returns each row's id, or -1 if it has none or one of its keys is null.
func (r *Runner) Find(out []int32, n *Numbering, keys ...Keys) []int32 {
	ids := sized(out, keys[0].length)
	switch {
	case n.slots == nil:
		return r.Sequence(ids, -1, 0, len(ids))
	case r.emits(len(ids)):
		r.lookUp(n, keys, false, 0, ids, nil)
		return ids
	}
	t := tuple{words: make([]int64, len(keys))}
	for row := range ids {
		t.read(keys, row)
		ids[row] = -1
		if slot, _ := n.locate(t); slot >= 0 && t.nulls == 0 {
			ids[row] = n.idIn(slot)
		}
	}
	return ids
}

// Column returns the words of one column of the tuples, in the order of their ids.
func (n *Numbering) Column(index int) *vector.Vector {
	words := make([]int64, n.Len())
	var valid vector.Bitmap
	for id := range words {
		t := n.tuple(id)
		words[id] = t.words[index]
		if t.isNull(index) {
			valid.Clear(id, len(words))
		}
	}
	return vector.NewInts(types.BigInt, words, valid)
}

func (n *Numbering) tuple(id int) tuple {
	width := len(n.axes)
	return tuple{n.words[id*width : (id+1)*width], n.nulls[id]}
}

// idMask covers the bits of a slot that hold its id.
func (n *Numbering) idMask() uint32 {
	if n.hashed {
		return uint32(len(n.slots) - 1)
	}
	return ^uint32(0)
}

// idIn returns -1 for a free slot.
func (n *Numbering) idIn(slot int) int32 { return int32(n.slots[slot]&n.idMask()) - 1 }

// locate returns where a tuple is or would go, or -1 if it is outside the axes, and the bits of its hash to keep there.
func (n *Numbering) locate(t tuple) (slot int, tag uint32) {
	if !n.hashed {
		return n.position(t), 0
	}
	hash, mask := t.hash(), n.idMask()
	tag = hash &^ mask
	for i := hash & mask; ; i = (i + 1) & mask {
		if n.slots[i] == 0 || n.slots[i]&^mask == tag && t.equals(n.tuple(int(n.idIn(int(i))))) {
			return int(i), tag
		}
	}
}

func (n *Numbering) position(t tuple) (slot int) {
	for i, axis := range n.axes {
		offset := uint64(t.words[i] - axis.Least)
		switch {
		case t.isNull(i):
			offset = axis.span
		case offset >= axis.span:
			return -1
		}
		slot = slot*int(axis.span+1) + int(offset)
	}
	return slot
}

func (t *tuple) read(keys []Keys, row int) {
	t.nulls = 0
	for i := range keys {
		if keys[i].valid.Has(row) {
			t.words[i] = keys[i].Word(row)
		} else {
			t.words[i], t.nulls = 0, t.nulls|1<<i
		}
	}
}

func (t *tuple) isNull(index int) bool { return t.nulls>>index&1 != 0 }

func (t *tuple) equals(other tuple) bool {
	return t.nulls == other.nulls && slices.Equal(t.words, other.words)
}

func (t *tuple) hash() uint32 {
	hash := uint64(t.nulls)
	for _, word := range t.words {
		hash = (hash ^ uint64(word)) * hashMultiplier
		hash ^= hash >> 32
	}
	return uint32(hash * hashMultiplier >> 32)
}
