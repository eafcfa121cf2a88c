package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// Evaluate scores the methods on the same folds, and returns where each ranked
// every hidden gene, in one order for all methods. A query's known genes are left
// out of its ranking. To search a grid, pass all its points: they share their work.
func Evaluate(ctx context.Context, d *Dataset, scheme Scheme, methods ...Method) (Results, error) {
	return EvaluateShard(ctx, d, scheme, Shard{1, 1}, methods...)
}

// EvaluateShard is [Evaluate] for one part of the queries. See [JoinResults].
func EvaluateShard(ctx context.Context, d *Dataset, scheme Scheme, shard Shard, methods ...Method) (Results, error) {
	e, err := newEvaluation(d, scheme, shard, methods)
	if err != nil {
		return nil, err
	}
	for _, f := range e.families {
		if m, ok := asBatch(f.members[0]); ok {
			var b batch
			if b, err = m.prepare(ctx, e.d, f.members, e.planned); err == nil {
				err = runBlocks(ctx, "scoring "+f.label(), e.tests, f, b)
			}
		} else {
			err = e.runFolds(ctx, f)
		}
		if err != nil {
			return nil, err
		}
	}
	return e.results, nil
}

// JoinResults puts together the results of all shards, given in order.
func JoinResults(parts ...Results) (Results, error) {
	var joined Results
	for i, part := range parts {
		if i == 0 {
			for _, r := range part {
				joined = append(joined, &Result{Method: r.Method})
			}
		}
		if !slices.EqualFunc(joined, part, func(a, b *Result) bool { return a.Method == b.Method }) {
			return nil, fmt.Errorf("analysis: part %d has other methods than part 1", i+1)
		}
		for m, r := range part {
			joined[m].Outcomes = append(joined[m].Outcomes, r.Outcomes...)
		}
	}
	return joined, nil
}

type evaluation struct {
	d        *Dataset // as methods may see it
	tests    []test   // of this shard, fold after fold
	planned  int      // tests in all shards
	families []*family
	results  Results
}

// A test is a trial with the genes that it should find.
type test struct {
	trial
	fold    int
	known   []int
	targets []int
	first   int // the place of its first target's outcome
}

// A family is the methods that run together, each with its result.
type family struct {
	members []Method
	results []*Result
}

func (f *family) label() string {
	if len(f.members) == 1 {
		return f.results[0].Method
	}
	return fmt.Sprintf("%s and %d more", f.results[0].Method, len(f.members)-1)
}

func newEvaluation(d *Dataset, scheme Scheme, shard Shard, methods []Method) (*evaluation, error) {
	if scheme == nil || len(methods) == 0 || slices.Contains(methods, nil) {
		return nil, errors.New("analysis: an evaluation needs a scheme and at least one method")
	}
	if !within(shard.Index-1, shard.Count) {
		return nil, fmt.Errorf("analysis: there is no shard %d of %d", shard.Index, shard.Count)
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	tests, err := plan(d, scheme)
	if err != nil {
		return nil, err
	}
	from, to := shard.Range(len(tests))
	e := &evaluation{d: d.training(), tests: tests[from:to], planned: len(tests)}
	var blank []Outcome
	for i := range e.tests {
		e.tests[i].first = len(blank)
		blank = append(blank, d.blankOutcomes(e.tests[i])...)
	}
	byKey := map[any]*family{}
	for i, m := range methods {
		var key any = i
		if b, ok := asBatch(m); ok {
			if err := b.check(); err != nil {
				return nil, err
			}
			key = b.family()
		}
		if byKey[key] == nil {
			byKey[key] = &family{}
			e.families = append(e.families, byKey[key])
		}
		f, result := byKey[key], &Result{Method: m.Name(), Outcomes: slices.Clone(blank)}
		f.members, f.results, e.results = append(f.members, unnamed(m)), append(f.results, result), append(e.results, result)
	}
	return e, nil
}

// plan lists a scheme's tests. A target that its query knows already is not looked for.
func plan(d *Dataset, scheme Scheme) ([]test, error) {
	folds, err := scheme.folds(d)
	if err != nil {
		return nil, err
	}
	var tests []test
	for i, f := range folds {
		if d.Overlapping && len(f.hidden) > 0 {
			return nil, errors.New("analysis: Orphanet's groups of diseases would reveal the hidden links; load the dataset with Options.OMIMOnly")
		}
		for n, c := range f.cases {
			if c.Query.ID == "" { // metrics tell queries apart by their ids
				c.Query.ID = fmt.Sprint("case ", n+1)
			}
			if err := errors.Join(d.checkQuery(c.Query), checkPositions("gene", c.Targets, d.Genes.Len())); err != nil {
				return nil, err
			}
			t := test{trial: trial{c.Query, f.hidden}, fold: i}
			t.known = d.Links.known(t.trial)
			t.targets = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.Targets))),
				func(gene int) bool { return slices.Contains(t.known, gene) })
			if len(t.targets) > 0 {
				tests = append(tests, t)
			}
		}
	}
	if len(tests) == 0 {
		return nil, errors.New("analysis: there are no links to look for")
	}
	return tests, nil
}

// blankOutcomes returns all that is known of a test's outcomes before it is scored.
func (d *Dataset) blankOutcomes(t test) []Outcome {
	outcomes := make([]Outcome, len(t.targets))
	for i, gene := range t.targets {
		trained := slices.ContainsFunc(d.Links.DiseasesOf(gene), func(disease int) bool {
			link, _ := d.Links.byDisease.Find(disease, gene)
			return t.sees(int32(link))
		})
		outcomes[i] = Outcome{Query: t.ID, Disease: t.Disease(), Gene: gene, Genes: d.Genes.Len(),
			False:     d.Genes.Len() - len(t.known) - len(t.targets),
			Polygenic: len(t.known)+len(t.targets) > 1, Novel: !trained}
	}
	return outcomes
}

// eachBlock gives the tests to workers on all cores, a block at a time.
func eachBlock(ctx context.Context, label string, tests []test, newWorker func() func(block []test, trials []trial) error) error {
	blocks := slices.Collect(slices.Chunk(tests, vec.Lanes))
	return task.Workers(ctx, label, len(blocks), func() func(int) error {
		work := newWorker()
		return func(i int) error {
			trials := make([]trial, len(blocks[i]))
			for lane, t := range blocks[i] {
				trials[lane] = t.trial
			}
			return work(blocks[i], trials)
		}
	})
}

func runBlocks(ctx context.Context, label string, tests []test, f *family, b batch) error {
	return eachBlock(ctx, label, tests, func() func([]test, []trial) error {
		score := b(vec.Lanes)
		return func(block []test, trials []trial) (err error) {
			score(trials, func(member int, scores vec.Block) {
				if err == nil {
					err = place(scores, block, func(int) *Result { return f.results[member] })
				}
			})
			return err
		}
	})
}

// runFolds fits a family of one method to each fold in turn.
func (e *evaluation) runFolds(ctx context.Context, f *family) error {
	bar := task.Begin("scoring "+f.label(), int64(len(e.tests)))
	defer bar.Done()
	for tests := e.tests; len(tests) > 0; {
		n := 1
		for n < len(tests) && tests[n].fold == tests[0].fold {
			n++
		}
		if err := e.runFold(ctx, f, slices.Clone(tests[:n]), bar); err != nil {
			return err
		}
		tests = tests[n:]
	}
	return nil
}

func (e *evaluation) runFold(ctx context.Context, f *family, tests []test, bar task.Bar) error {
	d := e.d.hiding(tests[0].hidden)
	model, err := f.members[0].Fit(ctx, d)
	if err != nil {
		return err
	}
	if m, ok := model.(blockModel); ok && m.fittedTo(d) {
		for i := range tests {
			tests[i].hidden = nil // they are gone from d
		}
		defer bar.Add(int64(len(tests)))
		return runBlocks(ctx, "", tests, f, m.blockScorer)
	}
	for i, t := range tests {
		if err := task.Err(ctx); err != nil {
			return err
		}
		scores, err := model.Score(ctx, t.Query)
		if err == nil {
			err = d.checkScores(f.label(), t.Query, scores)
		}
		if err == nil {
			err = place(vec.Block{Rows: len(scores), Width: 1, Data: scores}, tests[i:i+1], func(int) *Result { return f.results[0] })
		}
		if err != nil {
			return err
		}
		bar.Add(1)
	}
	return nil
}

// checkScores reports what is wrong with a model's answer.
func (d *Dataset) checkScores(method string, q Query, scores []float64) error {
	if len(scores) != d.Genes.Len() {
		return fmt.Errorf("analysis: %s gave %d scores for %d genes", method, len(scores), d.Genes.Len())
	}
	if gene := slices.IndexFunc(scores, notFinite); gene >= 0 {
		return fmt.Errorf("analysis: %s gave %s the score %v for %s", method, d.Genes.Name(gene), scores[gene], q.ID)
	}
	return nil
}

func notFinite(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }

// tieWidth is the relative difference within which two scores tie. It keeps
// rounding from splitting genes that a method cannot tell apart.
const tieWidth = 1e-12

// tieRange returns the bounds of the scores that tie with score: above low, and up to high.
func tieRange(score float64) (low, high float64) {
	margin := tieWidth * math.Abs(score)
	return math.Nextafter(score-margin, math.Inf(-1)), score + margin
}

// place ranks the targets of each lane's test, by counting and not by sorting,
// and writes the outcomes into that lane's result.
func place(scores vec.Block, tests []test, resultOf func(lane int) *Result) error {
	var lows, highs [vec.Lanes]float64
	var aboveLow, aboveHigh [vec.Lanes]int64
	for k := 0; slices.ContainsFunc(tests, func(t test) bool { return k < len(t.targets) }); k++ {
		for lane, t := range tests {
			lows[lane], highs[lane] = tieRange(*scores.At(t.targets[min(k, len(t.targets)-1)], lane))
		}
		scores.CountAbove(lows[:], aboveLow[:])
		scores.CountAbove(highs[:], aboveHigh[:])
		for lane, t := range tests {
			if k >= len(t.targets) {
				continue
			}
			if notFinite(highs[lane]) {
				return fmt.Errorf("analysis: %s's scores for %s are not finite; are some weights too large?", resultOf(lane).Method, t.ID)
			}
			among := func(genes []int) (above, tied int) {
				for _, gene := range genes {
					if score := *scores.At(gene, lane); score > highs[lane] {
						above++
					} else if score > lows[lane] {
						tied++
					}
				}
				return above, tied
			}
			knownAbove, knownTied := among(t.known)
			trueAbove, trueTied := among(t.targets)
			o := &resultOf(lane).Outcomes[t.first+k]
			o.TrueAbove, o.TrueTied = trueAbove, trueTied-1
			o.FalseAbove = int(aboveHigh[lane]) - knownAbove - trueAbove
			o.FalseTied = int(aboveLow[lane]-aboveHigh[lane]) - knownTied - trueTied
		}
	}
	return nil
}
