// Package vec holds the numeric kernels. They work on blocks whose columns, or
// lanes, are independent problems, such as sixteen queries, so that every loop
// vectorises across the lanes.
//
// The papers' methods work in double precision, on a [Block]. Fusion is learned, and
// so loses nothing on a [Single], which moves half as much memory.
//
// Each kernel has a portable form and, on amd64, AVX2 and AVX-512 forms. All
// forms do the same fused operations in the same order, so a lane's result is
// the same on any processor and in a block of any width. In double precision
// that holds to the last bit. In single precision, the portable form may round
// about one operation in 2²⁹ the other way.
package vec

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/bulk"
)

// Lanes is the width of the blocks that the vector instructions take. Blocks of
// any other width go through the portable kernels.
const Lanes = 16

// Float is either precision.
type Float interface{ float32 | float64 }

// A Dense is a matrix, stored row after row.
type Dense[T Float] struct {
	Rows, Width int
	Data        []T
}

type (
	// A Block is a dense matrix in double precision.
	Block = Dense[float64]
	// A Single is a dense matrix in single precision.
	Single = Dense[float32]
)

// Zeros returns a matrix of zeros.
func Zeros[T Float](rows, width int) Dense[T] {
	return Dense[T]{rows, width, bulk.Make[T](rows * width)}
}

// New returns a block of zeros.
func New(rows, width int) Block { return Zeros[float64](rows, width) }

// Counts returns a block that has each row's count in every lane.
func Counts(rows, width int, count func(row int) int) Block {
	b := New(rows, width)
	for i := range b.Data {
		b.Data[i] = float64(count(i / width))
	}
	return b
}

// Row returns row i, sharing its storage.
func (b Dense[T]) Row(i int) []T { return b.Data[i*b.Width:][:b.Width] }

// At returns a pointer to one cell.
func (b Dense[T]) At(row, lane int) *T { return &b.Data[row*b.Width+lane] }

// Slice returns the rows from up to to, sharing their storage.
func (b Dense[T]) Slice(from, to int) Dense[T] {
	return Dense[T]{to - from, b.Width, b.Data[from*b.Width : to*b.Width]}
}

// Lane returns a copy of one column.
func (b Dense[T]) Lane(lane int) []T {
	out := make([]T, b.Rows)
	for i := range out {
		out[i] = b.Data[i*b.Width+lane]
	}
	return out
}

// FirstLanes returns a copy of each of the first n columns.
func (b Dense[T]) FirstLanes(n int) [][]T {
	lanes := make([][]T, n)
	b.CopyLanes(lanes)
	return lanes
}

// CopyLanes copies the first columns, each to a slice that it makes unless there is one.
func (b Dense[T]) CopyLanes(lanes [][]T) {
	const rowsAtOnce = 128 // which stay in the nearest cache for all the lanes
	for lane := range lanes {
		lanes[lane] = slices.Grow(lanes[lane][:0], b.Rows)[:b.Rows]
	}
	for from := 0; from < b.Rows; from += rowsAtOnce {
		rows := b.Slice(from, min(from+rowsAtOnce, b.Rows))
		for lane, values := range lanes {
			for i := range rows.Rows {
				values[from+i] = rows.Data[i*b.Width+lane]
			}
		}
	}
}

// Sum adds values in order, as [Dense.Sums] does a lane's.
func Sum[T Float](values []T) (total T) {
	for _, v := range values {
		total += v
	}
	return total
}

// PerLane holds a number for each lane of a block that is at most [Lanes] wide.
type PerLane[T Float] [Lanes]T

// Same returns x for every lane.
func Same[T Float](x T) (all PerLane[T]) {
	for lane := range all {
		all[lane] = x
	}
	return all
}

// Sums returns the sum of each lane.
func (b Dense[T]) Sums() (sums PerLane[T]) {
	kernelsFor(b).sums(sums[:b.Width], b.Data)
	return sums
}

// Dots returns the dot product of each lane with the same lane of other.
func (b Dense[T]) Dots(other Dense[T]) (dots PerLane[T]) {
	checkShapes(b, other.Rows, other.Rows, other)
	kernelsFor(b).dots(dots[:b.Width], b.Data, other.Data)
	return dots
}

// Combine sets b to scale·other + keep·b, lane by lane.
func (b Dense[T]) Combine(scale PerLane[T], other Dense[T], keep PerLane[T]) {
	checkShapes(b, other.Rows, other.Rows, other)
	kernelsFor(b).combine(b.Data, other.Data, scale[:b.Width], keep[:b.Width])
}

// Scale multiplies each lane by its factor.
func (b Dense[T]) Scale(factors PerLane[T]) { b.Combine(PerLane[T]{}, b, factors) }

// AddScaled adds scale·src to dst.
func AddScaled[T Float](dst []T, scale T, src []T) {
	whole, scales, ones := len(dst)&^(Lanes-1), Same(scale), Same[T](1)
	inPrecision[T](fastest).combine(dst[:whole], src[:whole], scales[:], ones[:])
	inPrecision[T](&portable).combine(dst[whole:], src[whole:len(dst)], scales[:1], ones[:1])
}

// Dot returns the dot product of two vectors.
func Dot[T Float](a, b []T) T {
	whole := len(a) &^ (Lanes - 1)
	parts := Dense[T]{whole / Lanes, Lanes, a[:whole]}.Dots(Dense[T]{whole / Lanes, Lanes, b[:whole]})
	rest := Dense[T]{len(a) - whole, 1, a[whole:]}.Dots(Dense[T]{len(a) - whole, 1, b[whole:len(a)]})
	return Sum(parts[:]) + rest[0]
}

// CountAbove returns, for each set of limits, the number of each lane's values above its limit.
func CountAbove(b Block, limits []PerLane[float64]) [][Lanes]int64 {
	const rowsAtOnce = 128 // which stay in the nearest cache for all the limits
	counts, count := make([][Lanes]int64, len(limits)), setFor(b).countAbove
	for from := 0; from < b.Rows; from += rowsAtOnce {
		rows := b.Slice(from, min(from+rowsAtOnce, b.Rows))
		for i := range limits {
			count(rows.Data, limits[i][:b.Width], counts[i][:b.Width])
		}
	}
	return counts
}

// Narrow rounds a block's values to single precision, into dst.
func Narrow(dst []float32, b Block) { setFor(b).narrow(dst[:len(b.Data)], b.Data) }

// An Operator is a matrix, sparse or dense, that multiplies blocks.
type Operator interface {
	// Mul sets dst to the matrix times src.
	Mul(dst, src Block)
}

// Mul sets dst to b times src. dst must not overlap either.
func (b Dense[T]) Mul(dst, src Dense[T]) { mulDense(dst, b.Data, b.Rows, b.Width, b.Width, 1, src) }

// MulTransposed sets dst to the transpose of b times src. dst must not overlap either.
func (b Dense[T]) MulTransposed(dst, src Dense[T]) {
	mulDense(dst, b.Data, b.Width, b.Rows, 1, b.Width, src)
}

// A dense product is added up from tiles of the matrix.
const (
	tileRows = 8  // whose sums the registers hold
	tileCols = 64 // whose rows of src stay in the nearest cache
)

// mulDense multiplies by the matrix whose cell (i, k) is a[i·rowStep + k·colStep].
func mulDense[T Float](dst Dense[T], a []T, rows, cols, rowStep, colStep int, src Dense[T]) {
	checkShapes(dst, rows, cols, src)
	if rows < tileRows || cols == 0 {
		clear(dst.Data)
		mulDensePortable(dst.Data, a, src.Data, src.Width, rowStep, colStep)
		return
	}
	mulTile := kernelsFor(src).mulTile
	for i := 0; i < rows; i += tileRows {
		from := min(i, rows-tileRows) // the last rows overlap those before them
		sums := dst.Slice(from, from+tileRows).Data
		clear(sums)
		for k := 0; k < cols; k += tileCols {
			corner := from*rowStep + k*colStep
			next := (from+tileRows)*rowStep + k*tileRows // this tile's share of the rows that come next
			mulTile(sums, a[corner:], src.Slice(k, min(k+tileCols, cols)).Data, rowStep, colStep, next-corner)
		}
	}
}

// checkShapes stands in for the bounds checks that assembly lacks.
func checkShapes[T Float](dst Dense[T], rows, cols int, src Dense[T]) {
	if dst.Rows != rows || src.Rows != cols || dst.Width != src.Width {
		panic("vec: the shapes do not agree")
	}
}
