package vec

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg vec

// vectorSets lists the instruction sets that this processor has, the fastest first.
func vectorSets() (sets []*instructionSet) {
	if !cpu.X86.HasBMI2 {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		sets = append(sets, &instructionSet{
			"AVX-512",
			kernels[float64]{
				mulSparse64AVX512, maxSparse64AVX512, mulTile64AVX512,
				sums64AVX512, dots64AVX512, combine64AVX512,
			},
			kernels[float32]{
				mulSparse32AVX512, maxSparse32AVX512, mulTile32AVX512,
				sums32AVX512, dots32AVX512, combine32AVX512,
			},
			countAbove64AVX512, narrow64AVX512, inverseExp64AVX512,
			log32AVX512, roughLog32AVX512, scoreUnits32AVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, &instructionSet{
			"AVX2",
			kernels[float64]{
				mulSparse64AVX2, maxSparse64AVX2, mulTile64AVX2,
				sums64AVX2, dots64AVX2, combine64AVX2,
			},
			kernels[float32]{
				mulSparse32AVX2, maxSparse32AVX2, mulTile32AVX2,
				sums32AVX2, dots32AVX2, combine32AVX2,
			},
			countAbove64AVX2, narrow64AVX2, inverseExp64AVX2,
			log32AVX2, roughLog32AVX2, scoreUnits32AVX2,
		})
	}
	return sets
}
