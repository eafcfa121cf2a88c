package propagate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/diffusion"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// PlaceLeaders places only the targets that may be first under some members of PRINCE's family.
// It is many times faster than placing all, as a few dot products settle most of them.
// It calls record from several goroutines, with the member, the test and its kth target.
func PlaceLeaders(ctx context.Context, label string, g Graph, members []Method, tests []score.Test,
	record func(member, test, k int, p score.Placing),
) error {
	solver, err := g.Solvers.solver(ctx, g, members[0].(PRINCE).Alpha, len(tests)*len(members))
	if err != nil {
		return err
	}
	everyGene := vec.NewSparse(sparse.Selection(1, make([]int, g.Genes())).Transpose())
	var screens []*screen
	var mu sync.Mutex
	err = score.EachBlock(ctx, label, len(tests), func(width int) func(score.Block) error {
		s := &screen{
			members: members, tests: tests, record: record, everyGene: everyGene,
			priors: newPriors(g, width), worker: solver.Worker(width),
		}
		mu.Lock()
		defer mu.Unlock()
		screens = append(screens, s)
		return s.run
	})
	for _, s := range screens {
		err = cmp.Or(err, s.solveUntil(0))
	}
	return err
}

// A screen takes each test through the members, and gathers the cases that it cannot settle into full blocks.
type screen struct {
	members   []Method
	tests     []score.Test
	record    func(member, test, k int, p score.Placing)
	everyGene *vec.Sparse // one row, for the greatest over the genes
	priors    *priors
	worker    *diffusion.Worker
	waiting   []*contest // for a solution
}

// A contest is one test, under one member after another.
type contest struct {
	offers
	test, member int
	priors       []float64 // under that member, as are the extras
	extras       []diffusion.Extra

	// What a prior of one on each source gives the target, and each of a few rivals; nil if that is not known.
	toTarget []float64
	toRivals [][]float64

	solved    []float64 // the last priors that were solved for, or nil
	bestFalse float64   // the highest score that they gave a false gene
}

func (s *screen) run(b score.Block) error {
	s.priors.look(score.Trials(score.Of(b, s.tests)))
	for test := b.First; test < b.End; test++ {
		c := &contest{offers: s.priors.lane(test - b.First), test: test, priors: make([]float64, len(s.priors.sources))}
		s.findRivals(c)
		s.advance(c)
	}
	return s.solveUntil(s.priors.block.Width - 1)
}

// findRivals starts a contest with the false genes that have the highest priors.
func (s *screen) findRivals(c *contest) {
	const rivals = 3
	t := s.tests[c.test]
	if len(t.Targets) > 1 || len(t.Seeds) > 0 {
		return
	}
	c.toTarget = s.worker.Responses(t.Targets[0])
	nearest := slices.Clone(c.nearest)
	for _, gene := range slices.Concat(t.Known, t.Targets) {
		if source, isSource := slices.BinarySearch(c.sources, gene); isSource {
			nearest[source] = 0
		}
	}
	for _, source := range sparse.Strongest(nearest, rivals) {
		s.addRival(c, c.sources[source])
	}
}

func (s *screen) addRival(c *contest, gene int) {
	if responses := s.worker.Responses(gene); responses != nil {
		c.toRivals = append(c.toRivals, responses)
	}
}

// advance goes on through the members, until one needs a solution.
func (s *screen) advance(c *contest) {
	for ; c.member < len(s.members); c.member++ {
		c.extras = c.under(s.members[c.member].(PRINCE).logistic(), c.priors)
		first, settled := c.settle()
		if !settled {
			s.waiting = append(s.waiting, c)
			return
		}
		if first {
			s.record(c.member, c.test, 0, score.Placing{})
		}
	}
}

// settle tries to tell without a solution whether the target is first. It is not if a rival scores higher.
// And a score is a positive sum of the priors, so the best false gene's lies within
//
//	bestFalse · (the least and the greatest, over the sources, of prior / solved prior).
func (c *contest) settle() (first, settled bool) {
	if c.toTarget == nil {
		return false, false
	}
	const margin = 1 + 1e-9 // leaves a close call to the full solution
	target := vec.Dot(c.toTarget, c.priors)
	for _, toRival := range c.toRivals {
		if vec.Dot(toRival, c.priors) > target*margin {
			return false, true
		}
	}
	if c.solved == nil {
		return false, false
	}
	least, greatest := math.Inf(1), 0.0
	for source, prior := range c.priors {
		if solved := c.solved[source]; prior > greatest*solved || prior < least*solved {
			least, greatest = min(least, prior/solved), max(greatest, prior/solved)
		}
	}
	first = target > c.bestFalse*greatest*margin
	return first, first || c.bestFalse*least > target*margin
}

// solveUntil solves a block at a time, until no more than so many contests wait.
func (s *screen) solveUntil(left int) error {
	for len(s.waiting) > left {
		n := min(len(s.waiting), s.priors.block.Width)
		contests := s.waiting[:n]
		s.waiting = s.waiting[n:]
		if err := s.solve(contests); err != nil {
			return err
		}
		for _, c := range contests {
			c.member++
			s.advance(c)
		}
	}
	return nil
}

// solve places the targets of a block of contests.
func (s *screen) solve(contests []*contest) error {
	var tests []score.Test
	var extras []diffusion.Extra
	priors := s.priors.block
	for lane, c := range contests {
		tests, c.solved = append(tests, s.tests[c.test]), append(c.solved[:0], c.priors...)
		for source, prior := range c.priors {
			*priors.At(source, lane) = prior
		}
		for _, extra := range c.extras {
			extras = append(extras, diffusion.Extra{Node: extra.Node, Lane: lane, Prior: extra.Prior})
		}
	}
	scores := s.worker.Solve(priors, extras)
	err := score.Place(scores, tests, func(lane, k int, p score.Placing) {
		s.record(contests[lane].member, contests[lane].test, k, p)
	})
	s.learn(contests, scores)
	return err
}

// learn notes each contest's best false gene, and makes it a rival. It overwrites some scores.
func (s *screen) learn(contests []*contest, scores vec.Block) {
	for lane, c := range contests {
		for _, gene := range slices.Concat(s.tests[c.test].Known, s.tests[c.test].Targets) {
			*scores.At(gene, lane) = 0
		}
	}
	best := vec.New(1, scores.Width)
	s.everyGene.Max(best, scores)
	for lane, c := range contests {
		c.bestFalse = best.Data[lane]
		for gene := range scores.Rows {
			if *scores.At(gene, lane) == c.bestFalse && c.bestFalse > 0 {
				s.addRival(c, gene)
				break
			}
		}
	}
}
