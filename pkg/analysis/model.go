package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/fusion"
	"github.com/phenowalk/phenowalk/internal/propagate"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A Method is a way to score genes: its parameters, with no data. Any type with
// these two methods can be passed to [Evaluate], which calls Fit for each fold,
// on a dataset that lacks the fold's links. It calls one function at a time.
type Method interface {
	Name() string
	Fit(ctx context.Context, d *Dataset) (Model, error)
}

// A Model is a method fitted to a dataset.
type Model interface {
	// Score returns a finite score for each of the dataset's genes, the query's
	// known ones too. Higher is more likely.
	Score(ctx context.Context, q Query) ([]float64, error)
}

// A ModelFunc is a function that serves as a [Model].
type ModelFunc func(ctx context.Context, q Query) ([]float64, error)

// Score calls f.
func (f ModelFunc) Score(ctx context.Context, q Query) ([]float64, error) { return f(ctx, q) }

// Named returns the method under another name.
func Named(name string, m Method) Method { return named{unnamed(m), name} }

type named struct {
	method Method
	name   string
}

func (n named) Name() string { return n.name }

func (n named) Fit(ctx context.Context, d *Dataset) (Model, error) {
	if err := checkMethod(n); err != nil {
		return nil, err
	}
	return n.method.Fit(ctx, d)
}

func unnamed(m Method) Method {
	if n, ok := m.(named); ok {
		return n.method
	}
	return m
}

// fitted is the model of every built-in method. It is safe for concurrent use.
type fitted struct {
	d       *Dataset
	batch   score.Batch
	scorers sync.Pool // of one lane

	split  func(q score.Query, gene int, supports []propagate.Support) // if a score is a sum over links
	fusion *fusion.Model                                               // if it is a sum over kinds of evidence
}

func checkFit(d *Dataset, m Method) error { return errors.Join(checkMethod(m), d.check()) }

// fitEngine fits a built-in method that needs no training.
func fitEngine(ctx context.Context, d *Dataset, m Method) (Model, error) {
	if err := checkFit(d, m); err != nil {
		return nil, err
	}
	_, declared := catalogue().Find(m)
	prepared, err := declared.Engine.Prepare(ctx, d.graph(), []propagate.Method{declared.Engine}, 0)
	if err != nil {
		return nil, err
	}
	return &fitted{d: d, batch: prepared.Batch, split: prepared.Split}, nil
}

func (m *fitted) Score(ctx context.Context, q Query) (scores []float64, err error) {
	if err := errors.Join(task.Err(ctx), m.d.checkQuery(q)); err != nil {
		return nil, err
	}
	scorer, ok := m.scorers.Get().(score.Scorer)
	if !ok {
		scorer = m.batch(1)
	}
	scorer([]score.Trial{{Query: q.plain()}}, func(_ int, block vec.Block) { scores = block.Lane(0) })
	m.scorers.Put(scorer)
	return scores, nil
}

// A runner scores queries with any model, in blocks on all cores where it can.
type runner struct {
	name    string
	d       *Dataset // that the method was given
	model   Model
	builtIn *fitted // the same model, if it is built in and has d's genes and links

	serial sync.Mutex // a user's model is called from one goroutine at a time
}

func newRunner(ctx context.Context, d *Dataset, m Method) (*runner, error) {
	model, err := m.Fit(ctx, d)
	if err != nil {
		return nil, err
	}
	if model == nil {
		return nil, fmt.Errorf("%s returned neither a model nor an error", m.Name())
	}
	r := &runner{name: m.Name(), d: d, model: model}
	if own, ok := model.(*fitted); ok && own.d.Genes == d.Genes && own.d.Links == d.Links {
		r.builtIn = own
	}
	return r, nil
}

// run passes use the scores of each block of queries.
func (r *runner) run(ctx context.Context, label string, queries []Query, use score.Use) error {
	if r.builtIn != nil && len(queries) > 1 {
		trials := make([]score.Trial, len(queries))
		for i, q := range queries {
			trials[i].Query = q.plain()
		}
		return score.Run(ctx, label, r.builtIn.batch, trials, use)
	}
	bar := task.Begin(label, int64(len(queries)))
	defer bar.Done()
	for i, q := range queries {
		scores, err := r.scoreOne(ctx, q)
		if err != nil {
			return err
		}
		lane := vec.Block{Rows: len(scores), Width: 1, Data: scores}
		if err := use(score.Block{First: i, End: i + 1}, 0, lane); err != nil {
			return err
		}
		bar.Add(1)
	}
	return nil
}

func (r *runner) scoreOne(ctx context.Context, q Query) ([]float64, error) {
	r.serial.Lock()
	defer r.serial.Unlock()
	if err := task.Err(ctx); err != nil {
		return nil, err
	}
	scores, err := r.model.Score(ctx, q)
	if err != nil {
		return nil, err
	}
	return slices.Clone(scores), r.check(q, scores) // the model may use its slice again
}

// each passes use the scores of each query, from several goroutines. They are good until it returns.
func (r *runner) each(ctx context.Context, label string, queries []Query, use func(i int, scores []float64)) error {
	spare := sync.Pool{New: func() any { return new([vec.Lanes][]float64) }}
	return r.run(ctx, label, queries, func(b score.Block, _ int, block vec.Block) error {
		lanes := spare.Get().(*[vec.Lanes][]float64)
		defer spare.Put(lanes)
		block.CopyLanes(lanes[:b.End-b.First])
		for lane, scores := range lanes[:b.End-b.First] {
			if err := r.check(queries[b.First+lane], scores); err != nil {
				return err
			}
			use(b.First+lane, scores)
		}
		return nil
	})
}

// check reports what is wrong with a model's answer.
func (r *runner) check(q Query, scores []float64) error {
	if len(scores) != r.d.Genes.Len() {
		return fmt.Errorf("%s gave %d scores for %d genes", r.name, len(scores), r.d.Genes.Len())
	}
	if gene := slices.IndexFunc(scores, score.NotFinite); gene >= 0 {
		return fmt.Errorf("%s gave %s the score %v for %s", r.name, r.d.Genes.Name(gene), scores[gene], q.label())
	}
	return nil
}
