package bulk

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for large pages, which are far cheaper to touch for the first time.
func preferHugePages(start unsafe.Pointer, size int) {
	memory := unsafe.Slice((*byte)(start), size)
	toPage := int(-uintptr(start) % uintptr(os.Getpagesize()))
	_ = unix.Madvise(memory[toPage:], unix.MADV_HUGEPAGE) // only advice
}
