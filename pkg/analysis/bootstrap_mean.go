package analysis

import (
	"math"
	"math/rand/v2"
)

// BootstrapMean is [Bootstrap] for a mean, at a small part of the cost: it gives
// the interval of the mean of all values, resampling whole groups. Each group
// holds the values of one query.
func BootstrapMean(groups [][]float64, seed uint64) Interval {
	if len(groups) == 0 {
		return Interval{math.NaN(), math.NaN()}
	}
	sums := make([]float64, len(groups))
	for g, values := range groups {
		for _, v := range values {
			sums[g] += v
		}
	}
	random, means := rand.New(rand.NewPCG(seed, 0)), make([]float64, resamples)
	for i := range means {
		sum, n := 0.0, 0
		for range groups {
			g := random.IntN(len(groups))
			sum, n = sum+sums[g], n+len(groups[g])
		}
		means[i] = sum / float64(n)
	}
	return Interval{quantile(means, 0.025), quantile(means, 0.975)}
}
