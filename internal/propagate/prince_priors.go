package propagate

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/diffusion"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/similarity"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// priors forms PRINCE's Y for a block of trials, with a row for each source: a gene that has a link.
// The logistic function only rises, so a gene's nearest disease is found once for every C.
type priors struct {
	Graph
	offers
	linked             []int       // the diseases that have a link
	toLinks, toSources *vec.Sparse // from those diseases to their links, and on to the links' genes
	row                []float32

	ofDiseases, ofLinks vec.Block // the similarity of each linked disease, and the same for each link
	block               vec.Block // room for Y
}

// offers are what some trials give the genes, before the logistic function.
type offers struct {
	sources  []int
	lanes    int
	nearest  []float64 // sources by lanes: the similarity of each one's nearest disease
	unlinked []int     // its cells whose links are all hidden
	seeds    []seed
}

// allHidden stands in nearest for a source whose links are all hidden. It is below every similarity.
const allHidden = -1

type seed struct {
	gene, lane   int
	weight, self float64 // its prior is weight·L(self)
}

func newPriors(g Graph, width int) *priors {
	sources, sourceOf := g.Links.Sources()
	linked := g.Links.ByDisease.Occupied()
	return &priors{
		Graph: g, linked: linked, row: make([]float32, g.Diseases()),
		offers:     offers{sources: sources, lanes: width, nearest: make([]float64, len(sources)*width)},
		toLinks:    vec.NewSparse(sparse.Selection(g.Diseases(), g.Links.DiseaseOfEach()).SelectCols(linked)),
		toSources:  vec.NewSparse(sparse.Selection(len(sources), sourceOf).Transpose()),
		ofDiseases: vec.New(len(linked), width), ofLinks: vec.New(g.Links.Len(), width),
		block: vec.New(len(sources), width),
	}
}

// look finds each trial's greatest similarity to each source's diseases.
func (p *priors) look(trials []score.Trial) {
	p.unlinked, p.seeds = p.unlinked[:0], p.seeds[:0]
	for lane, t := range trials {
		self := t.View(p.Similarity, p.row)
		for k, disease := range p.linked {
			*p.ofDiseases.At(k, lane) = float64(p.row[disease])
		}
		for _, gene := range p.Links.Seeds(t) {
			p.seeds = append(p.seeds, seed{gene, lane, t.Weight(gene), float64(self)})
		}
	}
	p.toLinks.Mul(p.ofLinks, p.ofDiseases)
	for lane, t := range trials {
		for _, link := range t.Hidden {
			*p.ofLinks.At(int(link), lane) = allHidden
		}
	}
	for i := range p.nearest {
		p.nearest[i] = allHidden
	}
	p.toSources.Max(vec.Block{Rows: len(p.sources), Width: p.lanes, Data: p.nearest}, p.ofLinks)
	for i, alike := range p.nearest {
		if alike == allHidden {
			p.unlinked = append(p.unlinked, i)
		}
	}
}

// lane returns a copy of one trial's offers.
func (o offers) lane(lane int) offers {
	one := offers{sources: o.sources, lanes: 1, nearest: make([]float64, len(o.sources))}
	for source := range one.nearest {
		one.nearest[source] = o.nearest[source*o.lanes+lane]
		if one.nearest[source] == allHidden {
			one.unlinked = append(one.unlinked, source)
		}
	}
	for _, s := range o.seeds {
		if s.lane == lane {
			s.lane = 0
			one.seeds = append(one.seeds, s)
		}
	}
	return one
}

// under sets dst to the priors of the sources, and returns those of the seeds that are none.
func (o offers) under(logistic similarity.Logistic, dst []float64) (extras []diffusion.Extra) {
	logistic.Apply(dst, o.nearest)
	for _, i := range o.unlinked {
		dst[i] = 0
	}
	for _, s := range o.seeds {
		prior := s.weight * logistic.At(s.self)
		if source, isSource := slices.BinarySearch(o.sources, s.gene); isSource {
			cell := &dst[source*o.lanes+s.lane]
			*cell = max(*cell, prior)
		} else {
			extras = append(extras, diffusion.Extra{Node: s.gene, Lane: s.lane, Prior: prior})
		}
	}
	return extras
}
