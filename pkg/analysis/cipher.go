package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// CIPHER (Wu et al. 2008) scores a gene by the Pearson correlation, over the
// diseases, of the query's similarity to each with the gene's closeness to each.
// Closeness is the sum of exp(-hops²) to the disease's genes. A gene whose
// closeness is constant has no correlation, and scores -2.
type CIPHER struct {
	ShortestPaths bool // count paths of any length (SP), not only direct neighbours (DN)
}

// Name returns "cipher-sp" or "cipher-dn".
func (m CIPHER) Name() string {
	if m.ShortestPaths {
		return "cipher-sp"
	}
	return "cipher-dn"
}

// Fit readies the method for d.
func (m CIPHER) Fit(ctx context.Context, d *Dataset) (Model, error) { return fitBatch(ctx, d, m) }

func (CIPHER) check() error  { return nil }
func (m CIPHER) family() any { return m }

const noCorrelation = -2

// closenessAt is exp(-hops²), and zero from where its square would underflow.
var closenessAt = func() (table [256]float64) {
	for hops := range 19 {
		table[hops] = math.Exp(-float64(hops * hops))
	}
	return table
}()

// closeness holds the hops from every gene to every linked gene, the sources.
type closeness struct {
	d        *Dataset
	maxHops  int
	sources  []int
	sourceOf []int // of each link
	diseases []int32
	hops     []uint8   // genes by sources
	totals   []moments // of each gene's closeness to the diseases, with every link seen
}

type moments struct{ sum, squares float64 }

func (m CIPHER) prepare(ctx context.Context, d *Dataset, members []Method, _ int) (batch, error) {
	c := &closeness{d: d, maxHops: 1, diseases: d.Links.diseaseOfEach(), totals: make([]moments, d.Genes.Len())}
	if m.ShortestPaths {
		c.maxHops = unreached - 1
	}
	c.sources, c.sourceOf = d.Links.sources()
	var err error
	if c.hops, err = d.Network.hops(ctx, c.sources, c.maxHops); err != nil {
		return nil, err
	}
	all := c.linksBy(d.Links.Diseases(), trial{})
	err = task.Each(ctx, "", len(c.totals), func(gene int) error {
		c.totals[gene] = c.moments(gene, all)
		return nil
	})
	return func(width int) scorer {
		score := c.scorer(width)
		return func(trials []trial, emit func(int, vec.Block)) { emitToAll(members, score(trials), emit) }
	}, err
}

// linksBy lists, for each of the diseases, the sources that a trial sees it linked to.
func (c *closeness) linksBy(diseases []int, t trial) [][]int {
	lists := make([][]int, len(diseases))
	for i, disease := range diseases {
		for link := c.d.Links.byDisease.Start[disease]; link < c.d.Links.byDisease.Start[disease+1]; link++ {
			if t.sees(link) {
				lists[i] = append(lists[i], c.sourceOf[link])
			}
		}
	}
	return lists
}

// moments sums a gene's closeness, and its square, over diseases given by their sources.
func (c *closeness) moments(gene int, diseases [][]int) (m moments) {
	hops := c.hops[gene*len(c.sources):]
	for _, sources := range diseases {
		near := 0.0
		for _, source := range sources {
			near += closenessAt[hops[source]]
		}
		m.sum, m.squares = m.sum+near, m.squares+near*near
	}
	return m
}

// seenBy fills in each gene's moments without the links that a trial hides.
func (c *closeness) seenBy(t trial, dst []moments) {
	var touched []int
	for _, link := range t.hidden {
		touched = append(touched, int(c.diseases[link]))
	}
	touched = slices.Compact(touched)
	before, after, all := c.linksBy(touched, trial{}), c.linksBy(touched, t), c.linksBy(c.d.Links.Diseases(), t)
	for gene, total := range c.totals {
		out, in := c.moments(gene, before), c.moments(gene, after)
		dst[gene] = moments{total.sum - out.sum + in.sum, total.squares - out.squares + in.squares}
		if dst[gene].squares < total.squares/16 { // too much cancelled to trust what is left
			dst[gene] = c.moments(gene, all)
		}
	}
}

// scorer returns a function that scores a block of trials.
func (c *closeness) scorer(width int) func(trials []trial) vec.Block {
	genes, n := c.d.Genes.Len(), c.d.Diseases.Len()
	centred, scores, tile := vec.New(len(c.sources), width), vec.New(genes, width), vec.New(32, len(c.sources))
	row, seen := make([]float32, n), make([]moments, genes)
	var seenWithout []int32
	copy(seen, c.totals)

	// A query that is no disease adds a place for itself to every profile.
	type profile struct{ places, own, spread float64 }
	return func(trials []trial) vec.Block {
		clear(centred.Data)
		profiles := make([]profile, len(trials))
		for lane, t := range trials {
			self := c.d.Similarity.view(t.Query, row)
			similarities := widened(row)
			if t.Disease() == NoDisease {
				similarities = append(similarities, float64(self))
			}
			average, variance := meanAndVariance(similarities)
			places := float64(len(similarities))
			profiles[lane] = profile{places, float64(self) - average, variance * places}
			for link, source := range c.sourceOf {
				if t.sees(int32(link)) {
					*centred.At(source, lane) += similarities[c.diseases[link]] - average
				}
			}
		}
		for first := 0; first < genes; first += tile.Rows { // the covariances
			part := tile.Slice(0, min(tile.Rows, genes-first))
			for i, hops := range c.hops[first*part.Width:][:len(part.Data)] {
				part.Data[i] = closenessAt[hops]
			}
			part.Mul(scores.Slice(first, first+part.Rows), centred)
		}
		for lane, t := range trials {
			if !slices.Equal(seenWithout, t.hidden) {
				c.seenBy(t, seen)
				seenWithout = t.hidden
			}
			p, seeds := profiles[lane], c.d.Links.seeds(t)
			var linked, seeded []float64
			if len(seeds) > 0 {
				linked, seeded = c.toGenes(c.d.Links.visible(t, t.Disease())), c.toGenes(seeds)
			}
			for gene, m := range seen {
				score := scores.At(gene, lane)
				if len(seeds) > 0 {
					*score += p.own * seeded[gene]
					m.sum, m.squares = m.sum+seeded[gene], m.squares+seeded[gene]*(seeded[gene]+2*linked[gene])
				}
				if spread := m.squares - m.sum*m.sum/p.places; spread > 1e-12*m.squares && p.spread > 0 {
					*score /= math.Sqrt(spread) * math.Sqrt(p.spread)
				} else {
					*score = noCorrelation
				}
			}
		}
		return scores
	}
}

// toGenes returns every gene's closeness to a set of genes.
func (c *closeness) toGenes(genes []int) []float64 {
	near := make([]float64, c.d.Genes.Len())
	for group := range slices.Chunk(genes, searchWidth) {
		c.d.Network.search(group, c.maxHops, func(gene, _, hops int) { near[gene] += closenessAt[hops] })
	}
	return near
}
