package exec

import (
	"slices"

	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// outcomes is the values that a condition may have for the rows of a block.
type outcomes uint8

const (
	mayBeTrue outcomes = 1 << iota
	mayBeFalse
	mayBeNull
	anyOutcome = mayBeTrue | mayBeFalse | mayBeNull
)

func outcomesOf(isTrue, isFalse, isNull bool) (o outcomes) {
	if isTrue {
		o |= mayBeTrue
	}
	if isFalse {
		o |= mayBeFalse
	}
	if isNull {
		o |= mayBeNull
	}
	return o
}

func (o outcomes) not() outcomes {
	return outcomesOf(o&mayBeFalse != 0, o&mayBeTrue != 0, o&mayBeNull != 0)
}

func (o outcomes) and(other outcomes) outcomes {
	return o&other&mayBeTrue | (o|other)&(mayBeFalse|mayBeNull)
}

// blockTest judges a condition from the zone maps, without reading a row.
type blockTest func(block int) outcomes

func cannotTell(int) outcomes { return anyOutcome }

func (s *scan) blockTest(condition plan.Expr) blockTest {
	if value, wantsNull := plan.AsNullTest(condition); value != nil {
		return s.nullTest(value, wantsNull)
	}
	if test := plan.AsRangeTest(condition); test != nil {
		return s.rangeTest(test)
	}
	call, ok := condition.(*plan.Call)
	if !ok {
		return cannotTell
	}
	switch call.Name {
	case "not":
		operand := s.blockTest(call.Args[0])
		return func(block int) outcomes { return operand(block).not() }
	case "and":
		left, right := s.blockTest(call.Args[0]), s.blockTest(call.Args[1])
		return func(block int) outcomes { return left(block).and(right(block)) }
	case "or":
		left, right := s.blockTest(call.Args[0]), s.blockTest(call.Args[1])
		return func(block int) outcomes { return left(block).not().and(right(block).not()).not() }
	case "in":
		return s.listTest(call.Args[0], call.Args[1:])
	default:
		return cannotTell
	}
}

func (s *scan) nullTest(value plan.Expr, wantsNull bool) blockTest {
	zoneMap := s.zoneMap(value)
	if zoneMap == nil {
		return cannotTell
	}
	return func(block int) outcomes {
		zone := zoneMap.Zones[block]
		isNull := outcomesOf(zone.HasNulls, !zone.Words.IsEmpty(), false)
		if wantsNull {
			return isNull
		}
		return isNull.not()
	}
}

func (s *scan) rangeTest(test *plan.RangeTest) blockTest {
	zoneMap := s.zoneMap(test.Value)
	if zoneMap == nil {
		return cannotTell
	}
	words, ok := eval.WordsWithin(test, zoneMap.Column)
	if !ok {
		return cannotTell
	}
	return func(block int) outcomes {
		zone := zoneMap.Zones[block]
		within := outcomesOf(words.Overlaps(zone.Words), !words.Contains(zone.Words), zone.HasNulls)
		if test.Negated {
			return within.not()
		}
		return within
	}
}

// listTest rules out the blocks that hold none of a list's constants between their bounds.
func (s *scan) listTest(value plan.Expr, list []plan.Expr) blockTest {
	zoneMap := s.zoneMap(value)
	if zoneMap == nil {
		return cannotTell
	}
	var listed []int64
	for _, item := range list {
		equality := plan.AsRangeTest(&plan.Call{Name: "=", Args: []plan.Expr{value, item}})
		if equality == nil {
			return cannotTell
		}
		words, ok := eval.WordsWithin(equality, zoneMap.Column)
		if !ok {
			return cannotTell
		}
		if !words.IsEmpty() {
			listed = append(listed, words.Least)
		}
	}
	slices.Sort(listed)
	return func(block int) outcomes {
		zone := zoneMap.Zones[block]
		next, _ := slices.BinarySearch(listed, zone.Words.Least)
		return outcomesOf(next < len(listed) && listed[next] <= zone.Words.Most, true, zone.HasNulls)
	}
}

// zoneMap returns nil unless an expression is one of the table's fields, or a member of one.
func (s *scan) zoneMap(e plan.Expr, members ...int) *catalog.ZoneMap {
	switch e := e.(type) {
	case *plan.Column:
		if i := slices.Index(s.Output, e); i >= 0 && s.Fields[i] >= 0 {
			return s.Table.ZoneMap(s.kernels, s.Fields[i], members...)
		}
	case *plan.Member:
		if vector.LayoutOf(e.Of.Type()) == vector.Structs {
			return s.zoneMap(e.Of, append([]int{e.Index}, members...)...)
		}
	case *plan.Call:
		if e.Function == nil && function.IsFreeCast(e.Args[0].Type(), e.Type()) {
			return s.zoneMap(e.Args[0], members...)
		}
	}
	return nil
}

// skipBlocks lets a consumer spare the scan below an open node, if there is one, the blocks in which
// it has no use for any value of a column. The scan asks just before it would read a block, so the
// answer may change as the query runs. Nothing between may fail, or an error would depend on the batch size.
func (x *Execution) skipBlocks(node plan.Node, column plan.Expr, isUseless func(values *vector.Vector, zone catalog.Zone) bool) {
	if x.shared[node] {
		return
	}
	switch n := node.(type) {
	case *plan.Filter:
		if plan.AreHarmless(n.Conditions) {
			x.skipBlocks(n.Input, column, isUseless)
		}
	case *plan.Project:
		if plan.AreHarmless(n.Items.Exprs()) {
			x.skipBlocks(n.Input, plan.Substitute(column, n.Items.Definitions()), isUseless)
		}
	case *plan.Scan:
		s := x.scans[n]
		if !s.hasBlocks() || !plan.AreHarmless(n.Conditions) {
			return
		}
		if zoneMap := s.zoneMap(column); zoneMap != nil {
			s.useless = append(s.useless, func(block int) bool { return isUseless(zoneMap.Column, zoneMap.Zones[block]) })
		}
	}
}

// skipToExtremes lets an aggregation that is only minimums and maximums of a whole table read just a block for each.
func (x *Execution) skipToExtremes(n *plan.Aggregate) {
	s := x.scans[n.Input]
	if s == nil || len(n.Keys) > 0 || len(s.Conditions) > 0 || x.shared[n.Input] || !s.hasBlocks() {
		return
	}
	var needed []int
	for _, measure := range n.Measures {
		call := measure.Expr.(*plan.Call)
		if call.Name != "min" && call.Name != "max" {
			return
		}
		zoneMap := s.zoneMap(call.Args[0])
		// Among floats a NaN wins either way, which bounds do not show.
		if zoneMap == nil || zoneMap.Column.Layout() == vector.Floats || !kernel.HasKeys(zoneMap.Column) || !kernel.HasOrderedKeys(zoneMap.Column) {
			return
		}
		best := 0
		for block, zone := range zoneMap.Zones {
			held := zoneMap.Zones[best].Words
			if held.IsEmpty() || call.Name == "min" && zone.Words.Least < held.Least || call.Name == "max" && zone.Words.Most > held.Most {
				best = block
			}
		}
		needed = append(needed, best)
	}
	s.useless = append(s.useless, func(block int) bool { return !slices.Contains(needed, block) })
}
