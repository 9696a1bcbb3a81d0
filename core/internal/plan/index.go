package plan

// Index numbers distinct nodes or columns in the order in which they come. Its zero value is empty.
//
// It searches a list while that is short, as nearly all are: in WebAssembly, a lookup in a map
// costs as much as comparing dozens of pointers, and filling one costs more.
type Index[K comparable] struct {
	keys      []K
	positions map[K]int // nil while the list is short
}

const longestSearched = 64

// Positions returns the index of columns that are distinct.
func Positions(columns []*Column) Index[*Column] {
	index := Index[*Column]{keys: columns[:len(columns):len(columns)]}
	index.mapIfLong()
	return index
}

// Of returns a key's position, or -1.
func (x *Index[K]) Of(key K) int {
	if x.positions != nil {
		return x.positions[key] - 1
	}
	for i, known := range x.keys {
		if known == key {
			return i
		}
	}
	return -1
}

// Has reports whether the index holds a key.
func (x *Index[K]) Has(key K) bool { return x.Of(key) >= 0 }

// Add gives a key the next position, and reports false if it has one already.
func (x *Index[K]) Add(key K) (isNew bool) {
	if x.Has(key) {
		return false
	}
	if x.keys == nil {
		x.keys = make([]K, 0, longestSearched/4)
	}
	x.keys = append(x.keys, key)
	if x.positions != nil {
		x.positions[key] = len(x.keys)
	} else {
		x.mapIfLong()
	}
	return true
}

func (x *Index[K]) mapIfLong() {
	if len(x.keys) <= longestSearched {
		return
	}
	x.positions = make(map[K]int, len(x.keys))
	for i, key := range x.keys {
		x.positions[key] = i + 1
	}
}
