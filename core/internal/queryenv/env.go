// Package queryenv holds what the parts of a running query share: its clock, memory budget, cancel and findings.
package queryenv

import (
	"context"
	"time"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/vector"
)

// MemoryBudget is how many bytes a query may hold beyond the tables that it reads.
const MemoryBudget = 1 << 30

// Env is what the parts of one query share.
type Env struct {
	// Speculation counts the evaluations under way that also compute values which no row needs, as
	// kernels and dictionaries do. Nothing about such a value may be reported.
	Speculation int

	Context context.Context
	Now     time.Time // the query's one clock, in UTC
	Kernels *kernel.Runner

	held     int
	findings []diag.Finding
}

// Hold counts memory that outlives a batch against the budget. The next Check enforces it.
func (e *Env) Hold(bytes int) { e.held += bytes }

// ReleaseAll starts the count anew.
func (e *Env) ReleaseAll() { e.held = 0 }

// Held returns how many bytes count against the budget.
func (e *Env) Held() int { return e.held }

// Check fails once the query is cancelled or over its memory budget. Any loop that may run for
// long calls it now and then: that is also when the browser gets to deliver a cancel.
func (e *Env) Check() error {
	if err := e.Afford(0); err != nil {
		return err
	}
	return e.Context.Err()
}

// Afford fails if the budget has no room for a passing allocation of that size.
func (e *Env) Afford(bytes int) error {
	if bytes < 0 || bytes > MemoryBudget-e.held {
		return diag.Errorf(diag.OutOfMemory, "the query needs more than %d MB of memory", MemoryBudget>>20).
			WithHint("filter rows or drop fields earlier in the pipeline")
	}
	return nil
}

// Gather returns the values of a column whose batch has the given length.
func (e *Env) Gather(c *vector.Column, length int) *vector.Vector {
	return c.VectorBy(length, e.take)
}

func (e *Env) take(v *vector.Vector, rows []int32) *vector.Vector {
	return e.Kernels.Take(nil, v, rows)
}

// Concat is vector.ConcatBatches.
func (e *Env) Concat(batches []*vector.Batch) *vector.Batch {
	return vector.ConcatBatchesBy(batches, e.take, e.Kernels.Rebase)
}

// Borrow is Gather for a caller that is done with the values before it next uses the buffer.
func (e *Env) Borrow(c *vector.Column, length int, buffer *kernel.Buffer) *vector.Vector {
	if source := c.Ungathered(); source != nil {
		return e.Kernels.Take(buffer, source, c.Rows)
	}
	return c.Vector(length)
}

// Select is Batch.Select.
func (e *Env) Select(b *vector.Batch, rows []int32) *vector.Batch {
	return b.SelectBy(rows, e.Kernels.Compose)
}
