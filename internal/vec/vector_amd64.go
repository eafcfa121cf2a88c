package vec

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg vec

// vectorKernels lists the instruction sets that this processor has, the fastest first.
func vectorKernels() (sets []*kernels) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		sets = append(sets, assembly("AVX-512", mulSparseAVX512, maxSparseAVX512, mulDenseAVX512, countAboveAVX512,
			dotsAVX512, combineAVX512, narrowAVX512, logisticAVX512))
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, assembly("AVX2", mulSparseAVX2, maxSparseAVX2, mulDenseAVX2, countAboveAVX2,
			dotsAVX2, combineAVX2, narrowAVX2, logisticAVX2))
	}
	return sets
}

// assembly unpacks the kernels' arguments for one instruction set's routines.
func assembly(name string,
	mulSparse func(dst, src []float64, order, start, col []int32, val []float64, scale, keep float64),
	maxSparse func(dst, src []float64, order, start, col []int32),
	mulDense func(dst, a, src []float64, cols int),
	countAbove func(data, limits []float64, counts []int64),
	dots func(dots, a, b []float64),
	combine func(dst, src, scale, keep []float64),
	narrow func(dst []float32, src []float64),
	logistic func(dst, src []float64, slope, offset float64, constants *float64),
) *kernels {
	return &kernels{
		name: name,
		mulSparse: func(dst Block, s *Sparse, src Block, scale, keep float64) {
			mulSparse(dst.Data, src.Data, s.order, s.packed.Start, s.packed.Col, s.packed.Val, scale, keep)
		},
		maxSparse: func(dst Block, s *Sparse, src Block) {
			maxSparse(dst.Data, src.Data, s.order, s.packed.Start, s.packed.Col)
		},
		mulDense:   func(dst, a, src Block) { mulDense(dst.Data, a.Data, src.Data, a.Width) },
		countAbove: func(b Block, limits []float64, counts []int64) { countAbove(b.Data, limits, counts) },
		dots:       dots,
		combine:    combine,
		narrow:     narrow,
		logistic:   func(dst, src []float64, slope, offset float64) { logistic(dst, src, slope, offset, &exp.lowest) },
	}
}
