// Package task runs the library's long jobs: on all cores, with progress, and
// open to interruption. The library itself never prints; a front end that wants
// progress installs a [Monitor].
package task

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Monitor watches every long job in the process. The command line draws bars
// with one; the notebook kernel also interrupts through it. Jobs may nest or
// overlap, so its methods and its bars must be safe for concurrent use.
type Monitor interface {
	// Begin announces a job of total steps.
	Begin(label string, total int64) Bar
	// Err is non-nil while running jobs should stop.
	Err() error
}

// A Bar follows one job.
type Bar interface {
	Add(steps int64)
	Done()
}

// Silent is the bar of a job that is not shown.
type Silent struct{}

// Add does nothing.
func (Silent) Add(int64) {}

// Done does nothing.
func (Silent) Done() {}

var monitor atomic.Pointer[Monitor]

// Watch installs the process's monitor; nil removes it.
func Watch(m Monitor) {
	if m == nil {
		monitor.Store(nil)
		return
	}
	monitor.Store(&m)
}

// Begin announces a job to the monitor. A job with no label is not shown.
func Begin(label string, total int64) Bar {
	if m := monitor.Load(); m != nil && label != "" {
		return (*m).Begin(label, total)
	}
	return Silent{}
}

// Err reports why a job should stop: its context ended or the monitor interrupted it.
func Err(ctx context.Context) error {
	if m := monitor.Load(); m != nil && ctx.Err() == nil {
		return (*m).Err()
	}
	return ctx.Err()
}

// showPanic lets a monitor see the stack of a step's panic, which is gone once that resurfaces.
func showPanic(value any) {
	if m := monitor.Load(); m != nil {
		if witness, ok := (*m).(interface{ Panicking(value any) }); ok {
			witness.Panicking(value)
		}
	}
}

// Each calls do(i) for every i below n, on all cores.
func Each(ctx context.Context, label string, n int, do func(i int) error) error {
	return Workers(ctx, label, n, func() func(int) error { return do })
}

// Workers is [Each] for steps that need scratch space: every core calls
// newWorker once, then feeds steps to the function that it returned. The first
// error stops the job. A panic in a step resurfaces in the caller's goroutine.
func Workers(ctx context.Context, label string, n int, newWorker func() func(i int) error) error {
	bar := Begin(label, int64(n))
	defer bar.Done()
	var (
		next     atomic.Int64
		failure  atomic.Pointer[error]
		panicked atomic.Pointer[any]
		workers  sync.WaitGroup
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				next.Store(int64(n)) // however one worker ends, no step is left to start
				if r := recover(); r != nil && panicked.CompareAndSwap(nil, &r) {
					showPanic(r)
				}
			}()
			do := newWorker()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				err := Err(ctx)
				if err == nil {
					err = do(i)
				}
				if err != nil {
					failure.CompareAndSwap(nil, &err)
					return
				}
				bar.Add(1)
			}
		})
	}
	workers.Wait()
	if r := panicked.Load(); r != nil {
		panic(*r)
	}
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
