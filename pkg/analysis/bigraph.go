package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
)

// LongestBigraph is the longest path, in steps, that [Bigraphs] follows.
const LongestBigraph = 3

// A Bigraph is Xie et al.'s circular bigraph: two links, a path between their
// diseases and a path between their genes. It is said to cover Link.
type Bigraph struct {
	Link, Partner           Link
	DiseaseSteps, GeneSteps int
}

// Length returns the steps of the longer path.
func (b Bigraph) Length() int { return max(b.DiseaseSteps, b.GeneSteps) }

// Bigraphs finds the circular bigraphs that cover links.
type Bigraphs struct {
	// OtherGene, if set, counts only bigraphs whose two links have different genes.
	OtherGene bool

	network *Network
	nearest [][]int
	around  [][]hop                    // from each disease, nearest first
	within  [LongestBigraph + 1][]byte // bit (a, b) of within[k]: gene b is at most k steps from a
	stride  int                        // bytes in a row of within
}

type hop struct{ disease, steps int32 }

// NewBigraphs prepares a search of d's two networks. A disease path goes from
// each disease to one of its own most similar neighbours, so it has a direction.
func NewBigraphs(ctx context.Context, d *Dataset, neighbours int) (*Bigraphs, error) {
	if d == nil || d.Network == nil || d.Similarity == nil {
		return nil, errors.New("analysis: bigraphs need a dataset with a network and a similarity")
	}
	genes := d.Network.Len()
	if neighbours < 1 || neighbours > 50 || genes > 50_000 {
		return nil, errors.New("analysis: bigraphs take 1 to 50 neighbours and up to 50,000 genes")
	}
	nearest, err := d.Similarity.Nearest(ctx, neighbours)
	if err != nil {
		return nil, err
	}
	b := &Bigraphs{network: d.Network, nearest: nearest, around: make([][]hop, len(nearest)), stride: (genes + 7) / 8}
	seenFrom := slices.Repeat([]int{NoDisease}, len(nearest))
	for start := range nearest {
		queue := []hop{{int32(start), 0}}
		seenFrom[start] = start
		for i := 0; i < len(queue) && queue[i].steps < LongestBigraph; i++ {
			for _, next := range nearest[queue[i].disease] {
				if seenFrom[next] != start {
					queue, seenFrom[next] = append(queue, hop{int32(next), queue[i].steps + 1}), start
				}
			}
		}
		b.around[start] = queue
	}
	for k := range b.within {
		b.within[k] = make([]byte, genes*b.stride)
		if err := task.Each(ctx, "", genes, func(gene int) error {
			row := b.row(k, gene)
			row[gene/8] |= 1 << (gene % 8)
			if k > 0 {
				for _, next := range d.Network.Neighbours(gene) {
					for i, bits := range b.row(k-1, next) {
						row[i] |= bits
					}
				}
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *Bigraphs) row(steps, gene int) []byte { return b.within[steps][gene*b.stride:][:b.stride] }

func hasBit(row []byte, i int) bool { return row[i>>3]&(1<<(i&7)) != 0 }

// geneSteps is the distance between two genes, or LongestBigraph+1 if it is greater.
func (b *Bigraphs) geneSteps(from, to int) (steps int) {
	for steps <= LongestBigraph && !hasBit(b.row(steps, from), to) {
		steps++
	}
	return steps
}

// A finder covers links disease by disease. It lists the links around a disease
// once for all its genes, and only as far out as one of them needs.
type finder struct {
	*Bigraphs
	genesOf  [][]int
	partners []int32 // the genes of the diseases listed so far, nearest disease first
	ends     []int   // of each listed disease's genes
}

// listWithin extends the list to the diseases within so many steps, and returns their genes.
func (f *finder) listWithin(around []hop, steps int) []int32 {
	for i := len(f.ends); i < len(around) && int(around[i].steps) <= steps; i++ {
		for _, gene := range f.genesOf[around[i].disease] {
			f.partners = append(f.partners, int32(gene))
		}
		f.ends = append(f.ends, len(f.partners))
	}
	return f.partners
}

// cover appends a shortest bigraph for each link that has one.
func (f *finder) cover(coverage Coverage) Coverage {
	var open []int // the disease's genes that are not covered yet
	for disease, genes := range f.genesOf {
		f.partners, f.ends, open = f.partners[:0], f.ends[:0], append(open[:0], genes...)
		for length := 1; length <= LongestBigraph && len(open) > 0; length++ {
			partners := f.listWithin(f.around[disease], length)
			open = slices.DeleteFunc(open, func(gene int) bool {
				near := f.row(length, gene)
				for i, partner := range partners {
					if hasBit(near, int(partner)) && (int(partner) != gene || i >= len(genes) && !f.OtherGene) {
						k, _ := slices.BinarySearch(f.ends, i+1)
						other := f.around[disease][k]
						coverage = append(coverage, Bigraph{Link{disease, gene}, Link{int(other.disease), int(partner)},
							int(other.steps), f.geneSteps(gene, int(partner))})
						return true
					}
				}
				return false
			})
		}
	}
	return coverage
}

func (b *Bigraphs) check(links *Links) error {
	if links == nil || links.byDisease.Rows != len(b.nearest) || links.byDisease.Cols != b.network.Len() {
		return errors.New("analysis: the links are not of the bigraphs' dataset")
	}
	return nil
}

// Coverage holds a shortest bigraph for each link that has one.
type Coverage []Bigraph

// Within counts the links that a bigraph of at most the given length covers.
func (c Coverage) Within(length int) (n int) {
	for _, b := range c {
		if b.Length() <= length {
			n++
		}
	}
	return n
}

// Of keeps the links of the given diseases.
func (c Coverage) Of(diseases []int) Coverage {
	return slices.DeleteFunc(slices.Clone(c), func(b Bigraph) bool { return !slices.Contains(diseases, b.Link.Disease) })
}

// Cover finds, for each link, a shortest bigraph that it forms with another.
func (b *Bigraphs) Cover(links *Links) (Coverage, error) {
	if err := b.check(links); err != nil {
		return nil, err
	}
	genesOf := make([][]int, len(b.nearest))
	for disease := range genesOf {
		genesOf[disease] = links.GenesOf(disease)
	}
	return (&finder{Bigraphs: b, genesOf: genesOf}).cover(nil), nil
}

// A Null is a way to draw random links.
type Null int

const (
	// UniformLinks draws as many links between any diseases and genes, as Xie et al. do.
	UniformLinks Null = iota
	// ShuffledLinks deals the links' own genes out again, so that well-connected
	// genes keep their share. It is the harder test. A link dealt twice counts once.
	ShuffledLinks
)

// Randomised covers random links, run after run. Row k-1 of the result holds
// each run's count of links covered within length k.
func (b *Bigraphs) Randomised(ctx context.Context, links *Links, null Null, runs int, seed uint64) ([][]float64, error) {
	if err := b.check(links); err != nil {
		return nil, err
	}
	if runs < 1 || runs > 1e6 {
		return nil, fmt.Errorf("analysis: randomise 1 to a million times, not %d", runs)
	}
	counts := make([][]float64, LongestBigraph)
	for k := range counts {
		counts[k] = make([]float64, runs)
	}
	all := links.All()
	return counts, task.Workers(ctx, "randomising links", runs, func() func(int) error {
		genesOf, drawn := make([][]int, len(b.nearest)), make([]Link, len(all))
		f, coverage := &finder{Bigraphs: b, genesOf: genesOf}, Coverage(nil)
		add := func(disease, gene int) bool {
			isNew := !slices.Contains(genesOf[disease], gene)
			if isNew {
				genesOf[disease] = append(genesOf[disease], gene)
			}
			return isNew
		}
		return func(run int) error {
			random := rand.New(rand.NewPCG(seed, uint64(run)))
			for disease := range genesOf {
				genesOf[disease] = genesOf[disease][:0]
			}
			if null == ShuffledLinks {
				copy(drawn, all)
				random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
				for i, link := range all {
					add(link.Disease, drawn[i].Gene)
				}
			} else {
				for n := 0; n < len(all); {
					if add(random.IntN(len(genesOf)), random.IntN(b.network.Len())) {
						n++
					}
				}
			}
			coverage = f.cover(coverage[:0])
			for k := range counts {
				counts[k][run] = float64(coverage.Within(k + 1))
			}
			return nil
		}
	})
}

// diseaseSteps is the distance from one disease to another, or LongestBigraph+1 if it is greater.
func (b *Bigraphs) diseaseSteps(from, to int) int {
	for _, r := range b.around[from] {
		if int(r.disease) == to {
			return int(r.steps)
		}
	}
	return LongestBigraph + 1
}

// Between returns the bigraph that two links form, and whether they form one.
func (b *Bigraphs) Between(link, partner Link) (Bigraph, bool) {
	for _, l := range []Link{link, partner} {
		if !within(l.Disease, len(b.nearest)) || !within(l.Gene, b.network.Len()) {
			return Bigraph{}, false
		}
	}
	g := Bigraph{link, partner, b.diseaseSteps(link.Disease, partner.Disease), b.geneSteps(link.Gene, partner.Gene)}
	return g, link != partner && g.Length() <= LongestBigraph
}

// Paths lists the diseases and the genes along a bigraph, from its link to its
// partner. Both are nil if those two form none.
func (b *Bigraphs) Paths(g Bigraph) (diseases, genes []int) {
	if _, ok := b.Between(g.Link, g.Partner); !ok {
		return nil, nil
	}
	nearest := func(disease int) []int { return b.nearest[disease] }
	return descend(g.Link.Disease, g.Partner.Disease, nearest, b.diseaseSteps),
		descend(g.Link.Gene, g.Partner.Gene, b.network.Neighbours, b.geneSteps)
}

// descend follows a shortest path.
func descend(from, to int, neighbours func(int) []int, distance func(from, to int) int) []int {
	path := []int{from}
	for left := distance(from, to); left > 0; left-- {
		next := neighbours(path[len(path)-1])
		path = append(path, next[slices.IndexFunc(next, func(node int) bool { return distance(node, to) < left })])
	}
	return path
}
