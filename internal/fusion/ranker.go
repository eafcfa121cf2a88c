package fusion

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/learn"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/stats"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A ranker is the trained network with the features of all known links. It scores genes for a
// disease whose gene is still to be found: a gene's score, less that of the query's average features.
type ranker struct {
	*featurer
	network     learn.Ranker
	averageGene []float32  // the mean of each feature of genes
	fromGenes   vec.Single // what those features add to each unit: a row for each gene, and the average gene's
}

func newRanker(f *featurer, network learn.Ranker) *ranker {
	r := &ranker{featurer: f, network: network}
	ofGenes := vec.Zeros[float32](f.Genes()+1, len(f.ofGenes))
	r.averageGene = ofGenes.Row(f.Genes())
	for i, feature := range f.ofGenes {
		for gene, x := range feature.values.Data {
			*ofGenes.At(gene, i) = x
		}
		r.averageGene[i] = float32(stats.MeanOf(feature.values.Data, func(x float32) float64 { return float64(x) }))
	}
	r.fromGenes = product(ofGenes, network.Hidden.Slice(0, ofGenes.Width))
	return r
}

// A scorer holds one goroutine's scratch space.
type scorer struct {
	*ranker
	features    *featureBlock
	ofQueries   block
	fromQueries block // what those features add to each unit
	averagePair block // the mean over the genes of each feature of the pair
	sums        block
	scores      vec.Block
}

func (r *ranker) newScorer() *scorer {
	b := r.newBlock()
	return &scorer{
		ranker: r, features: b, ofQueries: newBlock(len(b.ofQueries)), fromQueries: newBlock(len(r.network.Output)),
		averagePair: newBlock(len(b.ofPairs)), sums: newBlock(r.Genes()), scores: vec.New(r.Genes(), vec.Lanes),
	}
}

// score returns a lane of scores for each trial, which is good until the next call.
func (s *scorer) score(trials []score.Trial) vec.Block {
	s.features.form(trials)
	s.features.takeLogarithms()
	for i, f := range s.features.ofQueries {
		copy(s.ofQueries.Row(i), f.values.Data)
	}
	var pairs, averages [][]float32
	for i, f := range s.features.ofPairs {
		for lane, sum := range f.values.Sums() {
			*s.averagePair.At(i, lane) = sum / float32(s.Genes())
		}
		pairs, averages = append(pairs, f.values.Data), append(averages, s.averagePair.Row(i))
	}

	hidden, firstOfPairs := s.network.Hidden, len(s.ofGenes)+s.ofQueries.Rows
	hidden.Slice(len(s.ofGenes), firstOfPairs).MulTransposed(s.fromQueries, s.ofQueries)
	units := vec.Units{
		Weights: hidden.Slice(firstOfPairs, hidden.Rows), QueryBias: s.fromQueries, Output: s.network.Output,
	}
	units.ItemBias = s.fromGenes.Slice(0, s.Genes())
	units.Score(s.sums, pairs)
	baseline := newBlock(1)
	units.ItemBias = s.fromGenes.Slice(s.Genes(), s.Genes()+1)
	units.Score(baseline, averages)
	for gene := range s.Genes() {
		scores, sums := (*[vec.Lanes]float64)(s.scores.Row(gene)), (*perLane)(s.sums.Row(gene))
		for lane, base := range (*perLane)(baseline.Data) {
			scores[lane] = float64(sums[lane]) - float64(base)
		}
	}
	return s.scores
}

// split divides a gene's score, for the first query of the last block, among the kinds of evidence.
func (s *scorer) split(gene int, total float64) (parts []Contribution) {
	b := s.features
	features := slices.Concat(b.ofGenes, b.ofQueries, b.ofPairs)
	average := slices.Concat(s.averageGene, s.ofQueries.Lane(0), s.averagePair.Lane(0))
	for i, share := range s.network.Split(average, b.appendRow(nil, gene, 0)) {
		name := features[i].evidence
		k := slices.IndexFunc(parts, func(c Contribution) bool { return c.Evidence == name })
		if k < 0 {
			k, parts = len(parts), append(parts, Contribution{Evidence: name})
		}
		parts[k].Score += share
		total -= share
	}
	parts[0].Score += total // what single precision has rounded away
	return parts
}
