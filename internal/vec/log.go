package vec

import (
	"math"
	"slices"
)

// Log replaces each x, which is positive and normal, with ln x.
func Log(b Single) { setFor(b).log(b.Data, &logarithm.rootOfHalf) }

// LogDouble is [Log] in double precision, for a full block of numbers that single precision can hold.
// With g from Log, and r = x·exp(-g) - 1 what that leaves, ln x = g + r - r²/2.
func LogDouble(b Block) {
	const rowsAtOnce = 64 // which stay in the nearest cache
	guesses, inverses := Zeros[float32](rowsAtOnce, Lanes), make([]float64, rowsAtOnce*Lanes)
	for xs := range slices.Chunk(b.Data, len(inverses)) {
		guess, inverse := guesses.Slice(0, len(xs)/Lanes), inverses[:len(xs)]
		Narrow(guess.Data, Block{guess.Rows, Lanes, xs})
		Log(guess)
		for i, g := range guess.Data {
			inverse[i] = float64(g)
		}
		Exp(inverse, inverse, -1, 0)
		for i, g := range guess.Data {
			r := float64(xs[i]*inverse[i]) - 1
			xs[i] = float64(g) + (r - float64(r*r)/2)
		}
	}
}

// logarithm holds the constants of the logarithm, in the order that the assembly reads them.
// With x = 2ᵏm, m between √½ and √2, and s = (m-1)/(m+1), it is ln x = k ln 2 + 2(s + s³/3 + s⁵/5 + ...).
var logarithm = struct {
	rootOfHalf, one, ln2 float32
	series               [5]float32
}{math.Sqrt2 / 2, 1, math.Ln2, [5]float32{2. / 9, 2. / 7, 2. / 5, 2. / 3, 2}}

const fractionBits = 23

func logPortable(data []float32, _ *float32) {
	for i, x := range data {
		k := int32(math.Float32bits(x)-math.Float32bits(logarithm.rootOfHalf)) >> fractionBits
		m := math.Float32frombits(math.Float32bits(x) - uint32(k<<fractionBits))
		s := (m - 1) / (m + 1)
		sum := logarithm.series[0]
		for _, term := range logarithm.series[1:] {
			sum = fma(sum, s*s, term)
		}
		data[i] = fma(float32(k), logarithm.ln2, sum*s)
	}
}
