package chance

import (
	"bytes"
	"encoding/gob"
	"math"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/digest"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/store"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A record is what some chance queries gave. One whose scores all tie would have been refused, and is left out.
type record struct {
	Orders  []order
	Moments moments
}

// moments sum each gene's scores over the queries that do not know it already. A gene's score as
// a seed is far above its others, so the few draws of the gene itself would decide its variance.
type moments struct{ Count, Sum, Squares []float64 }

func newMoments(genes int) moments {
	return moments{make([]float64, genes), make([]float64, genes), make([]float64, genes)}
}

// addScores takes the known genes in ascending order.
func (m moments) addScores(scores []float64, known []int) {
	from := 0
	for _, to := range append(slices.Clip(known), len(scores)) {
		run := scores[from:to]
		count, sum, squares := m.Count[from:][:len(run)], m.Sum[from:][:len(run)], m.Squares[from:][:len(run)]
		for i, x := range run {
			count[i]++
			sum[i] += x
			squares[i] += float64(x * x) // never fused, so alike on every processor
		}
		from = to + 1
	}
}

func (m moments) add(other moments) {
	vec.AddScaled(m.Count, 1, other.Count)
	vec.AddScaled(m.Sum, 1, other.Sum)
	vec.AddScaled(m.Squares, 1, other.Squares)
}

func (m moments) z(gene int, x float64) float64 {
	mean := m.Sum[gene] / m.Count[gene]
	return Z(x, mean, m.Squares[gene]/m.Count[gene]-mean*mean)
}

// Z returns (x - mean) / √variance, or NaN if the variance is no more than rounding.
func Z(x, mean, variance float64) float64 {
	if !(variance > 1e-10*mean*mean) {
		return math.NaN()
	}
	return (x - mean) / math.Sqrt(variance)
}

var sorters = sync.Pool{New: func() any { return new(sorter) }}

// record runs the queries, and keeps each ranking down to a depth.
func (t Tester) record(queries []score.Query, depth int) (record, error) {
	r, orders := record{Moments: newMoments(t.Genes())}, make([]order, len(queries))
	var mu sync.Mutex
	sum := inOrder(func(i int, scores []float64) {
		if orders[i] != nil {
			r.Orders = append(r.Orders, orders[i])
			r.Moments.addScores(scores, t.Links.Known(score.Trial{Query: queries[i]}))
		}
	})
	err := t.Score(queries, func(i int, scores []float64) {
		if !score.AllTie(scores) {
			s := sorters.Get().(*sorter)
			defer sorters.Put(s)
			orders[i] = s.order(scores, depth)
		}
		mu.Lock()
		defer mu.Unlock()
		sum(i, scores)
	})
	return r, err
}

// inOrder passes scores on in the queries' order, so that their sums round alike in every run.
// It holds a copy of those that come early.
func inOrder(use func(i int, scores []float64)) func(i int, scores []float64) {
	early, next := map[int][]float64{}, 0
	var spare [][]float64
	return func(i int, scores []float64) {
		if i > next {
			if last := len(spare) - 1; last >= 0 {
				early[i], spare = spare[last], spare[:last]
			}
			early[i] = append(early[i][:0], scores...)
			return
		}
		use(i, scores)
		for next++; early[next] != nil; next++ {
			use(next, early[next])
			spare = append(spare, early[next])
			delete(early, next)
		}
	}
}

// cachedRecord is [Tester.record] through the cache, if the model has a digest.
func (t Tester) cachedRecord(queries []score.Query, depth int) (r record, err error) {
	if t.Digest == nil {
		return t.record(queries, depth)
	}
	key := []any{t.Digest, depth}
	for _, q := range queries {
		key = append(key, q)
	}
	encoded, err := store.Chance.Keep("ranks", digest.Of(key...), func() ([]byte, error) {
		if r, err = t.record(queries, depth); err != nil {
			return nil, err
		}
		var out bytes.Buffer
		err := gob.NewEncoder(&out).Encode(r)
		return out.Bytes(), err
	})
	if isFresh := r.Moments.Count != nil; err != nil || isFresh {
		return r, err
	}
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&r)
	return r, err
}
