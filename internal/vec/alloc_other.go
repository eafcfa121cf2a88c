//go:build !linux

package vec

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}
