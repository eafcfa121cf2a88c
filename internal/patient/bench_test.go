package patient_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/phenowalk/phenowalk/internal/datasets"
	"github.com/phenowalk/phenowalk/internal/patient"
	"github.com/phenowalk/phenowalk/internal/testenv"
)

// BenchmarkCohort compares 1000 patients, each with up to eight signs of a random disease, with a new model.
func BenchmarkCohort(b *testing.B) {
	testenv.RequireMirror(b)
	d, err := datasets.Load(b.Context(), "current", datasets.Options{})
	if err != nil {
		b.Fatal(err)
	}
	random, described := rand.New(rand.NewPCG(1, 1)), d.Phenotypes.Terms.Occupied()
	cohort := make([]patient.Patient, 1000)
	for i := range cohort {
		terms := d.Phenotypes.Terms.Columns(described[random.IntN(len(described))])
		random.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
		cohort[i].Present = terms[:min(8, len(terms))]
	}
	for b.Loop() {
		m := patient.New(patient.Data{Annotations: d.Phenotypes.Annotations, Links: d.Links}, patient.Defaults)
		for some := range slices.Chunk(cohort, patient.Together) {
			m.CompareEach(some, func(int, *patient.Comparison) {})
		}
	}
}
