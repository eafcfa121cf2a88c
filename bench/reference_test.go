package bench

// The work of "reference.py time", timed after loading as it is there.

import (
	"os"
	"runtime"
	"testing"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/store"
	"github.com/phenowalk/phenowalk/internal/testenv"
	"github.com/phenowalk/phenowalk/pkg/analysis"
)

func BenchmarkBiRWCV(b *testing.B) {
	d := paper(b, analysis.Options{})
	for b.Loop() {
		r := must(analysis.Evaluate(b.Context(), d, analysis.CrossValidation{Folds: 100}, analysis.NewBiRW()))[0]
		for _, n := range cutoffs {
			r.AUC(n)
		}
	}
}

func BenchmarkPRINCESweep(b *testing.B) {
	d, networks := liInputs(b)
	var grid []analysis.Method
	for c := -25.0; c <= -5; c++ {
		grid = append(grid, analysis.PRINCE{Alpha: 0.9, C: c})
	}
	for b.Loop() {
		d.Network = d.Network.WithoutSelfLoops() // a new network, so that each run solves it anew
		for _, name := range []string{"Lin", "Sqrt", "Maxmin", "Tanimoto", "mimMiner", "Combination"} {
			must(analysis.Evaluate(b.Context(), d.WithSimilarity(networks[name]), analysis.LeaveOneOut{}, grid...))
		}
	}
}

// As in the reference, the terms' ancestors and information content are part of the work.
func BenchmarkResnik(b *testing.B) {
	terms := must(format.Ontology(download(b, "hp_2026-02-16.obo.gz")))
	described := must(format.Annotations(download(b, "phenotype_2025-05-06.hpoa.gz")))
	ids, position := make([]string, len(terms)), map[string]int{}
	for i, term := range terms {
		ids[i], position[term.ID] = term.ID, i
	}
	for i, term := range terms {
		if current, ok := position[term.ReplacedBy]; ok {
			position[term.ID] = current
		}
		for _, id := range term.AltIDs {
			position[id] = i
		}
	}
	positions := func(ids []string) (found []int) {
		for _, id := range ids {
			if i, ok := position[id]; ok {
				found = append(found, i)
			}
		}
		return found
	}
	var parents, annotated [][]int
	for _, term := range terms {
		parents = append(parents, positions(term.Parents))
	}
	for _, ids := range described.Terms {
		if found := positions(ids); len(found) > 0 {
			annotated = append(annotated, found)
		}
	}
	for b.Loop() {
		b.StopTimer()
		runtime.GC() // the reference, too, frees one run's matrix before the next
		b.StartTimer()
		ontology := must(analysis.NewOntology(must(analysis.NewIndex(ids, nil)), parents))
		must(must(analysis.NewAnnotations(ontology, annotated)).Resnik(b.Context()))
	}
	b.ReportMetric(float64(len(annotated)), "diseases")
}

func download(t testing.TB, name string) *os.File {
	testenv.RequireMirror(t)
	cache := must(store.Open())
	must(0, cache.Fetch(t.Context(), must(store.Sources(name))...))
	file := must(os.Open(cache.Path(name)))
	t.Cleanup(func() { file.Close() })
	return file
}
