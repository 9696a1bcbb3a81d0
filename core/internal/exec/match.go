package exec

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/group"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// maxPairs ends a runaway join even if nobody cancels it.
const maxPairs = 1_000_000_000

// matcher finds the right rows that meet some conditions together with a left row. It groups the
// right rows by their keys; without keys they are one group.
type matcher struct {
	*Execution
	leftSide, rightSide side
	rest                eval.Selector // of pairs; nil if equal keys are enough
	// alternatives stand in for keys where a condition is `a = b or c = d`: a pair is tried only if one of them matches it.
	alternatives []*matcher

	right       *vector.Batch
	table       *group.Table // nil without keys
	rightGroups []int32
	buckets     kernel.Buckets
	unique      bool // each right row is a group of its own, with the row's number
	pairs       int  // tried so far
}

// side is what a join computes from the rows of one input.
type side struct {
	filter eval.Selector // nil without conditions
	keys   func(*vector.Batch) (*vector.Batch, error)
}

func (x *Execution) matcher(n *plan.Join, conditions []plan.Expr) *matcher {
	matching := n.Matching(conditions)
	var leftKeys, rightKeys []plan.Expr
	for _, key := range matching.Keys {
		leftKeys, rightKeys = append(leftKeys, key.Left), append(rightKeys, key.Right)
	}
	left, right := x.scope(n.Left), x.scope(n.Right)
	m := &matcher{
		Execution: x,
		leftSide:  side{selector(left, matching.Left), projection(left, leftKeys)},
		rightSide: side{selector(right, matching.Right), projection(right, rightKeys)},
		rest:      selector(x.scopeOf(slices.Concat(n.Left.Columns(), n.Right.Columns())), matching.Rest),
	}
	if len(matching.Keys) > 0 {
		m.table = group.NewTable(len(matching.Keys), x.env.Kernels)
	} else {
		for _, keys := range alternativeKeys(n, matching.Rest) {
			m.alternatives = append(m.alternatives, x.matcher(n, keys))
		}
	}
	return m
}

// alternativeKeys finds a condition of which every disjunct equates the sides, and returns the equalities of each.
func alternativeKeys(n *plan.Join, conditions []plan.Expr) [][]plan.Expr {
	const mostAlternatives = 16
	for _, condition := range conditions {
		disjuncts := plan.Disjuncts(condition)
		if len(disjuncts) < 2 || len(disjuncts) > mostAlternatives || !plan.AreHarmless([]plan.Expr{condition}) {
			continue
		}
		alternatives := make([][]plan.Expr, len(disjuncts))
		for i, disjunct := range disjuncts {
			for _, key := range n.Matching(plan.Conjuncts(disjunct)).Keys {
				alternatives[i] = append(alternatives[i], key.Condition)
			}
		}
		if !slices.ContainsFunc(alternatives, func(keys []plan.Expr) bool { return keys == nil }) {
			return alternatives
		}
	}
	return nil
}

func selector(scope eval.Scope, conditions []plan.Expr) eval.Selector {
	if len(conditions) == 0 {
		return nil
	}
	return scope.Filter(conditions)
}

// groups returns the group that find gives each row, or -1 for one that fails the side's conditions.
func (m *matcher) groups(s side, b *vector.Batch, find func([]*vector.Vector) []int32) (_ []int32, err error) {
	kept, rows := b, []int32(nil)
	if s.filter != nil {
		rows, err = s.filter(b)
		if err != nil {
			return nil, err
		}
		kept = m.keepRows(b, rows)
	}
	var found []int32
	if m.table == nil || kept.Len() == 0 {
		found = make([]int32, kept.Len())
	} else {
		keys, err := s.keys(kept)
		if err != nil {
			return nil, err
		}
		found = slices.Clone(find(m.gather(keys)))
	}
	if kept == b {
		return found, nil
	}
	groups := slices.Repeat([]int32{-1}, b.Len())
	for i, row := range rows {
		groups[row] = found[i]
	}
	return groups, nil
}

func (m *matcher) index(right *vector.Batch) error {
	const bytesPerRow = 40
	m.env.Hold(bytesPerRow * right.Len())
	for _, alternative := range m.alternatives {
		if err := alternative.index(right); err != nil {
			return err
		}
	}
	groups := make([]int32, 0, right.Len())
	for _, rows := range m.inBatches(right) {
		if err := m.env.Check(); err != nil {
			return err
		}
		part, err := m.groups(m.rightSide, rows, func(keys []*vector.Vector) []int32 {
			ids, _ := m.table.Assign(keys)
			return ids
		})
		if err != nil {
			return err
		}
		groups = append(groups, part...)
	}
	count := 1
	if m.table != nil {
		count = m.table.Len()
	}
	m.right, m.rightGroups = right, groups
	m.unique = count == right.Len() && m.env.Kernels.AllPresent(groups)
	if m.unique {
		m.buckets = m.env.Kernels.SingleBuckets(count)
	} else {
		m.buckets = m.env.Kernels.Buckets(groups, count)
	}
	return nil
}

// pairUp returns some left rows beside their partners.
func (m *matcher) pairUp(left *vector.Batch, lefts, rights []int32) *vector.Batch {
	return m.env.Select(left, lefts).Beside(m.env.Select(m.right, rights))
}

// probe starts on the pairs of some left rows.
func (m *matcher) probe(left *vector.Batch) (*probe, error) {
	p := &probe{matcher: m, left: left, stride: m.options.BatchSize}
	if len(m.buckets.Rows) == 0 {
		p.groups = slices.Repeat([]int32{-1}, left.Len())
		_, err := m.groups(m.leftSide, left, func([]*vector.Vector) []int32 { return p.groups })
		return p, err // the same error as with right rows, which a rule may have taken away
	}
	for _, alternative := range m.alternatives {
		way, err := alternative.probe(left)
		if err != nil {
			return nil, err
		}
		p.ways = append(p.ways, way)
	}
	var err error
	p.groups, err = m.groups(m.leftSide, left, func(keys []*vector.Vector) []int32 { return m.table.Find(keys) })
	return p, err
}

// matches gives each left row a number that is negative unless the row has a match.
func (m *matcher) matches(left *vector.Batch) ([]int32, error) {
	p, err := m.probe(left)
	if err != nil {
		return nil, err
	} else if m.rest == nil {
		return p.groups, nil
	}
	partners := m.env.Kernels.Sequence(nil, -1, 0, left.Len())
	for p.firstOnly = true; !p.done(); {
		lefts, _, err := p.next()
		if err != nil {
			return nil, err
		}
		for _, row := range lefts {
			partners[row] = 0
		}
	}
	return partners, nil
}

// probe goes through the pairs of some left rows with the right rows of their groups.
type probe struct {
	*matcher
	left      *vector.Batch
	groups    []int32
	ways      []*probe // of the alternatives
	at        kernel.Cursor
	stride    int  // how many pairs to try at once
	padded    bool // a row without a partner comes out too, beside -1
	firstOnly bool // one match is enough for each left row
}

func (p *probe) done() bool { return int(p.at.Row) == len(p.groups) }

// next returns the matches among the next pairs. It narrows down on a pair that fails, so those
// before it come out first.
func (p *probe) next() (lefts, rights []int32, err error) {
	if err := p.env.Check(); err != nil {
		return nil, nil, err
	}
	start := p.at
	lefts, rights = p.candidates()
	p.pairs += len(lefts)
	if p.pairs > maxPairs {
		return nil, nil, diag.Errorf(diag.TooMuchWork, "the join has more than %d pairs of rows to try", maxPairs).
			WithHint("join on equal fields that few rows share, or filter both sides first")
	}
	if p.rest != nil && len(lefts) > 0 {
		kept, err := p.rest(p.pairUp(p.left, lefts, rights))
		if len(lefts) > 1 && diag.Is(err, diag.Evaluation) {
			p.at, p.stride = start, len(lefts)/2
			return nil, nil, nil
		} else if err != nil {
			return nil, nil, err
		}
		lefts, rights = kernel.Gather(p.env.Kernels, nil, lefts, kept), kernel.Gather(p.env.Kernels, nil, rights, kept)
		p.stride = min(p.stride+1, p.options.BatchSize)
	}
	if p.firstOnly && len(lefts) > 0 && lefts[len(lefts)-1] == p.at.Row {
		p.at = kernel.Cursor{Row: p.at.Row + 1}
	}
	return lefts, rights, nil
}

// partnersByAlternatives returns, in order, the right rows that any alternative pairs a left row with.
func (p *probe) partnersByAlternatives(row int32) (partners []int32) {
	for _, way := range p.ways {
		partners = append(partners, way.buckets.Of(way.groups[row])...)
	}
	slices.Sort(partners)
	return slices.DeleteFunc(slices.Compact(partners), func(partner int32) bool { return p.rightGroups[partner] < 0 })
}

func (p *probe) candidates() (lefts, rights []int32) {
	if p.ways == nil {
		return p.env.Kernels.Pairs(p.buckets, p.groups, &p.at, p.stride, p.padded)
	}
	for ; !p.done(); p.at = (kernel.Cursor{Row: p.at.Row + 1}) {
		if p.groups[p.at.Row] < 0 {
			continue
		}
		for _, partner := range p.partnersByAlternatives(p.at.Row)[p.at.Listed:] {
			if len(rights) == p.stride {
				return lefts, rights
			}
			lefts, rights = append(lefts, p.at.Row), append(rights, partner)
			p.at.Listed++
		}
	}
	return lefts, rights
}
