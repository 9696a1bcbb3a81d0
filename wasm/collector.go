//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the least garbage that may gather between collections. WebAssembly has one thread, so
	// each collection holds up a query.
	headroom = 64 << 20
	// smallestHeap is the least that Go applies its percentage to.
	smallestHeap = 4 << 20
	// softLimit makes collections more frequent well before the 4 GB at which the instance dies.
	softLimit = 2560 << 20
)

func tuneCollector() {
	debug.SetMemoryLimit(softLimit)
	pace(0)
}

// pace lets the heap grow by the headroom or by its own size, whichever is more. Go takes only a
// percentage, so that is worked out anew after each collection, which a discarded object reports.
func pace(live uint64) {
	debug.SetGCPercent(max(100, int(100*headroom/max(live, smallestHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace(liveHeap()) }, struct{}{})
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
