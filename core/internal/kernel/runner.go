// Package kernel runs the engine's hot loops. In a browser it emits each as a small WebAssembly
// module that works on Go's memory in place; elsewhere, and for small inputs, a plain Go twin
// gives the same answer.
//
// A parameter named out is a buffer to reuse: it may be nil or too short, and the result is cut
// from it when it is long enough. Kernels check no bounds, so rows, groups and codes must be in range.
package kernel

import (
	"fmt"
	"sync"
	"unsafe"

	"ppl-playground/core/internal/kernel/asm"
)

const (
	// minRows keeps small inputs from waiting for a module to compile.
	minRows = 256
	// minRowsWhenBusy holds once so many kernels have run that the query is long, and a wait counts for
	// little. Then the short batches that filters leave go to kernels too.
	minRowsWhenBusy, busyRuns = 24, 16
	// maxModules bounds the modules that the host holds.
	maxModules = 256
)

// Runner runs operations, as kernels if it is enabled. A nil Runner runs the twins.
// One goroutine may use it at a time.
type Runner struct {
	Enabled bool
	Runs    int // how many times a kernel has run

	eager       bool // runs kernels on inputs of any size
	lastProgram program
	lastRanks   ranks
	chunk       [chunkRows]int32 // scratch for a kernel
	scratch     []int32
}

// Scratch returns room for some rows, which the next caller gets too. It is for a list that is copied at
// once, since fresh memory for each operator costs more than most loops do.
func (r *Runner) Scratch(length int) []int32 {
	if r == nil {
		return nil
	}
	r.scratch = sized(r.scratch, length)
	return r.scratch
}

// emits reports whether so many rows go to a kernel.
func (r *Runner) emits(rows int) bool {
	if !hosted || r == nil || !r.Enabled {
		return false
	}
	isWorthIt := rows >= minRows || rows >= minRowsWhenBusy && r.Runs > busyRuns
	return (isWorthIt || r.eager) && hostHasSIMD()
}

// shape is a comparable value that settles a kernel's code, and so serves as its key in the cache.
type shape interface {
	emit(f *asm.Func)
}

// run calls the kernel of a shape, with arguments in the order in which it declares them.
func (r *Runner) run(s shape, arguments ...asm.Argument) int {
	r.Runs++
	return modules.run(s, arguments)
}

// address passes a slice. Being stored in the cache's argument list makes the slice escape to the
// heap, where it stays put; a stack may move.
func address[T any](values []T) asm.Argument {
	return asm.Argument{Address: unsafe.Pointer(unsafe.SliceData(values)), Kind: asm.AddressKind}
}

func number[T int | int32 | int64 | uint64](n T) asm.Argument {
	return asm.Argument{Number: uint64(n), Kind: asm.NumberKind}
}

// cache knows which shape's module is in each of the host's slots. It needs no lock: only WebAssembly
// has a host, and there goroutines change places only where they block.
type cache struct {
	slots      map[shape]int32
	shapes     [maxModules]shape
	signatures [maxModules]asm.Signature
	successors [maxModules]int32
	latest     int32 // the slot that ran last
	next       int32 // slots are refilled in turn
	arguments  []asm.Argument
}

var modules cache

// Loaded returns the shapes of the kernels that the host holds, so that a test can tell which it has reached.
func Loaded() (shapes []any) {
	for s := range modules.slots {
		shapes = append(shapes, s)
	}
	return shapes
}

func (c *cache) run(s shape, arguments []asm.Argument) int {
	slot := c.slotOf(s)
	// A kernel reads its arguments unchecked, so a slip here would corrupt Go's heap.
	if !c.signatures[slot].Accepts(arguments) {
		panic(fmt.Sprintf("kernel: %T declares the arguments %q, but was called with others", s, c.signatures[slot]))
	}
	c.arguments = append(c.arguments[:0], arguments...)
	result := hostRun(slot, unsafe.Pointer(unsafe.SliceData(c.arguments)))
	clear(c.arguments)
	return int(result)
}

// slotOf first tries the slot that came next the last time, since each batch runs the kernels that
// the one before did, and hashing a shape costs more than a short kernel does.
func (c *cache) slotOf(s shape) int32 {
	slot := c.successors[c.latest]
	if c.shapes[slot] != s {
		var isLoaded bool
		if slot, isLoaded = c.slots[s]; !isLoaded {
			slot = c.load(s)
		}
	}
	c.successors[c.latest], c.latest = slot, slot
	return slot
}

func (c *cache) load(s shape) (slot int32) {
	code, signature := asm.Module(s.emit) //nolint:staticcheck // it looks unused only in native builds, whose host panics
	// The host's exceptions would kill the engine, whereas a panic fails one query.
	if !hostAccepts(code) {
		panic("kernel: emitted an invalid module")
	}
	if c.slots == nil {
		c.slots = map[shape]int32{}
	}
	slot, c.next = c.next, (c.next+1)%maxModules
	hostLoad(slot, unsafe.Pointer(&code[0]), int32(len(code)))
	delete(c.slots, c.shapes[slot])
	c.slots[s], c.shapes[slot], c.signatures[slot] = slot, s, signature
	return slot
}

func hostAccepts(code []byte) bool { return hostValidate(unsafe.Pointer(&code[0]), int32(len(code))) }

var hostHasSIMD = sync.OnceValue(func() bool {
	code, _ := asm.Module(func(f *asm.Func) { f.Return(asm.Pair(0, 0).Any()) })
	return hostAccepts(code)
})
