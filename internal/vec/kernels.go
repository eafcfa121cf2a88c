package vec

// An instructionSet has one form of each kernel.
type instructionSet struct {
	name   string
	double kernels[float64]
	single kernels[float32]

	countAbove func(data, limits []float64, counts []int64)
	narrow     func(dst []float32, src []float64)
	inverseExp func(dst, src []float64, slope, offset, plus float64, constants *float64)
	log        func(data []float32, constants *float32)
	roughLog   func(data []float32, floor, scale float32)
	scoreUnits func(scores []float32, columns [][]float32, first int,
		weights, itemBias, queryBias, output []float32, scratch []uintptr)
}

// kernels are those that exist in both precisions.
type kernels[T Float] struct {
	mulSparse func(dst, src []T, width int, order, start, col []int32, val []T, scale, keep T)
	maxSparse func(dst, src []T, width int, order, start, col []int32)
	mulTile   func(dst, a, src []T, rowStep, colStep, ahead int)
	sums      func(sums, a []T)
	dots      func(dots, a, b []T)
	combine   func(dst, src, scale, keep []T)
}

// fastest is the best set that this processor runs.
var fastest = append(vectorSets(), &portable)[0]

func setFor[T Float](b Dense[T]) *instructionSet {
	if b.Width == Lanes && b.Rows > 0 {
		return fastest
	}
	return &portable
}

func inPrecision[T Float](set *instructionSet) *kernels[T] {
	if double, ok := any(&set.double).(*kernels[T]); ok {
		return double
	}
	return any(&set.single).(*kernels[T])
}

func kernelsFor[T Float](b Dense[T]) *kernels[T] { return inPrecision[T](setFor(b)) }
