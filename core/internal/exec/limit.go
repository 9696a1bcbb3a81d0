package exec

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/vector"
)

// limit stops pulling as soon as it has its rows.
type limit struct {
	input     operator
	remaining plan.Range
}

func (l *limit) next() (*vector.Batch, error) {
	if l.remaining.Count == 0 {
		return nil, nil
	}
	b, err := l.input.next()
	if b == nil {
		return nil, err
	}
	skipped := min(l.remaining.Offset, b.Len())
	b = b.Slice(skipped, min(l.remaining.Count, b.Len()-skipped))
	l.remaining = plan.Range{Count: l.remaining.Count - b.Len(), Offset: l.remaining.Offset - skipped}
	return b, nil
}
