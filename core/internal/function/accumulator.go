package function

import (
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/vector"
)

// Groups assigns the rows of a batch to groups, which are numbered from zero across batches.
type Groups struct {
	IDs   []int32 // nil when all rows are in group 0
	Count int     // how many there are so far
}

// Of returns a row's group.
func (g Groups) Of(row int) int32 {
	if g.IDs == nil {
		return 0
	}
	return g.IDs[row]
}

// Accumulator reduces each group's rows to one value. The columns of args are the call's arguments.
type Accumulator interface {
	Add(args *vector.Batch, groups Groups)
	Result(groupCount int) (*vector.Vector, error)
}

// Folder is an accumulator whose Add is one task for the kernels, which can share a loop with others.
type Folder interface {
	Task(args *vector.Batch, groups Groups) kernel.Task
}

// ForgetsRows reports whether an accumulator keeps nothing of a batch, whose memory can then be used again.
func ForgetsRows(a Accumulator) bool {
	_, forgets := a.(interface{ ForgetsRows() })
	return forgets
}

// Frame says which rows of its group, up to the current one, a running aggregation covers.
type Frame struct {
	Size           int  // at most this many rows; 0 for all
	Global         bool // Size counts the rows of all groups
	ExcludeCurrent bool
}

// Slider computes a running aggregation, with one result for each row.
type Slider interface {
	// Slide takes the next rows. With an error, it returns the results of the rows before the failing one.
	Slide(args *vector.Batch, groups Groups) (*vector.Vector, error)
}
