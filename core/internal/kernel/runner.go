// Package kernel runs the engine's hot loops. In a browser it emits each as a small WebAssembly
// module that works on Go's memory in place; elsewhere, and for small inputs, a plain Go twin
// gives the same answer.
//
// A parameter named out is a buffer to reuse: it may be nil or too short, and the result is cut
// from it when it is long enough. Kernels check no bounds, so rows, groups and codes must be in range.
package kernel

// Runner runs operations, as kernels if it is enabled. A nil Runner runs the twins.
type Runner struct {
	Enabled bool
	Runs    int // how many times a kernel has run
}

// sized returns length values, never nil, in out's memory if they fit. It does not clear them.
func sized[T any](out []T, length int) []T {
	if out == nil || cap(out) < length {
		return make([]T, length)
	}
	return out[:length]
}
