package exec

import (
	"slices"
	"strconv"

	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// firstBatchSize is small, and later batches grow, so that a head is spared rows that it will not ask for.
const firstBatchSize = 1024

// scan gives views on a table's vectors, and copies nothing. It skips the blocks of rows that its zone
// maps rule out, and tests no condition that they show to hold for a whole batch.
type scan struct {
	*plan.Scan
	kernels  *kernel.Runner
	stride   func() int // the length of a full batch
	starting bool       // with short ones

	tests   []blockTest            // for each condition, once the scan has started
	useless []func(block int) bool // see skipBlocks
	holds   []bool                 // for each condition, whether it is known to hold throughout the latest batch

	read, skipped int
	candidates    int // the rows that the conditions do not rule out
}

func (x *Execution) scan(n *plan.Scan) operator {
	s := &scan{Scan: n, kernels: x.env.Kernels, stride: x.streams[n].stride, starting: !x.demands[n].readsAll, holds: make([]bool, len(n.Conditions))}
	x.scans[n] = s
	if len(n.Conditions) == 0 {
		return s
	}
	selector := x.scope(n).FilterUnless(n.Conditions, s.holds)
	if plan.AreHarmless(n.Conditions) && !slices.ContainsFunc(n.Conditions, eval.MayBeTooWide) {
		x.streams[n].sieves = append(x.streams[n].sieves, &sieve{keep: selector, idle: s.allHold})
		return s
	}
	return &rowwise{input: s, apply: func(b *vector.Batch) (*vector.Batch, error) {
		if s.allHold() {
			return b, nil
		}
		rows, err := selector(b)
		if err != nil {
			return nil, err
		}
		return x.keepRows(b, rows), nil
	}}
}

func (s *scan) allHold() bool { return !slices.Contains(s.holds, false) }

// hasBlocks is false of a table so small that zone maps would spare nothing.
func (s *scan) hasBlocks() bool { return s.Table.Rows > catalog.BlockRows }

func (s *scan) start() {
	s.candidates = s.Table.Rows
	if !s.hasBlocks() {
		return
	}
	for _, condition := range s.Conditions {
		s.tests = append(s.tests, s.blockTest(condition))
	}
	for passed := 0; passed < s.Table.Rows && len(s.tests) > 0; {
		block, length := s.blockAfter(passed)
		if s.rulesOut(block) {
			s.candidates -= length
		}
		passed += length
	}
}

// blockAfter returns the block that the scan is in once it has passed so many rows, and how many of that block's are left.
func (s *scan) blockAfter(passed int) (block, length int) {
	left := s.Table.Rows - passed
	if s.Backward {
		return (left - 1) / catalog.BlockRows, (left-1)%catalog.BlockRows + 1
	}
	return passed / catalog.BlockRows, min(left, catalog.BlockRows-passed%catalog.BlockRows)
}

func (s *scan) rulesOut(block int) bool {
	return slices.ContainsFunc(s.tests, func(test blockTest) bool { return test(block)&mayBeTrue == 0 }) ||
		slices.ContainsFunc(s.useless, func(isUseless func(int) bool) bool { return isUseless(block) })
}

// advance skips to the next run of rows to read, and returns its length. It sets holds.
func (s *scan) advance() (length int) {
	for i := range s.tests {
		s.holds[i] = true
	}
	most := s.stride()
	if s.starting {
		most = min(most, max(firstBatchSize, 3*s.read))
	}
	for length < most && s.read+s.skipped+length < s.Table.Rows {
		block, rows := s.blockAfter(s.read + s.skipped + length)
		switch {
		case !s.rulesOut(block):
			length = min(most, length+rows)
			for i, test := range s.tests {
				s.holds[i] = s.holds[i] && test(block) == mayBeTrue
			}
		case length > 0:
			return length
		default:
			s.skipped += rows
		}
	}
	return length
}

// progress is the share of its rows that the scan has read, of those that it expects to.
func (s *scan) progress() float64 { return float64(s.read) / float64(s.candidates) }

func (s *scan) next() (*vector.Batch, error) {
	if s.read+s.skipped == 0 {
		s.start()
	}
	length := s.advance()
	if length == 0 {
		return nil, nil
	}
	start := s.read + s.skipped
	if s.Backward {
		start = s.Table.Rows - start - length
	}
	s.read += length
	columns := make([]*vector.Column, len(s.Fields))
	for i, field := range s.Fields {
		columns[i] = tableColumn(s.Table, field, start, length)
	}
	b := vector.BatchOf(length, columns...)
	if s.Backward {
		return b.Select(s.kernels.Sequence(nil, length-1, -1, length)), nil
	}
	return b, nil
}

func tableColumn(t *catalog.Table, field, start, length int) *vector.Column {
	switch {
	case field >= 0:
		return &vector.Column{Base: t.Columns[field], Start: start}
	case field == plan.IndexField:
		return &vector.Column{Base: vector.Repeat(types.String, t.Name, length)}
	case t.IDs != nil:
		return &vector.Column{Base: t.IDs, Start: start}
	}
	ids := vector.NewBuilder(types.String)
	for row := range length {
		ids.AppendString(strconv.Itoa(start + row + 1))
	}
	return &vector.Column{Base: ids.Finish()}
}
