package vec

import "math"

var portable = instructionSet{
	name:       "portable",
	double:     portableKernels[float64](),
	single:     portableKernels[float32](),
	countAbove: countAbovePortable,
	narrow:     narrowPortable,
	inverseExp: inverseExpPortable,
	log:        logPortable,
	roughLog:   roughLogPortable,
	scoreUnits: scoreUnitsPortable,
}

func portableKernels[T Float]() kernels[T] {
	mulTile := func(dst, a, src []T, rowStep, colStep, _ int) {
		mulDensePortable(dst, a, src, len(dst)/tileRows, rowStep, colStep)
	}
	return kernels[T]{
		mulSparsePortable[T], maxSparsePortable[T], mulTile,
		sumsPortable[T], dotsPortable[T], combinePortable[T],
	}
}

// fma is a·b + c, fused.
func fma[T Float](a, b, c T) T { return T(math.FMA(float64(a), float64(b), float64(c))) }

func mulSparsePortable[T Float](dst, src []T, width int, order, start, col []int32, val []T, scale, keep T) {
	for k, row := range order {
		cols, vals := col[start[k]:start[k+1]], val[start[k]:start[k+1]]
		out := dst[int(row)*width:][:width]
		for lane := range out {
			var even, odd T // two sums, so that each hides the other's latency
			in, e := src[min(lane, len(src)):], 0
			for ; e+1 < len(cols); e += 2 {
				even = fma(vals[e], in[int(cols[e])*width], even)
				odd = fma(vals[e+1], in[int(cols[e+1])*width], odd)
			}
			if e < len(cols) {
				even = fma(vals[e], in[int(cols[e])*width], even)
			}
			out[lane] = fma(keep, out[lane], T(scale*(even+odd))) //nolint:unconvert // rounds as the assembly does
		}
	}
}

func maxSparsePortable[T Float](dst, src []T, width int, order, start, col []int32) {
	for k, row := range order {
		out := dst[int(row)*width:][:width]
		for _, from := range col[start[k]:start[k+1]] {
			for lane, x := range src[int(from)*width:][:width] {
				out[lane] = max(out[lane], x)
			}
		}
	}
}

// mulDensePortable adds the product to dst.
func mulDensePortable[T Float](dst, a, src []T, width, rowStep, colStep int) {
	for i := range len(dst) / width {
		out := dst[i*width:][:width]
		for k := range len(src) / width {
			weight := a[i*rowStep+k*colStep]
			for lane, x := range src[k*width:][:width] {
				out[lane] = fma(weight, x, out[lane])
			}
		}
	}
}

func sumsPortable[T Float](sums, a []T) {
	for lane := range sums {
		for i := lane; i < len(a); i += len(sums) {
			sums[lane] += a[i]
		}
	}
}

func dotsPortable[T Float](dots, a, b []T) {
	for lane := range dots {
		var sum T
		for i := lane; i < len(a); i += len(dots) {
			sum = fma(a[i], b[i], sum)
		}
		dots[lane] = sum
	}
}

func combinePortable[T Float](dst, src, scale, keep []T) {
	for lane := range scale {
		for i := lane; i < len(dst); i += len(scale) {
			dst[i] = fma(scale[lane], src[i], T(keep[lane]*dst[i])) //nolint:unconvert // rounds as the assembly does
		}
	}
}

func countAbovePortable(data, limits []float64, counts []int64) {
	for lane, limit := range limits {
		for i := lane; i < len(data); i += len(limits) {
			if data[i] > limit {
				counts[lane]++
			}
		}
	}
}

func narrowPortable(dst []float32, src []float64) {
	for i, x := range src {
		dst[i] = float32(x)
	}
}
