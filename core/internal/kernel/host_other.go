//go:build !js

package kernel

import "unsafe"

// Outside JavaScript nothing can run a module, and the twins do all the work.
const hosted = false

const noHost = "kernel: no host"

func hostValidate(unsafe.Pointer, int32) bool { panic(noHost) }
func hostLoad(int32, unsafe.Pointer, int32)   { panic(noHost) }
func hostRun(int32, unsafe.Pointer) int32     { panic(noHost) }
