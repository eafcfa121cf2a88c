package vec

import "math"

// Logistic sets dst[i] to 1 / (1 + exp(slope·src[i] + offset)). dst may be src.
func Logistic(dst, src []float64, slope, offset float64) { inverseExp(dst, src, slope, offset, 1) }

// Exp sets dst[i] to exp(slope·src[i] + offset). dst may be src.
func Exp(dst, src []float64, slope, offset float64) { inverseExp(dst, src, -slope, -offset, 0) }

// inverseExp sets dst[i] to 1 / (plus + exp(slope·src[i] + offset)).
func inverseExp(dst, src []float64, slope, offset, plus float64) {
	whole := len(src) &^ (Lanes - 1)
	fastest.inverseExp(dst[:whole], src[:whole], slope, offset, plus, &exp.lowest)
	portable.inverseExp(dst[whole:len(src)], src[whole:], slope, offset, plus, &exp.lowest)
}

// Softmax turns logarithms of odds into shares, in place.
func Softmax(logs []float64) {
	highest := math.Inf(-1)
	for _, x := range logs {
		if x > highest {
			highest = x
		}
	}
	Exp(logs, logs, 1, -highest)
	perTotal := 1 / Sum(logs)
	for i := range logs {
		logs[i] *= perTotal
	}
}

// exp holds the constants of the exponential, in the order that the assembly
// reads them. It is exp(z) = 2ᵏ·exp(r), where k is z/ln 2 rounded and r is the rest.
var exp = struct {
	lowest, highest float64    // z is held between these, where 2ᵏ is a normal number
	log2E           float64    // 1 / ln 2
	rounder         float64    // adding it leaves k in a number's lowest bits
	minusLn2        [2]float64 // in two parts, so that r is exact
	series          [14]float64
}{
	-700, 700, math.Log2E, 0x1.8p52,
	[2]float64{-0x1.62e42fee00000p-01, -(math.Ln2 - 0x1.62e42fee00000p-01)},
	[14]float64{1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320,
		1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1},
}

func inverseExpPortable(dst, src []float64, slope, offset, plus float64, _ *float64) {
	for i, x := range src {
		z := min(max(math.FMA(x, slope, offset), exp.lowest), exp.highest)
		shifted := math.FMA(z, exp.log2E, exp.rounder)
		k := shifted - exp.rounder
		r := math.FMA(k, exp.minusLn2[1], math.FMA(k, exp.minusLn2[0], z))
		sum := exp.series[0]
		for _, term := range exp.series[1:] {
			sum = math.FMA(sum, r, term)
		}
		dst[i] = 1 / (plus + math.Float64frombits(math.Float64bits(sum)+math.Float64bits(shifted)<<52))
	}
}
