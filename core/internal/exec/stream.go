package exec

import (
	"time"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/vector"
)

// stream wraps every operator. It cuts batches to size, skips empty ones, keeps the figures, and
// checks for a cancel.
type stream struct {
	*Execution
	operator operator
	method   string
	span     diag.Span

	sieves []*sieve

	pending      *vector.Batch
	taken        int // rows of pending
	done         bool
	sifted, rows int // before the sieves, and after
	own          time.Duration
}

func (s *stream) next() (*vector.Batch, error) {
	s.descent.Step()
	if s.options.Measure {
		defer s.stopwatch()()
	}
	for {
		if err := s.check(); err != nil || s.done {
			return nil, diag.Locate(err, s.span)
		}
		if s.pending != nil && s.taken < s.pending.Len() {
			s.hasWorked = true
			b := s.pending.Slice(s.taken, min(s.pending.Len()-s.taken, s.stride()))
			s.taken, s.sifted = s.taken+b.Len(), s.sifted+b.Len()
			if s.taken == s.pending.Len() {
				s.pending = nil // or each operator of a long pipeline would keep a batch alive
			}
			b, err := s.sift(b)
			if err != nil {
				return nil, diag.Locate(err, s.span)
			}
			if b.Len() == 0 {
				continue
			}
			s.rows += b.Len()
			return b, nil
		}
		b, err := s.operator.next()
		s.hasWorked = true
		if err != nil {
			return nil, diag.Locate(err, s.span)
		}
		s.pending, s.taken, s.done = b, 0, b == nil
	}
}

// check asks for a cancel only once on the way down to a scan, since that reads the host's clock.
func (x *Execution) check() error {
	if !x.hasWorked {
		return nil
	}
	x.hasWorked = false
	return x.env.Check()
}

// stride is how many rows to sift at once. Where few are kept, more make up for that, or the
// operators above would do all that they do for a batch on a handful of rows.
func (s *stream) stride() int {
	const longer = 4
	if len(s.sieves) > 0 && s.rows*longer*2 < s.sifted {
		return longer * s.options.BatchSize
	}
	return s.options.BatchSize
}

// stopwatch charges the stream for the time until the result is called, less what others are charged.
func (s *stream) stopwatch() func() {
	start, chargedBefore := time.Now(), s.charged
	return func() {
		own := time.Since(start) - (s.charged - chargedBefore)
		s.own, s.charged = s.own+own, s.charged+own
	}
}
