package analysis

import (
	"slices"
	"testing"
)

func TestFusionBeatsTheWalksOnLaterLinks(t *testing.T) {
	results := must(Evaluate(t.Context(), loaded(t, "example", Options{}), HeldOut{"validation"}, NewFusion(), NewBiRW(), NewPRINCE(), NewRWRH()))
	for _, peer := range results[1:] {
		if got, theirs := results[0].Subset(NovelGene).MedianRank(), peer.Subset(NovelGene).MedianRank(); got >= theirs {
			t.Errorf("the median rank of novel genes is %v, and %v by %s", got, theirs, peer.Method)
		}
	}
}

func TestFusionSplitsItsScoreAmongEvidenceNoLaterThanTheLinks(t *testing.T) {
	ctx, d := t.Context(), *loaded(t, "example", Options{})
	want := []string{evidenceLinks, evidenceNetwork, evidencePhenotypes, evidenceWalk}
	for _, e := range d.Evidence {
		want = append(want, e.Name)
	}
	d.Evidence = append(slices.Clone(d.Evidence), Evidence{Name: "later", Year: d.Year + 1, Network: d.Network})
	model := must(NewFusion().Fit(ctx, &d))
	for _, q := range []Query{d.QueryFor(3), {Terms: d.Phenotypes.Terms(5)}, {Seeds: []int{1, 8}}} {
		scores := must(model.Score(ctx, q))
		for _, gene := range []int{8, slices.Index(scores, slices.Max(scores))} {
			var names []string
			sum := 0.0
			for _, part := range must(model.(combining).contributions(ctx, q, gene)) {
				names, sum = append(names, part.Evidence), sum+part.Score
			}
			closeTo(t, "the sum of the parts", []float64{sum, 1}, []float64{scores[gene], 1}, 1e-10)
			if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(want))) {
				t.Fatalf("the evidence is %v, want %v", names, want)
			}
		}
	}
}

func TestFusionIsCachedByContent(t *testing.T) {
	d := loaded(t, "example", Options{})
	fewer := *d
	fewer.Evidence = d.Evidence[1:]
	keys := map[string]bool{}
	for _, variant := range []*Dataset{d, &fewer, d.WithLinks(d.Links.Without(d.Links.All()[:1])), loaded(t, "example", Options{NoSelfLoops: true})} {
		keys[string(digest(variant))] = true
	}
	if len(keys) != 4 || !keys[string(digest(loaded(t, "example", Options{})))] {
		t.Errorf("four datasets have %d keys, or an equal dataset has another", len(keys))
	}
}
