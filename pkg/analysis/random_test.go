package analysis

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// property runs a check on a fixed series of random sources.
func property(t *testing.T, check func(t *rapid.T, r *rand.Rand)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		must(0, seed.Value.Set("1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		check(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func numberedIndex(prefix string, n int) *Index {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = fmt.Sprint(prefix, i)
	}
	return must(NewIndex(ids, nil))
}

func randomEdges(r *rand.Rand, nodes, count int) []Edge {
	edges := make([]Edge, count)
	for i := range edges {
		edges[i] = Edge{r.IntN(nodes), r.IntN(nodes), 0.1 + 0.8*r.Float64()}
	}
	return edges
}

func randomPositions(r *rand.Rand, size, most int) []int {
	return r.Perm(size)[:r.IntN(min(size, most)+1)]
}

// randomAnnotations leaves some diseases without terms, and some terms unused.
func randomAnnotations(r *rand.Rand, diseases int) *Annotations {
	n := 5 + r.IntN(25)
	order, parents := r.Perm(n), make([][]int, n)
	for i := 1; i < n; i++ {
		parents[order[i]] = []int{order[r.IntN(i)], order[r.IntN(i)]}
	}
	terms := make([][]int, diseases)
	for disease := range terms {
		terms[disease] = randomPositions(r, n, 4)
	}
	return must(NewAnnotations(must(NewOntology(numberedIndex("T", n), parents)), terms))
}

// randomDataset has loops, lone genes, unlinked diseases and shared genes, and a
// similarity that is sparse, dense and directed, or computed from terms.
func randomDataset(r *rand.Rand) *Dataset {
	diseases := 4 + r.IntN(20)
	return randomDatasetOf(r, diseases, 4+r.IntN(30), 2+r.IntN(2*diseases))
}

func randomDatasetOf(r *rand.Rand, diseases, genes, linkCount int) *Dataset {
	links := make([]Link, linkCount)
	for i := range links {
		links[i] = Link{r.IntN(diseases), r.IntN(genes)}
	}
	d := &Dataset{Diseases: numberedIndex("D", diseases), Genes: numberedIndex("G", genes),
		Network: must(NewNetwork(genes, randomEdges(r, genes, r.IntN(3*genes)))),
		Links:   must(NewLinks(diseases, genes, links))}
	switch r.IntN(3) {
	case 0:
		d.Similarity = must(NewSimilarity(diseases, randomEdges(r, diseases, r.IntN(4*diseases))))
	case 1:
		values := make([]float32, diseases*diseases)
		for i := range values {
			values[i] = max(0, 1.3*r.Float32()-0.3)
		}
		d.Similarity = must(NewDenseSimilarity(diseases, values))
	default:
		d.Phenotypes = randomAnnotations(r, diseases)
		d.Similarity = d.Phenotypes.Similarity(Tanimoto)
	}
	return d
}

// closeTo fails unless the values agree to within tolerance of the largest.
func closeTo(t rapid.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	largest := 0.0
	for _, x := range want {
		largest = max(largest, math.Abs(x))
	}
	for i := range want {
		if len(got) != len(want) || !(math.Abs(got[i]-want[i]) <= tolerance*largest) {
			t.Fatalf("%s, at %d:\n got %v\nwant %v", what, i, got, want)
		}
	}
}
