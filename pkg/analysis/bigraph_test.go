package analysis

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// allDistances is Floyd and Warshall's algorithm.
func allDistances(n int, neighbours func(int) []int) [][]int {
	distance := make([][]int, n)
	for i := range distance {
		distance[i] = slices.Repeat([]int{99}, n)
		for _, j := range neighbours(i) {
			distance[i][j] = 1
		}
		distance[i][i] = 0
	}
	for k := range n {
		for i := range n {
			for j := range n {
				distance[i][j] = min(distance[i][j], distance[i][k]+distance[k][j])
			}
		}
	}
	return distance
}

func TestCoverEqualsItsDefinition(t *testing.T) {
	const n = 14
	pairs := func(least, most int) *rapid.Generator[[]Edge] {
		return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Edge {
			return Edge{rapid.IntRange(0, n-1).Draw(t, "a"), rapid.IntRange(0, n-1).Draw(t, "b"), rapid.Float64Range(0.1, 1).Draw(t, "w")}
		}), least, most)
	}
	rapid.Check(t, func(t *rapid.T) {
		var d Dataset
		var links []Link
		d.Network, _ = NewNetwork(n, pairs(10, 25).Draw(t, "interactions"))
		d.Similarity, _ = NewSimilarity(n, pairs(15, 40).Draw(t, "similarities"))
		for _, e := range pairs(1, 9).Draw(t, "links") {
			links = append(links, Link{e.A, e.B})
		}
		d.Links, _ = NewLinks(n, n, links)
		b, err := NewBigraphs(t.Context(), &d, 2)
		if err != nil {
			t.Fatal(err)
		}
		b.OtherGene = rapid.Bool().Draw(t, "other gene")
		diseaseSteps, geneSteps := allDistances(n, func(i int) []int { return b.nearest[i] }), allDistances(n, d.Network.Neighbours)
		want, got := map[Link]int{}, map[Link]int{}
		for _, l := range links {
			for _, o := range links {
				length := max(diseaseSteps[l.Disease][o.Disease], geneSteps[l.Gene][o.Gene])
				if o != l && length <= 3 && (want[l] == 0 || length < want[l]) && (!b.OtherGene || o.Gene != l.Gene) {
					want[l] = length
				}
			}
		}
		coverage, _ := b.Cover(d.Links)
		for _, g := range coverage {
			got[g.Link] = g.Length()
			diseases, genes := b.Paths(g)
			if len(diseases) != g.DiseaseSteps+1 || len(genes) != g.GeneSteps+1 || (Link{diseases[g.DiseaseSteps], genes[g.GeneSteps]}) != g.Partner {
				t.Fatalf("%v has the paths %v and %v", g, diseases, genes)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestRandomCoverageIsWhatChanceGives(t *testing.T) {
	d := loaded(t, "example", Options{})
	b, err := NewBigraphs(t.Context(), d, 5)
	if err != nil {
		t.Fatal(err)
	}
	counts, _ := b.Randomised(t.Context(), d.Links, UniformLinks, 400, 1)
	if again, _ := b.Randomised(t.Context(), d.Links, UniformLinks, 400, 1); !reflect.DeepEqual(counts, again) {
		t.Error("one seed gave two results")
	}
	links, cells := float64(d.Links.Len()), float64(d.Diseases.Len()*d.Genes.Len())
	want, got, network := 0.0, 0.0, d.Network.WithoutSelfLoops()
	for disease := range d.Diseases.Len() {
		for gene := range d.Genes.Len() {
			near := float64((1+len(b.nearest[disease]))*(1+network.Degree(gene)) - 1)
			want += links / cells * (1 - math.Pow(1-near/(cells-1), links-1))
		}
	}
	for _, n := range counts[0] {
		got += n / 400
	}
	if standardError := math.Sqrt(2 * want / 400); math.Abs(got-want) > 4*standardError {
		t.Errorf("chance covers %v links, not %v", want, got)
	}
}

// favourite scores gene 0 highest, then gene 1, and so on.
type favourite struct{}

func (favourite) Name() string                                   { return "favourite" }
func (f favourite) Fit(context.Context, *Dataset) (Model, error) { return f, nil }
func (favourite) Score(context.Context, Query) ([]float64, error) {
	return []float64{4, 3, 2, 1}, nil
}

func TestModulesByHand(t *testing.T) {
	index := numbered(4, "%d", "%d")
	links, _ := NewLinks(4, 4, []Link{{0, 0}, {1, 3}, {2, 3}})
	classes, _ := NewSets(numbered(3, "%d", "%d"), 4, [][]int{{0, 1, 3}, {2}, {3}})
	network, _ := NewNetwork(4, nil)
	similarity, _ := NewSimilarity(4, nil)
	d := &Dataset{Diseases: index, Genes: index, Network: network, Similarity: similarity, Links: links}
	got, err := Modules(t.Context(), d, favourite{}, classes, 1, 2)
	want := []Module{
		{"1", []int{0, 1}, []int{0, 3}, []int{0}, []Link{{0, 1}, {1, 0}}},
		{"2", []int{2}, []int{3}, []int{0, 3}, []Link{{2, 0}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
