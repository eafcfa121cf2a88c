// Package digest hashes data by its content, for the keys of cache entries.
package digest

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"strings"
	"unsafe"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// Of returns the SHA-256 of some parts: sparse matrices, slices, and values that print in full.
func Of(parts ...any) []byte {
	h := sha256.New()
	write(h, parts...)
	return h.Sum(nil)
}

func write(h hash.Hash, parts ...any) {
	for _, part := range parts {
		switch p := part.(type) {
		case *sparse.Matrix:
			if p != nil {
				write(h, p.Cols, p.Start, p.Col, p.Val)
			}
		case []string:
			h.Write([]byte(strings.Join(p, "\n")))
		case []int32:
			writeNumbers(h, p)
		case []float32:
			writeNumbers(h, p)
		case []float64:
			writeNumbers(h, p)
		default:
			fmt.Fprint(h, p)
		}
		h.Write([]byte{0xff, 0}) // ends the part
	}
}

// writeNumbers hashes numbers as they lie in memory, which serves as a key on one machine.
func writeNumbers[T int32 | float32 | float64](h hash.Hash, numbers []T) {
	h.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0)))))
}
