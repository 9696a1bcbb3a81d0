package exec

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// join holds the right rows and streams the left ones past them. Its output views both sides' columns.
type join struct {
	*matcher
	node                  *plan.Join
	leftInput, rightInput operator
	doubts                []*matcher // for the node's Unknown

	transfers []transfer // until the join has started
	leftFirst bool
	rightErr  error // from reading ahead
}

func (x *Execution) join(n *plan.Join) (operator, string) {
	transfers, leftFirst := x.planTransfers(n)
	if leftFirst {
		x.promise(n.Left, demand{readsAll: true}) // its batches are held
	}
	x.promise(n.Right, demand{readsAll: true})
	j := &join{transfers: transfers, leftFirst: leftFirst, matcher: x.matcher(n, slices.Concat(n.Conditions, n.In)), node: n}
	j.leftInput, j.rightInput = x.open(n.Left), x.open(n.Right)
	for _, unknown := range n.Unknown {
		j.doubts = append(j.doubts, x.matcher(n, slices.Concat(n.Conditions, plan.Conjuncts(unknown))))
	}
	method := "HashJoin"
	if j.table == nil && j.alternatives == nil {
		method = "NestedLoopJoin"
	}
	switch n.Kind {
	case plan.SemiJoin, plan.AntiJoin:
		return &rowwise{input: j, apply: j.sift}, method
	case plan.MarkJoin:
		return &rowwise{input: j, apply: j.mark}, method
	case plan.SingleJoin:
		return &rowwise{input: j, apply: j.single}, method
	default:
		return newPairing(j), method
	}
}

// next gives the left rows. It reads the right ones once there is a use for them.
func (j *join) next() (*vector.Batch, error) {
	if j.transfers != nil {
		if err := j.readAhead(); err != nil {
			return nil, err
		}
		j.transfers = nil
	}
	b, err := j.leftInput.next()
	if needsRight := err == nil && (b != nil || j.node.Kind.KeepsRight()); needsRight {
		err = j.rightErr
		if err == nil && j.right == nil {
			err = j.readRight()
		}
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (j *join) readRight() error {
	right, err := j.readAll(j.rightInput, plan.Exprs(j.node.Right.Columns()))
	if err != nil {
		return err
	}
	// The strings of a small table come out many times, and are quicker to group and test as codes.
	const mostEncoded, leastRepeats = 1 << 16, 8
	repeats := j.estimates.Of(j.node.Left).Rows >= float64(leastRepeats*right.Len())
	if repeats && right.Len() <= mostEncoded && len(j.node.Added()) > 0 {
		vectors := j.gather(right)
		for i, v := range vectors {
			vectors[i] = j.env.Kernels.Encode(v)
		}
		right = vector.NewBatch(right.Len(), vectors...)
	}
	for _, m := range append(j.doubts, j.matcher) {
		if err := m.index(right); err != nil {
			return err
		}
	}
	return nil
}

// readAll returns the rows of an operator, which has those columns, as one batch.
func (x *Execution) readAll(input operator, columns []plan.Expr) (*vector.Batch, error) {
	held := buffer{env: x.env}
	if err := held.fill(input); err != nil || held.rows == 0 {
		return nullRows(columns, 0), err
	}
	return x.env.Concat(held.batches), nil
}

func nullRows(columns []plan.Expr, length int) *vector.Batch {
	vectors := make([]*vector.Vector, len(columns))
	for i, column := range columns {
		vectors[i] = vector.Repeat(column.Type(), nil, length)
	}
	return vector.NewBatch(length, vectors...)
}

func (j *join) sift(left *vector.Batch) (*vector.Batch, error) {
	matches, err := j.matches(left)
	if err != nil {
		return nil, err
	}
	if j.node.Kind == plan.AntiJoin {
		return j.keepRows(left, j.env.Kernels.Absent(nil, matches)), nil
	}
	return j.keepRows(left, j.env.Kernels.Present(nil, matches)), nil
}

func (j *join) mark(left *vector.Batch) (*vector.Batch, error) {
	matches, err := j.matches(left)
	if err != nil {
		return nil, err
	}
	matched := make([]bool, left.Len())
	for _, row := range j.env.Kernels.Present(nil, matches) {
		matched[row] = true
	}
	var known vector.Bitmap
	for _, doubt := range j.doubts {
		doubtful, err := doubt.matches(left)
		if err != nil {
			return nil, err
		}
		for _, row := range j.env.Kernels.Present(nil, doubtful) {
			if !matched[row] {
				known.Clear(int(row), left.Len())
			}
		}
	}
	return left.Beside(vector.NewBatch(left.Len(), vector.NewBools(matched, known))), nil
}

func (j *join) single(left *vector.Batch) (*vector.Batch, error) {
	p, err := j.probe(left)
	if err != nil {
		return nil, err
	}
	if j.unique && j.rest == nil {
		return left.Beside(j.env.Select(j.right, p.groups)), nil
	}
	partners := slices.Repeat([]int32{-1}, left.Len())
	for !p.done() {
		lefts, rights, err := p.next()
		if err != nil {
			return nil, err
		}
		for i, row := range lefts {
			if partners[row] >= 0 {
				return nil, diag.Errorf(diag.TooManyRows, "the subquery gives more than one row").
					WithHint("end it with stats or head 1, or test it with in")
			}
			partners[row] = rights[i]
		}
	}
	return left.Beside(j.right.Select(partners)), nil
}

// pairing gives the rows of an inner or outer join, at most a batch of pairs at a time.
type pairing struct {
	*join
	probes  operator // sets current
	current *probe
	given   int32  // the left rows before this one have come out
	paired  []bool // for each right row, if the join keeps those without a match
	ended   bool
}

func newPairing(j *join) *pairing {
	p := &pairing{join: j}
	p.probes = &rowwise{input: j, apply: func(left *vector.Batch) (_ *vector.Batch, err error) {
		p.current, err = j.probe(left)
		p.given = 0
		if err != nil {
			return nil, err
		}
		return left, nil
	}}
	return p
}

func (p *pairing) next() (*vector.Batch, error) {
	if p.ended {
		return nil, nil
	}
	kind := p.node.Kind
	if p.current == nil || p.current.done() {
		left, err := p.probes.next()
		if err != nil {
			return nil, err
		}
		if kind.KeepsRight() && p.paired == nil {
			p.paired = make([]bool, p.right.Len())
		}
		p.ended = left == nil
		if p.ended {
			return p.unpairedRight(), nil
		}
		if p.unique && p.rest == nil && !kind.KeepsRight() {
			return p.lookUp(), nil
		}
		p.current.padded = kind == plan.LeftJoin && p.rest == nil
	}
	lefts, rights, err := p.current.next()
	if err != nil {
		return nil, err
	}
	if kind.KeepsRight() {
		for _, row := range rights {
			p.paired[row] = true
		}
	}
	if kind.KeepsLeft() && !p.current.padded {
		lefts, rights = p.withUnpairedLeft(lefts, rights)
	}
	return p.pairUp(p.current.left, lefts, rights), nil
}

// lookUp answers a whole batch where each left row's group is the number of its one partner.
func (p *pairing) lookUp() *vector.Batch {
	left, partners := p.current.left, p.current.groups
	p.current = nil
	if p.node.Kind.KeepsLeft() || p.env.Kernels.AllPresent(partners) {
		return left.Beside(p.env.Select(p.right, partners))
	}
	rows := p.env.Kernels.Present(nil, partners)
	return p.pairUp(left, rows, kernel.Gather(p.env.Kernels, nil, partners, rows))
}

// withUnpairedLeft puts in their places the left rows that the probe has passed without a match.
func (p *pairing) withUnpairedLeft(lefts, rights []int32) (allLefts, allRights []int32) {
	most := len(lefts) + max(0, int(p.current.at.Row-p.given))
	allLefts, allRights = make([]int32, 0, most), make([]int32, 0, most)
	passTo := func(row int32) {
		for ; p.given < row; p.given++ {
			allLefts, allRights = append(allLefts, p.given), append(allRights, -1)
		}
	}
	for i, row := range lefts {
		passTo(row)
		allLefts, allRights, p.given = append(allLefts, row), append(allRights, rights[i]), row+1
	}
	passTo(p.current.at.Row)
	return allLefts, allRights
}

// unpairedRight returns nil if there are none to give.
func (p *pairing) unpairedRight() *vector.Batch {
	var rows []int32
	for row, paired := range p.paired {
		if !paired {
			rows = append(rows, int32(row))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return nullRows(plan.Exprs(p.node.Left.Columns()), 1).Select(make([]int32, len(rows))).Beside(p.right.Select(rows))
}
