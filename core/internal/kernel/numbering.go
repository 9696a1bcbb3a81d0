package kernel

import (
	"math"

	"ppl-playground/core/internal/vector"
)

// Keys is a batch of keys to number.
type Keys struct {
	rows        Rows
	column      *vector.Vector
	left, right []int32
}

// KeysOf returns the selected rows of a vector as keys, or all rows for a nil selection. The vector
// holds Ints (nanoseconds are ignored), Floats, Bools, or strings encoded with one dictionary throughout.
func KeysOf(v *vector.Vector, selection []int32) Keys {
	if selection == nil {
		return Keys{rows: Rows{Length: v.Len()}, column: v}
	}
	return Keys{rows: Rows{Length: len(selection), Selection: selection}, column: v}
}

// Pairs returns two columns of ids as one column of keys. Only Find takes negative ids.
func Pairs(left, right []int32) Keys {
	return Keys{rows: Rows{Length: len(left)}, left: left, right: right[:len(left)]}
}

func (k *Keys) at(i int) (key int64, valid bool) {
	row := k.rows.row(i)
	switch v := k.column; {
	case v == nil:
		return int64(k.left[i])<<32 | int64(uint32(k.right[i])), true
	case v.IsNull(row):
		return 0, false
	case v.Layout() == vector.Ints:
		return v.Ints()[row], true
	case v.Layout() == vector.Floats:
		if x := v.Floats()[row]; !math.IsNaN(x) {
			return int64(math.Float64bits(x + 0)), true
		}
		return -1, true
	case v.Layout() == vector.Bools:
		return int64(cast[byte](v.Bools())[row]), true
	default:
		return int64(v.Codes()[row]), true
	}
}

// Numbering gives keys the ids 0, 1, 2 and so on, in order of first appearance. Its zero value is empty.
type Numbering struct {
	ids   map[int64]int32
	null  int32
	count int32
}

// Len returns the number of ids given out.
func (n *Numbering) Len() int { return int(n.count) }

// Assign returns each key's id, giving out new ones as needed; null is a key like any other.
// It also returns the position among the keys at which each new id first appears.
func (r *Runner) Assign(out, outFirsts []int32, n *Numbering, keys Keys) (ids, firsts []int32) {
	ids, firsts = sized(out, keys.rows.Length), sized(outFirsts, keys.rows.Length)[:0]
	if n.ids == nil {
		n.ids = map[int64]int32{}
	}
	for i := range ids {
		key, valid := keys.at(i)
		next := n.null
		if valid {
			next = n.ids[key]
		}
		if next == 0 {
			n.count++
			next, firsts = n.count, append(firsts, int32(i))
			if valid {
				n.ids[key] = next
			} else {
				n.null = next
			}
		}
		ids[i] = next - 1
	}
	return ids, firsts
}

// Find returns each key's id, or -1 if it has none or is null.
func (r *Runner) Find(out []int32, n *Numbering, keys Keys) []int32 {
	ids := sized(out, keys.rows.Length)
	for i := range ids {
		ids[i] = -1
		if key, valid := keys.at(i); valid {
			ids[i] = n.ids[key] - 1
		}
	}
	return ids
}
