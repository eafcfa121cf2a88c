// Package bulk allocates for millions of values, where first touching the memory
// and copying it as it grows cost more than the work done on it.
package bulk

import (
	"slices"
	"unsafe"
)

// Make returns n zeros, in huge pages if they are many and the system has those.
func Make[T any](n int) []T {
	values := make([]T, n)
	if size := n * int(unsafe.Sizeof(values[0])); size >= 256<<10 {
		preferHugePages(unsafe.Pointer(&values[0]), size)
	}
	return values
}

// A List grows without moving what it holds. The zero value is empty.
type List[T any] struct {
	chunks [][]T
	n      int
}

const chunkLen = 1 << 12

// Add puts a value at the end.
func (l *List[T]) Add(value T) {
	if l.n%chunkLen == 0 {
		l.chunks = append(l.chunks, make([]T, 0, min(l.n, chunkLen))) // a short list stays small
	}
	last := &l.chunks[len(l.chunks)-1]
	*last = append(*last, value)
	l.n++
}

// Len returns the number of values.
func (l *List[T]) Len() int { return l.n }

// At returns a pointer to value i, which is good until the next Add.
func (l *List[T]) At(i int) *T { return &l.chunks[i/chunkLen][i%chunkLen] }

// Slice returns a copy of the values, or nil if there are none.
func (l *List[T]) Slice() []T { return slices.Concat(l.chunks...) }
