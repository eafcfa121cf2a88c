package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/explain"
	"github.com/phenowalk/phenowalk/internal/option"
	"github.com/phenowalk/phenowalk/internal/propagate"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// ErrNoEvidence is the cause of an error for a query that cannot tell the genes apart.
var ErrNoEvidence = errors.New("there is no evidence")

// A Ranker is a method fitted to a dataset, which ranks and explains genes for
// any number of queries. It is safe for concurrent use.
type Ranker struct {
	d      *Dataset
	method Method
	runner *runner
	chains explain.Chains
	digest func() []byte
}

// NewRanker fits a method to d; nil stands for [DefaultMethod].
func NewRanker(ctx context.Context, d *Dataset, method Method) (*Ranker, error) {
	if method == nil {
		method = DefaultMethod(d)
	}
	if err := checkFit(d, method); err != nil {
		return nil, err
	}
	if d.Diseases.Len() > 0 {
		go d.graph().Supports(score.Query{}) // a similarity indexes itself when first read, which can go on meanwhile
	}
	runner, err := newRunner(ctx, d.training(), method)
	if err != nil {
		return nil, err
	}
	r := &Ranker{d: d, method: method, runner: runner, chains: explain.NewChains(d.Network.adjacency)}
	r.digest = sync.OnceValue(r.modelDigest)
	return r, nil
}

// Method returns the method that r was fitted with.
func (r *Ranker) Method() Method { return r.method }

// Dataset returns the dataset that r was fitted to.
func (r *Ranker) Dataset() *Dataset { return r.d }

// RankOptions say which genes to list. The zero value lists them all.
type RankOptions struct {
	Top        int   // list no more than so many; zero for all
	Candidates []int // rank only these genes; nil for all

	// Beside, unless nil, has further columns for the ranking's table, and each gene's id in the column id.
	Beside *table.Table

	// Permutations, if positive, gives each gene a p-value and a z-score from so many
	// chance queries. See [RankedGene].
	Permutations int

	ExcludeSeeds bool // rank only the genes that are not the query's seeds
	SkipSupport  bool // leave each gene's Support nil; finding them is most of the work of a long list
}

const maxPermutations = 1_000_000

// Check reports options that are out of range.
func (o RankOptions) Check() error {
	if o.Top < 0 {
		return option.Errorf("cannot list the top %d genes", o.Top)
	}
	if o.Candidates != nil && len(o.Candidates) == 0 {
		return errors.New("the list of candidates is empty")
	}
	return option.Within("the number of permutations", o.Permutations, 0, maxPermutations)
}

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
	if err := cmp.Or(o.Check(), checkPositions("candidate", o.Candidates, r.d.Genes.Len())); err != nil {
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
	if o.Permutations > 0 {
		go r.digest() // which the test against chance will want
	}
	err := r.runner.each(ctx, label, queries, func(i int, scores []float64) {
		rankings[i].Err = r.fill(rankings[i], scores)
	})
	if err == nil && o.Permutations > 0 {
		err = r.testAll(ctx, rankings, o.Permutations)
	}
	if err != nil {
		return nil, err
	}
	return rankings, nil
}

// fill lists a ranking's genes, each with the start of its strongest chain.
func (r *Ranker) fill(ranking *Ranking, scores []float64) error {
	q := ranking.Query.plain()
	supports := r.d.graph().Supports(q)
	if err := r.checkEvidence(ranking.Query, supports, scores); err != nil {
		return err
	}
	if err := ranking.list(scores); err != nil || ranking.options.SkipSupport {
		return err
	}
	var reached []*RankedGene
	var genes []int
	for i, g := range ranking.Genes {
		if g.reached {
			reached, genes = append(reached, &ranking.Genes[i]), append(genes, g.Gene)
		}
	}
	for i, start := range r.chains.Starts(q, supports, genes) {
		reached[i].Support = (*Support)(start)
	}
	return nil
}

// checkEvidence refuses a query whose scores would only pass for a ranking.
func (r *Ranker) checkEvidence(q Query, supports []propagate.Support, scores []float64) error {
	if score.AllTie(scores) {
		return fmt.Errorf("%w for %s: every gene has the same score", ErrNoEvidence, q.label())
	}
	if slices.ContainsFunc(supports, func(s propagate.Support) bool { return s.Similarity > 0 }) {
		return nil
	}
	edges, _ := r.d.graph().EdgesFrom(q.plain(), 0)
	if !slices.ContainsFunc(edges, func(alike float64) bool { return alike > 0 }) {
		return fmt.Errorf("%w for %s: it has no known gene and resembles no disease", ErrNoEvidence, q.label())
	}
	return nil
}
