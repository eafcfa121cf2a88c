// Package learn fits a small neural network that ranks the items of a list.
//
// A [Ranker] is the mean of a few networks, each with one layer of rectified
// units. Each is fitted by Adam to the softmax loss of a list's true items. The
// same lists and seed give the same ranker on any number of threads.
package learn

import (
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/vec"
)

const (
	networks = 4
	units    = vec.Lanes // in each network, so that they are the lanes of a block
)

// A Ranker scores items by their features.
type Ranker struct{ Networks []Network }

// A Network is one hidden layer and its output.
type Network struct {
	Hidden vec.Block // a row for each feature, then one of biases; a lane for each unit
	Output [units]float64
}

// Inputs returns room for the features of so many items, a row for each. The last
// cell of a row is the constant that the biases multiply.
func Inputs(items, features int) vec.Block {
	inputs := vec.New(items, features+1)
	for i := range items {
		*inputs.At(i, features) = 1
	}
	return inputs
}

// Score sets the score of each row of inputs. The scratch block is vec.Lanes wide, and has as many rows or more.
func (r Ranker) Score(scores []float64, inputs, scratch vec.Block) {
	clear(scores)
	for i := range r.Networks {
		r.Networks[i].add(scores, inputs, scratch.Slice(0, inputs.Rows))
	}
}

// add adds the network's outputs to scores, and leaves the units' inputs in sums.
func (n *Network) add(scores []float64, inputs, sums vec.Block) {
	inputs.Mul(sums, n.Hidden)
	for i := range sums.Rows {
		var twice float64 // x + |x| rectifies without a branch
		for unit, sum := range (*[units]float64)(sums.Row(i)) {
			twice += n.Output[unit] * (sum + math.Abs(sum))
		}
		scores[i] += twice / 2
	}
}

// Split divides the difference between the scores of two rows of inputs among
// the features, by integrating the gradient along the line from one to the other.
func (r Ranker) Split(from, to []float64) []float64 {
	parts := make([]float64, len(from))
	ends, sums := vec.Block{Rows: 2, Width: len(from), Data: slices.Concat(from, to)}, vec.New(2, units)
	for _, n := range r.Networks {
		ends.Mul(sums, n.Hidden)
		for unit, output := range n.Output {
			a, b := *sums.At(0, unit), *sums.At(1, unit)
			active := 0.0 // the share of the line on which the unit passes its input on
			if a > 0 || b > 0 {
				active = max(a, b) / (max(a, b) - min(a, b, 0))
			}
			for feature := range parts {
				parts[feature] += output * active * *n.Hidden.At(feature, unit) * (to[feature] - from[feature])
			}
		}
	}
	return parts[:len(parts)-1]
}
