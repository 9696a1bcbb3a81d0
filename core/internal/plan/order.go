package plan

import "slices"

// Order is a promise about the order of rows: sorted by Keys and, among equals, as Rest says.
type Order struct {
	Keys []SortKey
	Rest Arrival
}

// Arrival is an order that no column states.
type Arrival string

// The arrivals.
const (
	FileOrder       Arrival = "in file order"
	BackwardOrder   Arrival = "in reverse file order"
	FirstAppearance Arrival = "in order of first appearance"
	InputOrder      Arrival = "in input order"
	ReversedInput   Arrival = "in reverse input order"
	OneAfterAnother Arrival = "one input after another"
	Interleaved     Arrival = "each input in its order, mixed in any way"
	LeftThenRight   Arrival = "in the left input's order, then the right's"
	UnmatchedLast   Arrival = "in the left input's order, unmatched right rows last"
	SummaryLast     Arrival = "in input order, the summary last"
)

// SortKey orders rows by a column. Null is less than any value.
type SortKey struct {
	Column     *Column
	Descending bool
}

func (k SortKey) String() string {
	if k.Descending {
		return k.Column.String() + " DESC"
	}
	return k.Column.String()
}

// Ascending returns the keys that sort by the columns in turn.
func Ascending(columns ...*Column) []SortKey {
	keys := make([]SortKey, len(columns))
	for i, column := range columns {
		keys[i].Column = column
	}
	return keys
}

// Flip returns the keys of the opposite order.
func Flip(keys []SortKey) []SortKey {
	flipped := slices.Clone(keys)
	for i := range flipped {
		flipped[i].Descending = !flipped[i].Descending
	}
	return flipped
}

func keyColumns(keys []SortKey) []*Column {
	columns := make([]*Column, len(keys))
	for i, key := range keys {
		columns[i] = key.Column
	}
	return columns
}

// Satisfies reports whether rows in this order are sorted by keys.
func (o Order) Satisfies(keys []SortKey) bool {
	return len(keys) <= len(o.Keys) && slices.Equal(keys, o.Keys[:len(keys)])
}

// Reversed returns the order of the same rows, last to first.
func (o Order) Reversed() Order {
	switch o.Rest {
	case FileOrder:
		return Order{Flip(o.Keys), BackwardOrder}
	case BackwardOrder:
		return Order{Flip(o.Keys), FileOrder}
	default:
		return Order{Flip(o.Keys), ReversedInput}
	}
}

// Through returns the order in terms of the columns that items define.
func (o Order) Through(items Items) Order {
	keys := slices.Clone(o.Keys)
	for i, key := range keys {
		k := slices.IndexFunc(items, func(item Item) bool { return item.Expr == key.Column })
		if k < 0 {
			return Order{keys[:i], InputOrder}
		}
		keys[i].Column = items[k].Column
	}
	return Order{keys, o.Rest}
}

func (o Order) String() string {
	if len(o.Keys) == 0 {
		return string(o.Rest)
	}
	return "by " + list(o.Keys) + ", ties " + string(o.Rest)
}
