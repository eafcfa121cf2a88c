package propagate

import (
	"context"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/diffusion"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/similarity"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// PRINCE spreads a prior Y over the symmetrically normalised gene network W, until
//
//	F = αWF + (1-α)Y,  where  Y(g) = max over the diseases d of g  of  L(sim(query, d))
//
// and L is the logistic function of slope C.
type PRINCE struct {
	Alpha float64
	C     float64
}

// Family implements [Method].
func (m PRINCE) Family() any { return PRINCE{Alpha: m.Alpha} }

// Prepare implements [Method].
func (m PRINCE) Prepare(ctx context.Context, g Graph, members []Method, trials int) (Prepared, error) {
	solver, err := g.Solvers.solver(ctx, g, m.Alpha, trials*len(members))
	if err != nil {
		return Prepared{}, err
	}
	batch := func(width int) score.Scorer {
		priors, worker := newPriors(g, width), solver.Worker(width)
		return func(trials []score.Trial, emit func(int, vec.Block)) {
			priors.look(trials)
			for i, member := range members {
				extras := priors.under(member.(PRINCE).logistic(), priors.block.Data)
				emit(i, worker.Solve(priors.block, extras))
			}
		}
	}
	split := func(q score.Query, gene int, supports []Support) {
		members[0].(PRINCE).split(g, solver, q, gene, supports)
	}
	return Prepared{Batch: batch, Split: split}, nil
}

func (m PRINCE) logistic() similarity.Logistic { return similarity.Logistic(m.C) }

// split spreads a prior of one from the gene: W is symmetric, so what that gives
// another gene is the weight of that gene's prior in the score. A prior belongs to
// the support that set it, or in equal shares to those that tie.
func (m PRINCE) split(g Graph, solver *diffusion.Solver, q score.Query, gene int, supports []Support) {
	noPriors := vec.New(len(g.Links.ByGene.Occupied()), 1)
	reach := solver.Worker(1).Solve(noPriors, []diffusion.Extra{{Node: gene, Prior: 1}}).Data

	offered := make([]float64, len(supports))
	prior, ties := make([]float64, g.Genes()), make([]float64, g.Genes())
	for i, s := range supports {
		offered[i] = s.Weight(q) * m.logistic().At(s.Similarity)
		if offered[i] > prior[s.Gene] {
			prior[s.Gene], ties[s.Gene] = offered[i], 0
		}
		if offered[i] == prior[s.Gene] {
			ties[s.Gene]++
		}
	}
	for i, s := range supports {
		if offered[i] == prior[s.Gene] {
			supports[i].Score = reach[s.Gene] * prior[s.Gene] / ties[s.Gene]
		}
	}
}

// Solvers keeps the last factored solver of a network, which is slow to make. The zero value is ready.
type Solvers struct {
	mu       sync.Mutex
	alpha    float64
	sources  []int
	factored *diffusion.Solver
}

// solver returns the faster way to spread so many priors from the linked genes.
func (s *Solvers) solver(ctx context.Context, g Graph, alpha float64, priors int) (*diffusion.Solver, error) {
	sources := g.Links.ByGene.Occupied()
	iterating := func() *diffusion.Solver { return diffusion.New(g.Network.Normalised(0.5, 0.5), alpha, sources) }
	if float64(priors) <= diffusion.BreakEven(alpha)*float64(len(sources)) {
		return iterating(), nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.factored == nil || s.alpha != alpha || !slices.Equal(s.sources, sources) {
		factored, err := iterating().Factored(ctx)
		if err != nil {
			return nil, err
		}
		s.alpha, s.sources, s.factored = alpha, sources, factored
	}
	return s.factored, nil
}
