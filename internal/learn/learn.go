// Package learn fits a small neural network that ranks the items of a list.
//
// A [Ranker] is the mean of a few networks, each with one layer of rectified units:
//
//	score(x) = Σᵤ Output(u) · max(0, x·Hidden(u)).
//
// Each is fitted by Adam to the softmax loss of a list's true items. The same lists
// and seed give the same ranker on any number of threads.
package learn

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/vec"
)

const (
	networks = 8
	units    = vec.Lanes // in each network, so that they are the lanes of a block
)

// A Ranker scores items by their features, of which the first is the constant one.
// It is one hidden layer and its output: networks side by side are a network too.
type Ranker struct {
	Hidden vec.Single // features by units
	Output []float32
}

func newRanker(features, units int) Ranker {
	return Ranker{vec.Zeros[float32](features, units), make([]float32, units)}
}

// Split divides the difference between two items' scores among the features,
// by integrating the gradient along the line from one to the other.
func (r Ranker) Split(from, to []float32) []float64 {
	parts := make([]float64, len(from))
	ends := vec.Single{Rows: 2, Width: len(from), Data: slices.Concat(from, to)}
	sums := vec.Zeros[float32](2, len(r.Output))
	ends.Mul(sums, r.Hidden)
	for unit, output := range r.Output {
		a, b := float64(*sums.At(0, unit)), float64(*sums.At(1, unit))
		if a <= 0 && b <= 0 {
			continue
		}
		active := max(a, b) / (max(a, b) - min(a, b, 0)) // the share of the line on which the unit is above zero
		for feature := range parts {
			slope := float64(output) * float64(*r.Hidden.At(feature, unit))
			parts[feature] += active * slope * float64(to[feature]-from[feature])
		}
	}
	return parts
}
