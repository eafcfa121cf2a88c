package analysis

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/task"
)

// A Similarity says how alike each pair of diseases is, in single precision. It
// is read by rows: a row is the view from one query disease. It may be stored
// sparse, stored dense, or computed row by row, and gives the same results each way.
type Similarity struct {
	size   int
	row    func(disease int, dst []float32)
	self   func(disease int) float32
	stored *sparse.Matrix // set if the similarity is stored sparse

	column func(disease int, dst []float32) // set if columns are as cheap to read as rows

	// whole, if set, returns the same similarity computed all at once, which takes
	// more memory than reading every row and far less time.
	whole func(ctx context.Context) (*Similarity, error)

	// ofTerms, if set, fills in the row of a disease that has the given terms,
	// and returns that disease's similarity to itself.
	ofTerms func(terms []int, dst []float32) float32
	terms   int // how many terms ofTerms knows

	// content, if set, returns bytes that determine every value. What is slow to
	// derive from the similarity is then kept in the cache under them.
	content func() []byte
	nearest memo[int, *sparse.Matrix]
}

// NewSimilarity makes a sparse, symmetric similarity of size diseases. A pair
// given twice keeps its larger value, and a pair not given is zero. A disease's
// similarity to itself is 1 unless an edge says otherwise.
func NewSimilarity(size int, pairs []Edge) (*Similarity, error) {
	given := map[int]bool{}
	for _, p := range pairs {
		if p.A == p.B {
			given[p.A] = true
		}
	}
	pairs = slices.Clip(pairs)
	for disease := range size {
		if !given[disease] {
			pairs = append(pairs, Edge{disease, disease, 1})
		}
	}
	m, err := undirected(size, pairs)
	if err != nil {
		return nil, err
	}
	return sparseSimilarity(m), nil
}

func sparseSimilarity(m *sparse.Matrix) *Similarity {
	m = m.Map(func(_, _ int32, v float64) float64 { return float64(float32(v)) })
	return &Similarity{size: m.Rows, stored: m, content: func() []byte { return digest(m) },
		self: func(disease int) float32 { return float32(m.At(disease, disease)) },
		row: func(disease int, dst []float32) {
			clear(dst)
			cols, vals := m.Row(disease)
			for k, j := range cols {
				dst[j] = float32(vals[k])
			}
		}}
}

// NewDenseSimilarity makes a similarity from size×size values, row after row.
// It keeps the slice.
func NewDenseSimilarity(size int, values []float32) (*Similarity, error) {
	if size < 0 || len(values) != size*size {
		return nil, fmt.Errorf("analysis: %d values do not make a square of side %d", len(values), size)
	}
	if k := slices.IndexFunc(values, func(v float32) bool { return !validWeight(float64(v)) }); k >= 0 {
		return nil, fmt.Errorf("analysis: similarity (%d, %d) is %v; it must be finite and not negative", k/size, k%size, values[k])
	}
	return denseSimilarity(size, values), nil
}

func denseSimilarity(size int, values []float32) *Similarity {
	return &Similarity{size: size, content: sync.OnceValue(func() []byte { return digest(values) }),
		self: func(disease int) float32 { return values[disease*size+disease] },
		row:  func(disease int, dst []float32) { copy(dst, values[disease*size:][:size]) }}
}

// SimilarityFrom copies a square matrix, such as any of gonum's.
func SimilarityFrom(m interface {
	Dims() (rows, cols int)
	At(i, j int) float64
}) (*Similarity, error) {
	rows, cols := m.Dims()
	if rows != cols {
		return nil, fmt.Errorf("analysis: a similarity is square, not %d by %d", rows, cols)
	}
	values := make([]float32, rows*cols)
	for k := range values {
		values[k] = float32(m.At(k/cols, k%cols))
	}
	return NewDenseSimilarity(rows, values)
}

// Dense returns all values, row after row, as gonum's mat.NewDense takes them.
func (s *Similarity) Dense() (rows, cols int, values []float64) {
	values = make([]float64, 0, s.size*s.size)
	for disease := range s.size {
		values = append(values, s.Row(disease)...)
	}
	return s.size, s.size, values
}

// Len returns the number of diseases.
func (s *Similarity) Len() int { return s.size }

// Row returns a disease's similarity to each disease.
func (s *Similarity) Row(disease int) []float64 {
	row := make([]float32, s.size)
	s.row(disease, row)
	return widened(row)
}

func widened(values []float32) []float64 {
	out := make([]float64, len(values))
	for i, v := range values {
		out[i] = float64(v)
	}
	return out
}

// view fills in a query's similarity to each disease, and returns its similarity to itself.
func (s *Similarity) view(q Query, dst []float32) (self float32) {
	switch {
	case len(q.Terms) > 0:
		self = s.ofTerms(q.Terms, dst)
		if q.Disease() != NoDisease {
			dst[q.Disease()] = self
		}
		return self
	case q.Disease() != NoDisease:
		s.row(q.Disease(), dst)
		return dst[q.Disease()]
	default:
		clear(dst)
		return 1
	}
}

// eachRow visits every row, on all cores. The visitor may overwrite the row.
func (s *Similarity) eachRow(ctx context.Context, label string, visit func(disease int, row []float32)) (err error) {
	if s.whole != nil {
		defer runtime.GC() // or the heap would grow to twice the matrix before its next collection
		if s, err = s.whole(ctx); err != nil {
			return err
		}
	}
	return task.Workers(ctx, label, s.size, func() func(int) error {
		row := make([]float32, s.size)
		return func(disease int) error {
			s.row(disease, row)
			visit(disease, row)
			return nil
		}
	})
}

// subset returns the similarity among the given diseases, which are distinct.
func (s *Similarity) subset(diseases []int) *Similarity {
	if s.stored != nil {
		return sparseSimilarity(s.stored.SelectRows(diseases).SelectCols(diseases))
	}
	wholeRows := sync.Pool{New: func() any { return new(make([]float32, s.size)) }}
	pick := func(dst []float32, fill func(whole []float32)) {
		whole := wholeRows.Get().(*[]float32)
		defer wholeRows.Put(whole)
		fill(*whole)
		for i, disease := range diseases {
			dst[i] = (*whole)[disease]
		}
	}
	out := &Similarity{size: len(diseases), terms: s.terms,
		self: func(disease int) float32 { return s.self(diseases[disease]) },
		row: func(disease int, dst []float32) {
			pick(dst, func(whole []float32) { s.row(diseases[disease], whole) })
		}}
	if s.ofTerms != nil {
		out.ofTerms = func(terms []int, dst []float32) (self float32) {
			pick(dst, func(whole []float32) { self = s.ofTerms(terms, whole) })
			return self
		}
	}
	return out
}
