package fusion

import (
	"math"
	"sync"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A feature is of a gene, of a query, or of the pair; the ranker takes them in that order.
// Those of a gene are formed once for each set of links, and the rest for each block of queries.
type feature struct {
	evidence string
	values   vec.Single // of a gene: one column; of a query: one row; of the pair: genes by lanes
	floor    float32    // if positive, the ranker gets ln(1 + value/floor)
}

// The floors of votes, whose mean is one: as cast, and after one and two steps on a network.
const voteFloor, oneStepFloor, twoStepFloor = 5, 0.5, 0.2

// A featurer is the evidence with one set of links.
type featurer struct {
	*voters
	ofGenes []feature
	usual   [][]float32 // for each space, the mean profile of all disease genes
	birw    score.Batch // or nil
}

// newFeaturer forms the features of genes. Many come from the background: an equal vote
// from every disease. Beside it, the ranker can tell what is particular to a query.
func newFeaturer(e *evidence, links score.Links) *featurer {
	f := &featurer{voters: newVoters(e, links)}
	if e.walk != nil {
		f.birw = e.walk.Over(links).Batch(birw)
	}
	const diseaseGenes, allGenes = 0, 1 // the lanes of the background
	background := f.share.Times(f.equalBallots())
	genes := make([]int, e.Genes())
	for gene := range genes {
		genes[gene], *background.At(gene, allGenes) = gene, 1
	}
	scaleSums(background, float32(e.Genes()))

	ones := make([]float32, e.Genes())
	fill(ones, 1)
	f.addGenes(evidenceLinks, ones, 0) // the constant
	f.addGenes(evidenceLinks, rowCounts(links.ByGene), 1)
	f.addGenes(evidenceLinks, f.hasDisease(func(int32) bool { return true }), 0)
	for mode := range ontology.ModeNames {
		f.addGenes(evidenceLinks, f.hasDisease(func(d int32) bool { return e.Modes != nil && e.Modes[d].Has(mode) }), 0)
	}
	for _, n := range e.networks {
		oneStep := n.step.Times(background)
		f.addGenes(n.name, n.neighbours, 1)
		f.addGenes(n.name, oneStep.Lane(diseaseGenes), oneStepFloor)
		f.addGenes(n.name, n.step.Times(oneStep).Lane(diseaseGenes), twoStepFloor)
	}
	unlinked := e.unlinked(genes)
	for _, s := range e.spaces {
		profile, fit := newBlock(s.axes), newBlock(e.Genes())
		s.meanProfile(profile, tally{background, unlinked}, nil)
		f.usual = append(f.usual, profile.Lane(diseaseGenes))
		subtract(profile, profile.Lane(allGenes), vec.Same[float32](1))
		s.toGenes(fit, profile)
		f.addGenes(s.name, fit.Lane(diseaseGenes), 0) // how much more like a disease gene than like any gene
		f.addGenes(s.name, s.known, 1)
		for _, axis := range s.leading {
			f.addGenes(s.name, axis, 0)
		}
	}
	return f
}

func (f *featurer) addGenes(evidence string, values []float32, floor float64) {
	column := vec.Zeros[float32](len(values), 1)
	copy(column.Data, values)
	if floor > 0 {
		for gene, x := range values {
			column.Data[gene] = float32(math.Log1p(float64(x) / floor))
		}
	}
	f.ofGenes = append(f.ofGenes, feature{evidence: evidence, values: column})
}

// hasDisease is one for the genes that are linked to a disease of some kind.
func (f *featurer) hasDisease(isOfKind func(disease int32) bool) []float32 {
	has := make([]float32, f.Genes())
	f.links.ByDisease.Each(func(disease, gene int32, _ float64) {
		if isOfKind(disease) {
			has[gene] = 1
		}
	})
	return has
}

// A featureBlock holds the features of a block of queries. It serves one goroutine.
type featureBlock struct {
	*featurer
	poll               *poll
	ofQueries, ofPairs []feature

	steps  []func([]score.Trial) // each forms some features from the poll, apart from the others
	strong []block               // the features in which a high value is strong evidence by itself
}

func (f *featurer) newBlock() *featureBlock {
	p := f.newPoll()
	b := &featureBlock{featurer: f, poll: p, strong: []block{p.sharp.block}}
	b.ofPairs = []feature{{evidenceDiseases, p.sharp.block, voteFloor}, {evidenceDiseases, p.broad.block, voteFloor}}
	for _, l := range p.likenesses {
		b.ofPairs = append(b.ofPairs, feature{evidenceDiseases, l.nearest, 0})
		b.addQueries(evidenceDiseases, l.highest, 0)
		b.addQueries(evidenceDiseases, l.mean, 0)
	}
	b.addQueries(evidenceDiseases, p.modes, 0)
	if f.Phenotypes != nil {
		b.ofPairs = append(b.ofPairs, feature{evidenceDiseases, p.regressed.block, 0})
		b.addQueries(evidenceDiseases, p.size, 1)
	}
	if f.birw != nil {
		b.addWalk()
	}
	for _, n := range f.networks {
		b.addNetwork(n)
	}
	for i, s := range f.spaces {
		b.addSpace(s, f.usual[i])
	}
	return b
}

// addQueries adds a feature for each row.
func (b *featureBlock) addQueries(evidence string, rows block, floor float32) {
	for row := range rows.Rows {
		b.ofQueries = append(b.ofQueries, feature{evidence, rows.Slice(row, row+1), floor})
	}
}

func (b *featureBlock) newPairs(evidence string, floor float32) block {
	// Were each to start on a page, a gene's features would all compete for one set of the cache.
	skipped := len(b.ofPairs)
	values := newBlock(skipped+b.Genes()).Slice(skipped, skipped+b.Genes())
	b.ofPairs = append(b.ofPairs, feature{evidence, values, floor})
	return values
}

// addWalk adds BiRW's scores, scaled to a mean of one.
func (b *featureBlock) addWalk() {
	const floor = 0.1
	walk, walked := b.birw(vec.Lanes), b.newPairs(evidenceWalk, floor)
	b.strong = append(b.strong, walked)
	b.steps = append(b.steps, func(trials []score.Trial) {
		walk(trials, func(_ int, scores vec.Block) { vec.Narrow(walked.Data, scores) })
		scaleSums(walked, float32(walked.Rows))
	})
}

// addNetwork adds the sharp votes after one and two steps.
func (b *featureBlock) addNetwork(n *network) {
	one, two := b.newPairs(n.name, oneStepFloor), b.newPairs(n.name, twoStepFloor)
	b.strong = append(b.strong, two)
	b.steps = append(b.steps, func([]score.Trial) {
		n.firstStep.spread(one, b.poll.sharp)
		n.step.Mul(two, one)
	})
}

// addSpace adds each gene's fit to the query's profiles: that of the broad votes less the
// usual one, that of the regressed votes, and that of the sets which match its terms.
func (b *featureBlock) addSpace(s *space, usual []float32) {
	var neighbours []*network
	if s.fromTerms != nil { // sets of phenotypes leave most genes undescribed; their neighbours can speak for them
		neighbours = b.networks
	}
	b.addFit(s, neighbours, func(profile block) { s.meanProfile(profile, b.poll.broad, usual) })
	if b.Phenotypes == nil {
		return
	}
	expected := b.addFit(s, nil, func(profile block) { s.toAxes(profile, b.poll.regressed) })
	b.addQueries(s.name, expected.Slice(0, len(s.leading)), 0) // such as how constrained the query's gene should be
	if s.fromTerms != nil {
		b.addFit(s, nil, func(profile block) { s.fromTerms.Mul(profile, b.poll.terms) })
	}
}

// addFit adds each gene's fit to a profile, which for sets is a cosine, and the mean fit of
// its neighbours in some networks. It returns the block that holds the profile.
func (b *featureBlock) addFit(s *space, networks []*network, form func(profile block)) block {
	profile, fit := newBlock(s.axes), b.newPairs(s.name, 0)
	if s.isSets() {
		b.strong = append(b.strong, fit)
	}
	var means []block
	for range networks {
		means = append(means, b.newPairs(s.name, 0))
	}
	b.steps = append(b.steps, func([]score.Trial) {
		form(profile)
		if s.isSets() {
			unitLanes(profile)
		}
		s.toGenes(fit, profile)
		for i, n := range networks {
			n.average.Mul(means[i], fit)
		}
	})
	return profile
}

// form fills in the features of some trials, short of their logarithms.
// A lone query spreads the steps over the cores; full blocks have a core each already.
func (b *featureBlock) form(trials []score.Trial) {
	b.poll.take(trials)
	var running sync.WaitGroup
	for _, step := range b.steps {
		if len(trials) == 1 {
			running.Go(func() { step(trials) })
		} else {
			step(trials)
		}
	}
	running.Wait()
}

// takeLogarithms finishes the features.
func (b *featureBlock) takeLogarithms() {
	for _, kind := range [][]feature{b.ofQueries, b.ofPairs} {
		for _, f := range kind {
			if f.floor > 0 {
				vec.RoughLog(f.values, f.floor)
			}
		}
	}
}

// width returns the number of features.
func (b *featureBlock) width() int { return len(b.ofGenes) + len(b.ofQueries) + len(b.ofPairs) }

// appendRow appends all the features of a gene, for one lane's query.
func (b *featureBlock) appendRow(row []float32, gene, lane int) []float32 {
	for i := range b.ofGenes {
		row = append(row, b.ofGenes[i].values.Data[gene])
	}
	for i := range b.ofQueries {
		row = append(row, b.ofQueries[i].values.Data[lane])
	}
	for i := range b.ofPairs {
		row = append(row, b.ofPairs[i].values.Data[gene*vec.Lanes+lane])
	}
	return row
}
