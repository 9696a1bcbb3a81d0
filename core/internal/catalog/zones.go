package catalog

import (
	"math"
	"strconv"

	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/vector"
)

// BlockRows is how many rows a Zone describes.
const BlockRows = 4096

// Zone is what is known of a column's values in one block of rows.
type Zone struct {
	// Words bounds the values that are not null, as kernel.Keys reads them. Values without such an
	// order, as plain strings are, get the widest bounds.
	Words    vector.Bounds
	HasNulls bool
}

// ZoneMap has a Zone for each block of a column.
type ZoneMap struct {
	Column *vector.Vector
	Zones  []Zone
}

// ZoneMap describes a field or, given the index of each step, a member within it. It is computed in
// one pass when it is first asked for, and then kept.
func (t *Table) ZoneMap(kernels *kernel.Runner, field int, members ...int) *ZoneMap {
	type key struct {
		column  *vector.Vector
		members string
	}
	k := key{column: t.Columns[field]}
	for _, member := range members {
		k.members += "." + strconv.Itoa(member)
	}
	if known, ok := t.zoneMaps.Load(k); ok {
		return known.(*ZoneMap)
	}
	column := k.column
	for _, member := range members {
		column = column.Field(member)
	}
	zoneMap := &ZoneMap{column, zonesOf(column, kernels)}
	t.zoneMaps.Store(k, zoneMap)
	return zoneMap
}

func zonesOf(column *vector.Vector, kernels *kernel.Runner) []Zone {
	var bounds []vector.Bounds
	if kernel.HasOrderedKeys(column) {
		bounds = kernels.Bounds(kernel.KeysOf(column), BlockRows)
	}
	zones := make([]Zone, (column.Len()+BlockRows-1)/BlockRows)
	for block := range zones {
		length := min(BlockRows, column.Len()-block*BlockRows)
		present := column.Valid().From(block * BlockRows).Count(length)
		zone := Zone{Words: vector.NoBounds(), HasNulls: present < length}
		switch {
		case present == 0:
		case bounds == nil:
			zone.Words = vector.Bounds{Least: math.MinInt64, Most: math.MaxInt64}
		default:
			zone.Words = bounds[block]
			if column.Nanos() != nil {
				zone.Words.Most++ // a word leaves out the nanoseconds
			}
		}
		zones[block] = zone
	}
	return zones
}
