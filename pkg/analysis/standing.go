package analysis

import "slices"

func allTie(scores []float64) bool {
	low, high := tieRange(scores[0])
	return len(scores) > 1 && !slices.ContainsFunc(scores, func(s float64) bool { return s <= low || s > high })
}

// largest returns the k-th largest value.
func largest(values []float64, k int) float64 {
	const few = 500
	if k > few {
		return slices.Sorted(slices.Values(values))[len(values)-k]
	}
	best := slices.Sorted(slices.Values(values[:k]))
	for _, v := range values[k:] {
		if v > best[0] {
			i, _ := slices.BinarySearch(best, v)
			copy(best, best[1:i])
			best[i-1] = v
		}
	}
	return best[0]
}

// A standing counts the scores that beat a score, and those level with it, its own included.
type standing struct{ above, level int }

// middle is the mean place of the level scores, from one half.
func (s standing) middle() float64 { return float64(s.above) + float64(s.level)/2 }

// standings places some of the scores among them all.
func standings(all, some []float64) []standing {
	limits := make([]float64, 2*len(some))
	for i, score := range some {
		limits[2*i], limits[2*i+1] = tieRange(score)
	}
	counts, out := countAbove(all, limits), make([]standing, len(some))
	for i := range out {
		out[i] = standing{counts[2*i+1], counts[2*i] - counts[2*i+1]}
	}
	return out
}

// countAbove returns the number of values above each limit, without sorting the values.
func countAbove(values, limits []float64) []int {
	sorted := slices.Compact(slices.Sorted(slices.Values(limits)))
	passing := make([]int, len(sorted)+1) // values by the number of limits below them
	for _, v := range values {
		if v > sorted[0] {
			below, _ := slices.BinarySearch(sorted, v)
			passing[below]++
		}
	}
	for i := len(sorted) - 1; i > 0; i-- {
		passing[i] += passing[i+1]
	}
	counts := make([]int, len(limits))
	for i, limit := range limits {
		place, _ := slices.BinarySearch(sorted, limit)
		counts[i] = passing[place+1]
	}
	return counts
}
