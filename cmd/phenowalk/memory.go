package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets the garbage allowed before the next collection, anew after each.
// Go lets any heap double. A large one here is matrices, which cost nothing to
// scan, so it may grow by a fifth.
func paceCollector() {
	const slack = 192 << 20 // bytes of garbage that are never worth an early collection
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(20, 100*slack/max(slack, live[0].Value.Uint64()))))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
