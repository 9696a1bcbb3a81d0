package kernel

import "unsafe"

// The host is web/src/client/kernel-host.ts.
const hosted = true

//go:wasmimport kernel validate
func hostValidate(code unsafe.Pointer, length int32) bool

//go:wasmimport kernel load
func hostLoad(slot int32, code unsafe.Pointer, length int32)

//go:wasmimport kernel run
func hostRun(slot int32, arguments unsafe.Pointer) int32
