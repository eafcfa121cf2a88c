package bulk

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for large pages, which are far cheaper to touch for the first time.
// The system gives only whole ones, so the advice covers every step of the heap that the memory lies in.
func preferHugePages(memory unsafe.Pointer, size int) {
	const step = 4 << 20 // by which Go's heap grows
	start, end := uintptr(memory)&^(step-1), (uintptr(memory)+uintptr(size)+step-1)&^(step-1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE) // only advice
}
