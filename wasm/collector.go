//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// minHeapGrowth is the least that the heap may grow by between collections. WebAssembly has one
	// thread, so each collection holds up a query.
	minHeapGrowth = 64 << 20
	// minPacedHeap is the size that Go's pacer assumes for any smaller heap.
	minPacedHeap = 4 << 20
	// softMemoryLimit makes collections more frequent well before the 4 GB at which the instance dies.
	softMemoryLimit = 2560 << 20
)

// tuneCollector lets the heap grow between collections by a quarter or by minHeapGrowth, whichever is more: a
// collection does not read the tables, so it costs less than touching more fresh memory would. Go takes
// only a percentage of the live heap, so that is set again after each collection.
func tuneCollector() {
	debug.SetMemoryLimit(softMemoryLimit)
	debug.SetGCPercent(growthPercent(0))
	afterEachCollection(func() { debug.SetGCPercent(growthPercent(liveHeapBytes())) })
}

func growthPercent(liveBytes uint64) int {
	return max(25, int(100*minHeapGrowth/max(liveBytes, minPacedHeap)))
}

// afterEachCollection stands in for a hook that Go lacks. It attaches a cleanup to an object that
// nothing refers to, which the next collection frees, and the cleanup then attaches another.
func afterEachCollection(run func()) {
	sentinel := new(*byte) // holds a pointer, since Go packs tiny objects without one and frees them together
	runtime.AddCleanup(sentinel, func(struct{}) {
		run()
		afterEachCollection(run)
	}, struct{}{})
}

func liveHeapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
