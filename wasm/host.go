//go:build js && wasm

package main

import "unsafe"

// The imports that web/src/client/worker/main.ts provides.

// hostReply ends a request with JSON: its result, or else its error.
//
//go:wasmimport host reply
func hostReply(id int32, ok bool, json unsafe.Pointer, length uint32)

// hostPause tells the client that Go is alive, and has the request woken after the messages that are waiting.
//
//go:wasmimport host pause
func hostPause(id int32)

// hostRead copies some of the request's data, and returns the count, endOfData or noDataYet.
// The request is woken when more arrives.
//
//go:wasmimport host read
func hostRead(id int32, into unsafe.Pointer, length uint32) int32

const (
	endOfData = 0
	noDataYet = -1
)

func region(bytes []byte) (address unsafe.Pointer, length uint32) {
	return unsafe.Pointer(unsafe.SliceData(bytes)), uint32(len(bytes))
}
