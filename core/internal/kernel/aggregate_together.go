package kernel

import (
	"slices"

	"ppl-playground/core/internal/kernel/asm"
	"ppl-playground/core/internal/vector"
)

// Task is one call's arguments for Aggregate.
type Task struct {
	Fold   Fold
	States *States
	Values *vector.Vector
	Rows   Rows
}

// mostFoldsTogether keeps a kernel's addresses in registers, more or less.
const mostFoldsTogether = 4

// AggregateAll does tasks whose rows have the same groups. Where those are few, each row must wait for
// the state that a row just before it has stored, so several folds share one loop, and wait together.
func (r *Runner) AggregateAll(tasks []Task) {
	for some := range slices.Chunk(tasks, mostFoldsTogether) {
		rows := some[0].Rows
		if len(some) == 1 || rows.Groups == nil || !r.emits(rows.Length) || comeInRuns(rows.Groups) {
			for _, task := range some {
				r.Aggregate(task.Fold, task.States, task.Values, task.Rows)
			}
			continue
		}
		kernel, arguments := foldTogetherKernel{count: len(some)}, []asm.Argument{address(rows.Groups), number(rows.Length)}
		for i, task := range some {
			f := newFolding(task.Fold, task.States, task.Values, task.Rows)
			kernel.folds[i], kernel.selected[i] = f.shape(), f.Selection != nil
			arguments = append(arguments, f.states.arguments(address(f.values), bitmap(f.valid), address(f.Selection))...)
		}
		r.run(kernel, arguments...)
	}
}

type foldTogetherKernel struct {
	count    int
	folds    [mostFoldsTogether]foldShape
	selected [mostFoldsTogether]bool
}

func (k foldTogetherKernel) emit(f *asm.Func) {
	groups, length := f.Array(asm.I32), f.Arg(asm.I32)
	steps := make([]func(i, group asm.Value), k.count)
	for j, fold := range k.folds[:k.count] {
		stateOf, values, valid, rows := fold.statesArg(f), f.Array(asm.I64), validityArg(f, fold.nullable), selectionArg(f, k.selected[j])
		steps[j] = func(i, group asm.Value) { fold.addRow(f, stateOf(group), values, valid, f.Let(rows.row(i))) }
	}
	f.For(0, length, 1, func(i asm.Value) {
		group := f.Let(groups.At(i))
		for _, step := range steps {
			step(i, group)
		}
	})
}
