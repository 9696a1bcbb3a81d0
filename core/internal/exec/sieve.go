package exec

import (
	"cmp"
	"slices"

	"ppl-playground/core/internal/eval"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// sieve drops some of a stream's rows: it is a scan's conditions, or a key filter. None can fail on a
// row, so a stream applies first the one that has kept the fewest so far.
type sieve struct {
	keep eval.Selector
	idle func() bool  // whether it would keep all of the latest batch; may be nil
	key  *plan.Column // of a key filter, which changes no answer and so may be left out

	tested, kept int
}

// keptShare is zero at first, so that each sieve gets its turn at the front.
func (v *sieve) keptShare() float64 { return float64(v.kept) / float64(v.tested+1) }

// isFutile is true of a key filter that has turned out to keep most rows.
func (v *sieve) isFutile() bool {
	const trialRows = 16384
	return v.key != nil && v.tested > trialRows && v.kept > v.tested/4*3
}

func (s *stream) sift(b *vector.Batch) (*vector.Batch, error) {
	if len(s.sieves) > 1 {
		slices.SortStableFunc(s.sieves, func(v, w *sieve) int { return cmp.Compare(v.keptShare(), w.keptShare()) })
	}
	for _, v := range s.sieves {
		if b.Len() == 0 || v.isFutile() || v.idle != nil && v.idle() {
			continue
		}
		rows, err := v.keep(b)
		if err != nil {
			return nil, err
		}
		v.tested, v.kept = v.tested+b.Len(), v.kept+len(rows)
		b = s.keepRows(b, rows)
	}
	return b, nil
}
