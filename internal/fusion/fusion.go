// Package fusion learns from the known links how to combine all kinds of evidence.
//
// Diseases like the query vote for their genes. A gene's features say how near it is to
// those votes in each network, each collection of gene sets and each table of measures. A small
// neural network, trained to find links that were hidden from the features, turns them into a score.
//
//	evidence.go, space.go  lay the evidence out for products
//	votes.go, terms.go     from queries to votes
//	features.go, spread.go from votes to features
//	ranker.go              from features to scores
//	patients.go            adds the described diseases that fit a patient
//	train.go, sample.go    choose what the networks learn from, in the order of order.go
package fusion

import (
	"context"
	"sync"

	"github.com/phenowalk/phenowalk/internal/digest"
	"github.com/phenowalk/phenowalk/internal/learn"
	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/patient"
	"github.com/phenowalk/phenowalk/internal/propagate"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/similarity"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// Settings are fusion's parameters.
type Settings struct {
	Novelty  float64 // the weight in training of a hidden link to a gene with no other
	Patients float64 // the weight of a patient's described diseases; no part of training
	Seed     int
}

// Data is all that fusion may learn from.
type Data struct {
	propagate.Graph
	DiseaseIDs, GeneIDs []string
	Evidence            []Evidence

	// These are nil without phenotypes.
	Phenotypes *ontology.Annotations
	Modes      []ontology.Modes      // of each disease
	Patients   func() *patient.Model // of the same phenotypes and links
}

// Evidence is a further source of knowledge about genes. Any of its kinds may be missing.
type Evidence struct {
	Name     string
	Network  *sparse.Matrix // genes by genes
	Sets     *sparse.Matrix // sets by genes
	Matches  *sparse.Matrix // the phenotypes' terms by the sets that mean the same
	Measures vec.Single     // genes by measures; NaN where one is missing
}

// Digest hashes all of the data that training reads, but the similarity.
func (d Data) Digest() []byte {
	parts := []any{d.DiseaseIDs, d.GeneIDs, d.Links.ByDisease, d.Network, d.Neighbours, d.Modes}
	if a := d.Phenotypes; a != nil {
		parts = append(parts, a.Terms, a.Graph.Parents, a.Information)
	}
	for _, e := range d.Evidence {
		parts = append(parts, e.Network, e.Sets, e.Matches, e.Measures.Data)
	}
	return digest.Of(parts...)
}

// A Model is fitted to one set of links, so its trials hide none.
type Model struct {
	*ranker
	patientWeight float64
	linkedGenes   []int     // no other has a described disease
	scorers       sync.Pool // of *scorer
}

// Fit trains a model, or takes from the cache one that was trained on the same data.
func Fit(ctx context.Context, d Data, s Settings) (*Model, error) {
	key := func() []byte { return digest.Of(s.Novelty, s.Seed, d.Digest()) }
	trained := func() (learn.Ranker, error) { return train(ctx, d, s) }
	network, err := similarity.Cached(d.Similarity, "fusion", key, trained)
	if err != nil {
		return nil, err
	}
	e, err := newEvidence(ctx, d)
	if err != nil {
		return nil, err
	}
	if d.Patients != nil {
		go d.Patients() // on a core that the rest leaves idle
	}
	m := &Model{ranker: newRanker(newFeaturer(e, d.Links), network), patientWeight: s.Patients}
	m.linkedGenes = d.Links.ByGene.Occupied()
	m.scorers.New = func() any { return m.newScorer() }
	return m, nil
}

// Scorer is the model's [score.Batch].
func (m *Model) Scorer(width int) score.Scorer {
	return func(trials []score.Trial, emit func(int, vec.Block)) {
		s := m.scorers.Get().(*scorer)
		defer m.scorers.Put(s)
		trials = m.withOwnModes(trials)
		scores := s.score(trials)
		m.addDescribed(trials, scores)
		if width == 1 {
			scores = vec.Block{Rows: scores.Rows, Width: 1, Data: scores.Lane(0)}
		}
		emit(0, scores)
	}
}

// withOwnModes gives each query that states no mode of inheritance those of its disease.
func (m *Model) withOwnModes(trials []score.Trial) []score.Trial {
	out := make([]score.Trial, len(trials))
	for i, t := range trials {
		if t.Inheritance == 0 && t.Disease != score.NoDisease && m.Modes != nil {
			t.Inheritance = m.Modes[t.Disease]
		}
		out[i] = t
	}
	return out
}

// A Contribution is what one kind of evidence added to a score.
type Contribution struct {
	Evidence string
	Score    float64
}

// Contributions splits a gene's score among the kinds of evidence.
func (m *Model) Contributions(q score.Query, gene int) []Contribution {
	s := m.scorers.Get().(*scorer)
	defer m.scorers.Put(s)
	scores := s.score(m.withOwnModes([]score.Trial{{Query: q}}))
	asNew := *scores.At(gene, 0)
	parts := s.split(gene, asNew)
	if m.isPatient(q) {
		m.addDescribed([]score.Trial{{Query: q}}, scores)
		parts = append(parts, Contribution{EvidenceDescribed, *scores.At(gene, 0) - asNew})
	}
	return parts
}
