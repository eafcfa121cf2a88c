package analysis

import (
	"context"
	"slices"

	"github.com/phenowalk/phenowalk/internal/diffusion"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// RankedFirst is [Evaluate] keeping only the outcomes that are ranked first,
// which is all that a search over C needs. It is several times faster, as most
// targets are ruled out by the score of one rival.
func RankedFirst(ctx context.Context, d *Dataset, scheme Scheme, princes ...PRINCE) (Results, error) {
	methods := make([]Method, len(princes))
	for i, m := range princes {
		methods[i] = m
	}
	e, err := newEvaluation(d, scheme, Shard{1, 1}, methods)
	if err != nil {
		return nil, err
	}
	for _, f := range e.families {
		solver, err := f.members[0].(PRINCE).solver(ctx, e.d, e.planned*len(f.members))
		if err != nil {
			return nil, err
		}
		err = eachBlock(ctx, "scoring "+f.label(), e.tests, func() func([]test, []trial) error {
			return (&screen{family: f, priors: newPriors(e.d, vec.Lanes), worker: solver.Worker(vec.Lanes)}).run
		})
		if err != nil {
			return nil, err
		}
	}
	for i, r := range e.results {
		e.results[i] = r.Filter(Outcome.First)
	}
	return e.results, nil
}

// A screen gathers the lanes that might be first, from all members, into full blocks.
type screen struct {
	*family
	priors *priors
	worker *diffusion.Worker

	waiting vec.Block
	extras  []diffusion.Extra
	tests   []test
	of      []*Result
}

func (s *screen) run(block []test, trials []trial) error {
	if s.waiting.Data == nil {
		s.waiting = vec.New(len(s.priors.sources), vec.Lanes)
	}
	s.priors.look(trials)
	leads := make([][]float64, len(block))
	for lane, t := range block {
		leads[lane] = s.lead(lane, t)
	}
	for member, m := range s.members {
		priors, extras := s.priors.under(m.(PRINCE).C)
		for lane, t := range block {
			lead := 0.0
			for source, gain := range leads[lane] {
				lead += gain * *priors.At(source, lane)
			}
			if lead > 0 {
				s.results[member].Outcomes[t.first].FalseAbove = 1
				continue
			}
			for source := range priors.Rows {
				*s.waiting.At(source, len(s.tests)) = *priors.At(source, lane)
			}
			for _, e := range extras {
				if e.Lane == lane {
					s.extras = append(s.extras, diffusion.Extra{Node: e.Node, Lane: len(s.tests), Prior: e.Prior})
				}
			}
			if s.tests, s.of = append(s.tests, t), append(s.of, s.results[member]); len(s.tests) == vec.Lanes {
				if err := s.flush(); err != nil {
					return err
				}
			}
		}
	}
	return s.flush()
}

// lead returns what a prior of one on each source adds to the lead over a test's
// target of its strongest rival, the gene with the highest prior. It is nil where that is not known.
func (s *screen) lead(lane int, t test) []float64 {
	among, factored := s.worker.Among()
	target, linked := slices.BinarySearch(s.priors.sources, t.targets[0])
	if !factored || !linked || len(t.targets) > 1 || len(t.Seeds) > 0 {
		return nil
	}
	nearest, rival := s.priors.nearest.Lane(lane), -1
	for source, similarity := range nearest {
		if (rival < 0 || similarity > nearest[rival]) && source != target && !slices.Contains(t.known, s.priors.sources[source]) {
			rival = source
		}
	}
	if rival < 0 {
		return nil
	}
	lead := slices.Clone(among.Row(rival))
	for source, response := range among.Row(target) {
		lead[source] -= response * (1 + 1e-9) // a close call is left to the full solution
	}
	return lead
}

func (s *screen) flush() error {
	if len(s.tests) == 0 {
		return nil
	}
	err := place(s.worker.Solve(s.waiting, s.extras), s.tests, func(lane int) *Result { return s.of[lane] })
	s.tests, s.of, s.extras = s.tests[:0], s.of[:0], s.extras[:0]
	return err
}
