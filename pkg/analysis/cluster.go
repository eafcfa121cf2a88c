package analysis

import (
	"math"
	"slices"
)

// Pearson returns the correlation of two lists: NaN if they differ in length or either is constant.
func Pearson(x, y []float64) float64 {
	if len(x) != len(y) || len(x) == 0 || slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return math.NaN()
	}
	centred := func(values []float64) []float64 {
		total, out := 0.0, slices.Clone(values)
		for _, v := range values {
			total += v
		}
		for i := range out {
			out[i] -= total / float64(len(values))
		}
		return out
	}
	return cosineOf(centred(x), centred(y))
}

// cosineOf is 0 if either list is all zeros. The shorter list is padded with zeros.
func cosineOf(x, y []float64) float64 {
	dot := func(a, b []float64) (sum float64) {
		for i := range min(len(a), len(b)) {
			sum += a[i] * b[i]
		}
		return sum
	}
	if cosine := dot(x, y) / math.Sqrt(dot(x, x)*dot(y, y)); !math.IsNaN(cosine) {
		return cosine
	}
	return 0
}

// ClusterOrder orders profiles so that alike ones lie together, as a heatmap's
// rows should: it lists the leaves of their average-linkage tree under cosine
// similarity, with each pair of branches turned so that its most alike ends meet.
func ClusterOrder(profiles [][]float64) []int {
	n := len(profiles)
	if n == 0 {
		return nil
	}
	alike, linkage, leaves := make([][]float64, n), make([][]float64, n), make([][]int, n)
	for i := range profiles {
		for j := range profiles {
			alike[i] = append(alike[i], cosineOf(profiles[i], profiles[j]))
		}
		linkage[i], leaves[i] = slices.Clone(alike[i]), []int{i}
	}
	chain := []int{0} // each cluster is followed by its nearest; cluster 0 absorbs all in the end
	for len(leaves[0]) < n {
		last, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		next := previous
		for other := range leaves {
			if other != last && leaves[other] != nil && (next < 0 || linkage[last][other] > linkage[last][next]) {
				next = other
			}
		}
		if next != previous {
			chain = append(chain, next)
			continue
		}
		a, b := min(last, next), max(last, next)
		sizeA, sizeB := float64(len(leaves[a])), float64(len(leaves[b]))
		for other := range leaves {
			linkage[a][other] = (sizeA*linkage[a][other] + sizeB*linkage[b][other]) / (sizeA + sizeB)
			linkage[other][a] = linkage[a][other]
		}
		leaves[a], leaves[b] = joinBranches(leaves[a], leaves[b], alike), nil
		chain = chain[:max(1, len(chain)-2)]
	}
	return leaves[0]
}

func joinBranches(a, b []int, alike [][]float64) []int {
	toB := func(leaf int) float64 { return max(alike[leaf][b[0]], alike[leaf][b[len(b)-1]]) }
	if toB(a[0]) > toB(a[len(a)-1]) {
		slices.Reverse(a)
	}
	if end := a[len(a)-1]; alike[end][b[len(b)-1]] > alike[end][b[0]] {
		slices.Reverse(b)
	}
	return append(a, b...)
}
