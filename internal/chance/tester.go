package chance

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/propagate"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/task"
)

// A Scorer passes use the scores of each query, from any goroutine and in any order. They are good until use returns.
type Scorer func(queries []score.Query, use func(i int, scores []float64)) error

// A Tester tests one model's rankings against chance queries.
type Tester struct {
	propagate.Graph
	Phenotypes *ontology.Annotations // or nil
	Score      Scorer
	Digest     []byte // determines all of the model's scores; nil keeps them out of the cache
}

// A Ranking is a query with the genes to test.
type Ranking struct {
	Query score.Query
	Genes []Gene
}

// A Gene is one of a ranking. The test compares ranks for P, as the scale of scores differs between queries:
//
//	P = (1 + chance queries that rank it at least as high) / (1 + chance queries)
//	Z = (Score - mean of its chance scores) / their standard deviation
type Gene struct {
	score.Listed
	P, Z float64
}

const (
	// queriesAtOnce bounds the rankings in memory, and in one entry of the cache.
	queriesAtOnce = 1024
	// shallow is the depth that chance rankings are kept to. If a gene to test lies deeper, they are kept whole.
	shallow = 1000
)

// Test sets each gene's P and Z, from so many chance queries for each make of query.
func (t Tester) Test(ctx context.Context, rankings []Ranking, permutations int) error {
	sampler := newSampler(t.Graph, t.Phenotypes)
	byMake := map[string][]Ranking{}
	for _, r := range rankings {
		if len(r.Genes) > 0 {
			name := sampler.makeOf(r.Query)
			byMake[name] = append(byMake[name], r)
		}
	}
	bar := task.Begin("testing against chance", int64(len(byMake)*permutations))
	defer bar.Done()
	t.Score = t.Score.Shown(bar)
	for _, name := range slices.Sorted(maps.Keys(byMake)) {
		if err := t.testAlike(ctx, byMake[name], sampler.drawer(byMake[name][0].Query), permutations); err != nil {
			return err
		}
	}
	return nil
}

// Shown returns a scorer that adds each query to a bar.
func (s Scorer) Shown(bar task.Bar) Scorer {
	return func(queries []score.Query, use func(int, []float64)) error {
		return s(queries, func(i int, scores []float64) {
			use(i, scores)
			bar.Add(1)
		})
	}
}

// testAlike tests rankings of one make.
func (t Tester) testAlike(ctx context.Context, rankings []Ranking, draw func() score.Query, permutations int) error {
	c := newCount(t.Genes(), rankings)
	depth := shallow
	if c.deepest > shallow {
		depth = t.Genes()
	}
	total, answered := newMoments(t.Genes()), 0
	for left := permutations; left > 0; left -= queriesAtOnce {
		queries := make([]score.Query, min(left, queriesAtOnce))
		for i := range queries {
			queries[i] = draw()
		}
		r, err := t.cachedRecord(queries, depth)
		if err := cmp.Or(err, task.Err(ctx)); err != nil {
			return err
		}
		for _, o := range r.Orders {
			c.add(o)
		}
		total.add(r.Moments)
		answered += len(r.Orders)
	}
	for _, r := range rankings {
		for i, g := range r.Genes {
			r.Genes[i].P, r.Genes[i].Z = 1, total.z(g.Gene, g.Score)
		}
	}
	for _, watches := range c.watches {
		for _, w := range watches {
			w.gene.P = float64(1+w.asHigh) / float64(1+answered)
		}
	}
	return nil
}

// A count tallies the chance queries that rank each gene as high as the rankings do.
type count struct {
	watches [][]watch // for each gene, one for each ranking whose evidence reaches it
	deepest float64   // of their ranks
}

type watch struct {
	gene   *Gene
	rank   float64
	asHigh int
}

func newCount(genes int, rankings []Ranking) count {
	c := count{watches: make([][]watch, genes)}
	for _, r := range rankings {
		for i, g := range r.Genes {
			if rank := g.Overall.MeanRank(); g.Reached {
				c.watches[g.Gene] = append(c.watches[g.Gene], watch{gene: &r.Genes[i], rank: rank})
				c.deepest = max(c.deepest, rank)
			}
		}
	}
	return c
}

func (c count) add(o order) {
	for rank, tie := range o.ties() {
		if rank > c.deepest {
			return
		}
		for _, gene := range tie {
			for i, w := range c.watches[gene] {
				if rank <= w.rank {
					c.watches[gene][i].asHigh++
				}
			}
		}
	}
}
