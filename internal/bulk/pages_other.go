//go:build !linux

package bulk

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}
