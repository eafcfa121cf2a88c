package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/phenowalk/phenowalk/internal/task"
)

// showProgress draws the library's long jobs on out, if it is a terminal.
func showProgress(out *os.File) {
	if term.IsTerminal(int(out.Fd())) {
		task.Watch(&terminalMonitor{out: out})
	}
}

// A terminalMonitor has one line, which goes to the outermost running job.
type terminalMonitor struct {
	out  *os.File
	line sync.Mutex
}

func (*terminalMonitor) Err() error { return nil }

func (m *terminalMonitor) Begin(label string, total int64) task.Bar {
	if !m.line.TryLock() {
		return task.Silent{}
	}
	return terminalBar{m, progressbar.NewOptions64(max(total, 1),
		progressbar.OptionSetWriter(m.out),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(24),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())}
}

type terminalBar struct {
	monitor *terminalMonitor
	bar     *progressbar.ProgressBar
}

// A bar that cannot be drawn is no reason to stop a job, so its errors are dropped.
func (b terminalBar) Add(steps int64) { _ = b.bar.Add64(steps) }

func (b terminalBar) Done() {
	_ = b.bar.Finish()
	b.monitor.line.Unlock()
}
