package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// DefaultMethod returns the method that ranks genes on d unless another is chosen:
// [Fusion] if d has further evidence to combine and enough links to learn from, and otherwise [BiRW].
func DefaultMethod(d *Dataset) Method {
	if d.check() == nil && len(d.training().Evidence) > 0 && d.Links.Len() >= minFusionLinks {
		return NewFusion()
	}
	return NewBiRW()
}

// ErrNoEvidence is the cause of an error for a query that cannot tell the genes apart.
var ErrNoEvidence = errors.New("analysis: there is no evidence")

// A Ranker is a method fitted to a dataset, which ranks and explains genes for
// any number of queries. It is safe for concurrent use.
type Ranker struct {
	d      *Dataset
	method Method
	model  Model
	split  splitter // nil unless a score is a sum over links
	chains chains

	scoring sync.Mutex // a user's model is called from one goroutine at a time
}

// NewRanker fits a method to d; nil stands for [DefaultMethod].
func NewRanker(ctx context.Context, d *Dataset, method Method) (*Ranker, error) {
	err := d.check()
	if err != nil {
		return nil, err
	}
	if method == nil {
		method = DefaultMethod(d)
	}
	r := &Ranker{d: d, method: method, chains: newChains(d)}
	own, _ := asBatch(method)
	if m, ok := own.(additive); ok && m.check() == nil {
		model := &batchModel{d: d}
		model.batch, r.split, err = m.prepareSplit(ctx, d)
		r.model = model
	} else {
		r.model, err = method.Fit(ctx, d.training())
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Method returns the method that r was fitted with.
func (r *Ranker) Method() Method { return r.method }

// RankOptions say which genes to list. The zero value lists them all.
type RankOptions struct {
	Top        int   // list no more than so many; zero for all
	Candidates []int // rank only these genes; nil for all

	// Permutations, if positive, gives each gene a p-value from so many chance
	// queries. See [RankedGene].
	Permutations int
}

const maxPermutations = 1_000_000

// Rank orders the genes for a query, its known genes among them. If the query
// gives no reason to prefer any gene, the error is an [ErrNoEvidence].
func (r *Ranker) Rank(ctx context.Context, q Query, o RankOptions) (*Ranking, error) {
	rankings, err := r.RankAll(ctx, []Query{q}, o)
	if err == nil {
		err = rankings[0].Err
	}
	if err != nil {
		return nil, err
	}
	return rankings[0], nil
}

// RankAll is [Ranker.Rank] for many queries, on all cores. A ranking does not
// depend on the other queries. One without evidence has no genes, and its Err set.
func (r *Ranker) RankAll(ctx context.Context, queries []Query, o RankOptions) (Rankings, error) {
	switch {
	case o.Top < 0:
		return nil, fmt.Errorf("analysis: cannot list the top %d genes", o.Top)
	case o.Permutations < 0 || o.Permutations > maxPermutations:
		return nil, fmt.Errorf("analysis: the number of permutations must be from 0 to %d, not %d", maxPermutations, o.Permutations)
	case o.Candidates != nil && len(o.Candidates) == 0:
		return nil, errors.New("analysis: the list of candidates is empty")
	}
	if err := checkPositions("candidate", o.Candidates, r.d.Genes.Len()); err != nil {
		return nil, err
	}
	o.Candidates = slices.Compact(slices.Sorted(slices.Values(o.Candidates)))

	rankings, label := make(Rankings, len(queries)), ""
	for i, q := range queries {
		if err := r.d.checkQuery(q); err != nil {
			return nil, err
		}
		rankings[i] = &Ranking{Query: q, d: r.d, options: o}
	}
	if len(queries) > 1 {
		label = "ranking"
	}
	err := r.scoreEach(ctx, label, queries, func(i int, scores []float64) {
		ranking, links := rankings[i], r.d.supports(queries[i])
		if ranking.Err = r.d.checkEvidence(queries[i], links, scores); ranking.Err == nil {
			ranking.list(scores)
			r.chains.support(ranking.Genes, links)
		}
	})
	if err == nil && o.Permutations > 0 {
		err = r.testAll(ctx, rankings, o.Permutations)
	}
	if err != nil {
		return nil, err
	}
	return rankings, nil
}

// scoreEach passes each query's scores to use, from several goroutines.
func (r *Ranker) scoreEach(ctx context.Context, label string, queries []Query, use func(i int, scores []float64)) error {
	checked := func(i int, scores []float64) error {
		err := r.d.checkScores(r.method.Name(), queries[i], scores)
		if err == nil {
			use(i, scores)
		}
		return err
	}
	m, ok := r.model.(blockModel)
	if !ok || !m.fittedTo(r.d) || len(queries) == 1 {
		return task.Each(ctx, label, len(queries), func(i int) error {
			scores, err := r.score(ctx, queries[i])
			if err != nil {
				return err
			}
			return checked(i, scores)
		})
	}
	blocks := slices.Collect(slices.Chunk(queries, vec.Lanes))
	return task.Workers(ctx, label, len(blocks), func() func(int) error {
		score := m.blockScorer(vec.Lanes)
		return func(block int) (err error) {
			trials := make([]trial, len(blocks[block]))
			for lane, q := range blocks[block] {
				trials[lane].Query = q
			}
			score(trials, func(_ int, scores vec.Block) {
				for lane := 0; lane < len(trials) && err == nil; lane++ {
					err = checked(block*vec.Lanes+lane, scores.Lane(lane))
				}
			})
			return err
		}
	})
}

func (r *Ranker) score(ctx context.Context, q Query) ([]float64, error) {
	r.scoring.Lock()
	defer r.scoring.Unlock()
	scores, err := r.model.Score(ctx, q)
	return slices.Clone(scores), err // the model may use its slice again
}

// checkEvidence refuses a query whose scores would only pass for a ranking.
func (d *Dataset) checkEvidence(q Query, links []Support, scores []float64) error {
	switch {
	case allTie(scores):
		return fmt.Errorf("%w for %s: every gene has the same score", ErrNoEvidence, q.label())
	case !slices.ContainsFunc(links, func(s Support) bool { return s.Similarity > 0 }) && !d.resemblesAny(q):
		return fmt.Errorf("%w for %s: it has no known gene and resembles no disease", ErrNoEvidence, q.label())
	}
	return nil
}

func (d *Dataset) resemblesAny(q Query) bool {
	edges, _ := d.outsideEdges(q, 0)
	return slices.Max(edges) > 0
}

func (q Query) label() string { return cmp.Or(q.ID, "the query") }
