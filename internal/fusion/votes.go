package fusion

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// voters are the diseases that have a link. Each votes for its genes, as strongly as it is like the query.
type voters struct {
	*evidence
	links    score.Links
	diseases []int
	share    *matrix // genes by voters: a voter shares its vote among its genes
	all      *matrix // one row, for the mean or the greatest over the voters

	// These are nil without phenotypes.
	vectors    *termVectors
	meanCosine []float32 // of each voter with all
}

func newVoters(e *evidence, links score.Links) *voters {
	v := &voters{evidence: e, links: links, diseases: links.ByDisease.Occupied()}
	v.share = vec.LayOut[float32](links.ByDisease.SelectRows(v.diseases).Normalised(1, 0).Transpose())
	v.all = vec.LayOut[float32](sparse.Selection(1, make([]int, len(v.diseases))).Transpose().Normalised(1, 0))
	if a := e.Phenotypes; a != nil {
		v.vectors = newTermVectors(a, v.diseases)
		product, cosines := v.vectors.product(), newBlock(len(v.diseases))
		product.cosines(cosines, product.mixture(v.equalBallots()), 0)
		v.meanCosine = cosines.Lane(0)
	}
	return v
}

// equalBallots gives every voter the same weight, with a sum of one.
func (v *voters) equalBallots() block {
	ballots := newBlock(len(v.diseases))
	fill(ballots.Data, 1/float32(len(v.diseases)))
	return ballots
}

// A likeness is one measure of how like each query of a block the voters are.
type likeness struct {
	ofVoters      block   // voters by lanes
	ofSelf        perLane // of each query to itself
	nearest       block   // genes by lanes: the greatest over a gene's voters
	highest, mean block   // one row: over all voters
}

// A poll takes the votes for a block of queries. The blocks of votes have a row for each gene.
type poll struct {
	*voters
	similarity *likeness // the dataset's own; nil if it is not used
	cosine     *likeness // of the vectors of terms; nil without phenotypes, as is the next
	cover      *likeness // the share of the query's squared length that a voter has too
	likenesses []*likeness

	// Votes by a high power of likeness come from the nearest few diseases, and votes by a low power from
	// many. Both have a mean of one over the genes. A query also votes for its own known genes.
	sharp, broad tally
	// Votes by ridge regression on the cosines, in which a crowd of like diseases counts once.
	regressed tally

	terms block // the queries' vectors, at a length of one
	size  block // one row: how many terms a query implies
	modes block // a row for each mode of inheritance: one where a query has it

	row     []float32 // scratch space
	ballots block
	product termProduct
	solver  *vec.Solver[float32]
}

func (v *voters) newPoll() *poll {
	genes, voters := v.Genes(), len(v.diseases)
	p := &poll{voters: v, ballots: newBlock(voters)}
	p.sharp.block, p.broad.block = newBlock(genes), newBlock(genes)
	p.modes = newBlock(len(ontology.ModeNames))
	newLikeness := func() *likeness {
		l := &likeness{newBlock(voters), vec.Same[float32](1), newBlock(genes), newBlock(1), newBlock(1)}
		p.likenesses = append(p.likenesses, l)
		return l
	}
	if v.walk != nil {
		p.similarity, p.row = newLikeness(), make([]float32, v.Diseases())
	}
	if v.Phenotypes != nil {
		terms := v.Phenotypes.Graph.Len()
		p.cosine, p.cover = newLikeness(), newLikeness()
		p.terms, p.size, p.regressed.block = newBlock(terms), newBlock(1), newBlock(genes)
		p.product, p.solver = v.vectors.product(), vec.NewSolver[float32](voters, vec.Lanes)
	}
	return p
}

// take fills in the votes for a block of trials.
func (p *poll) take(trials []score.Trial) {
	known := make([][]int, len(trials))
	clear(p.modes.Data)
	for lane, t := range trials {
		known[lane] = p.links.Known(t)
		for mode := range p.modes.Rows {
			if t.Inheritance.Has(mode) {
				*p.modes.At(mode, lane) = 1
			}
		}
	}
	if p.similarity != nil {
		p.compareBySimilarity(trials)
	}
	if p.cosine != nil {
		p.compareByTerms(trials)
		p.regress()
	}
	for _, l := range p.likenesses {
		p.summarise(l, trials, known)
	}
	p.sharp.unlinked = p.unlinked(slices.Concat(known...))
	p.broad.unlinked = p.sharp.unlinked
	p.cast(p.sharp.block, sharpPowers, trials, known)
	p.cast(p.broad.block, broadPowers, trials, known)
}

func (p *poll) compareBySimilarity(trials []score.Trial) {
	clear(p.similarity.ofVoters.Data)
	for lane, t := range trials {
		p.similarity.ofSelf[lane] = t.View(p.Similarity, p.row)
		for voter, disease := range p.diseases {
			*p.similarity.ofVoters.At(voter, lane) = p.row[disease]
		}
	}
}

func (p *poll) compareByTerms(trials []score.Trial) {
	clear(p.terms.Data)
	for lane, t := range trials {
		terms := t.Terms
		if len(terms) == 0 && t.Disease != score.NoDisease {
			terms = p.Phenotypes.Terms.Columns(t.Disease)
		}
		implied := p.Phenotypes.Graph.Implied(terms...)
		for _, term := range implied {
			*p.terms.At(term, lane) = float32(p.Phenotypes.Information[term])
		}
		p.size.Data[lane] = float32(len(implied))
	}
	perQueryLength := unitLanes(p.terms)
	p.product.cosines(p.cosine.ofVoters, p.terms, 0)
	for voter, length := range p.vectors.lengths { // cover = cosine · |voter| / |query|
		cover := p.cover.ofVoters.Row(voter)
		for lane, cosine := range p.cosine.ofVoters.Row(voter) {
			cover[lane] = cosine * float32(length) * perQueryLength[lane]
		}
	}
}

// regress writes each query as a mix of the voters, all taken from their mean. With K
// the voters' cosines with each other and c theirs with the query, the ballots b solve
//
//	(K + ridge·I) b = c,
//
// as nearly as a few steps of conjugate gradients do.
func (p *poll) regress() {
	const ridge, steps, tolerance = 5, 3, 1e-4
	cosines := p.solver.Residual
	copy(cosines.Data, p.cosine.ofVoters.Data)
	subtract(cosines, p.meanCosine, vec.Same[float32](1))
	centreLanes(cosines)
	p.solver.Solve(p.ballots, func(dst, src block) {
		copy(dst.Data, src.Data)
		p.product.cosines(dst, p.product.mixture(src), ridge)
		centreLanes(dst)
	}, steps, tolerance)
	p.share.Mul(p.regressed.block, p.ballots)
}

// summarise finds each gene's nearest disease, and each query's. A query stands in for its own disease.
func (p *poll) summarise(l *likeness, trials []score.Trial, known [][]int) {
	for lane, t := range trials {
		if own, isVoter := slices.BinarySearch(p.diseases, t.Disease); isVoter {
			*l.ofVoters.At(own, lane) = 0
		}
	}
	clear(l.nearest.Data)
	clear(l.highest.Data)
	p.share.Max(l.nearest, l.ofVoters)
	p.all.Max(l.highest, l.ofVoters)
	p.all.Mul(l.mean, l.ofVoters)
	for lane, genes := range known {
		for _, gene := range genes {
			*l.nearest.At(gene, lane), l.highest.Data[lane] = l.ofSelf[lane], l.ofSelf[lane]
		}
	}
}

// powers are those of the similarity and of the cosine that make a ballot.
type powers struct{ similarity, cosine int }

// The powers where a dataset has both measures, only the similarity, or only the cosine.
var (
	sharpPowers = [3]powers{{2, 2}, {6, 0}, {0, 4}}
	broadPowers = [3]powers{{0, 2}, {3, 0}, {0, 2}}
)

// otherMode scales the ballot of a voter that is not known to be inherited as the query is.
const otherMode = 0.2

// cast sets dst to the votes under some powers.
func (p *poll) cast(dst block, choices [3]powers, trials []score.Trial, known [][]int) {
	fill(p.ballots.Data, 1)
	own := vec.Same[float32](1) // each query's ballot for its known genes
	raise := func(l *likeness, power int) {
		for range power {
			multiply(p.ballots.Data, l.ofVoters.Data)
			multiply(own[:], l.ofSelf[:])
		}
	}
	by := choices[0]
	if p.cosine == nil {
		by = choices[1]
	} else if p.similarity == nil {
		by = choices[2]
	}
	raise(p.similarity, by.similarity)
	raise(p.cosine, by.cosine)
	for lane, t := range trials {
		if t.Inheritance == 0 || p.Modes == nil {
			continue
		}
		for voter, disease := range p.diseases {
			if p.Modes[disease]&t.Inheritance == 0 {
				*p.ballots.At(voter, lane) *= otherMode
			}
		}
	}

	var scale perLane
	totals := p.ballots.Sums()
	for lane, genes := range known {
		if len(genes) > 0 {
			totals[lane] += own[lane]
		}
		scale[lane] = ratio(float32(dst.Rows), totals[lane])
	}
	p.ballots.Scale(scale)
	p.share.Mul(dst, p.ballots)
	for lane, genes := range known {
		for _, gene := range genes {
			*dst.At(gene, lane) += scale[lane] * own[lane] * float32(trials[lane].Weight(gene)) / float32(len(genes))
		}
	}
}
