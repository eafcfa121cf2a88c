package fusion

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

func randomBlock(random *rand.Rand, rows int) block {
	b := newBlock(rows)
	for i := range b.Data {
		b.Data[i] = random.Float32()
	}
	return b
}

func wantBlock(t *testing.T, what string, got, want block) {
	t.Helper()
	if !slices.EqualFunc(got.Data, want.Data, func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-5 }) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got.Data, want.Data)
	}
}

func TestChainsGiveTheProductsOfTheWholeVectors(t *testing.T) {
	const terms, diseases = 30, 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		parents, own := make([][]int, terms), make([][]int, diseases)
		for term := 1; term < terms; term++ {
			parents[term] = random.Perm(term)[:min(term, random.IntN(3))]
		}
		for disease := range own {
			own[disease] = random.Perm(terms)[:random.IntN(5)]
		}
		graph, err := ontology.New(sparse.FromLists(terms, parents), strconv.Itoa)
		if err != nil {
			t.Fatal(err)
		}
		a, some := ontology.Annotate(graph, sparse.FromLists(terms, own)), random.Perm(diseases)[:8]
		whole, p := unitVectors(a.Implied.SelectRows(some), a.Information), newTermVectors(a, some).product()

		query, weights, got := randomBlock(random, terms), randomBlock(random, len(some)), newBlock(len(some))
		p.cosines(got, query, 0)
		wantBlock(t, "the cosines", got, vec.LayOut[float32](whole).Times(query))
		wantBlock(t, "the mixture", p.mixture(weights), vec.LayOut[float32](whole.Transpose()).Times(weights))
	}
}
