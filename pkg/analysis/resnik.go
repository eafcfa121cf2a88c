package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// Resnik returns the directed similarity of all pairs of diseases. Two terms are
// as similar as the information content of their most informative common
// ancestor. A row's disease is as similar to a column's as the mean, over its own
// terms, of each one's best match among the column's.
func (a *Annotations) Resnik(ctx context.Context) (*Similarity, error) {
	out, put, err := newPanelled(a.Len())
	if err != nil {
		return nil, err
	}
	m := newMatcher(a)
	return out, task.Workers(ctx, "comparing phenotypes", panels(a.Len()), func() func(int) error {
		best, columns := vec.New(m.used, vec.Lanes), vec.New(a.Len(), vec.Lanes)
		return func(panel int) error {
			first := panel * vec.Lanes
			var implied [][]int32
			for disease := first; disease < min(first+vec.Lanes, a.Len()); disease++ {
				terms, _ := a.implied.Row(disease)
				implied = append(implied, terms)
			}
			m.match(columns, best, implied)
			put(first, columns)
			return nil
		}
	})
}

// A matcher compares every disease with a few. It numbers only the terms that
// the annotations imply, parents first, to keep its blocks in the cache.
type matcher struct {
	*Annotations
	used     int
	place    []int32     // of each term among those, or -1
	pushDown *vec.Sparse // from each term's parents
	mean     *vec.Sparse // over each disease's terms
}

func newMatcher(a *Annotations) *matcher {
	m := &matcher{Annotations: a, place: slices.Repeat([]int32{-1}, a.Ontology.Len())}
	diseases := a.implied.ColSums()
	used := slices.DeleteFunc(slices.Clone(a.Ontology.topDown), func(term int) bool { return diseases[term] == 0 })
	for i, term := range used {
		m.place[term] = int32(i)
	}
	parents := a.Ontology.parents.SelectRows(used).SelectCols(used)
	m.used, m.pushDown = len(used), vec.InOrder(parents, parents.Occupied())
	m.mean = vec.NewSparse(a.terms.SelectCols(used).Normalised(1, 0))
	return m
}

// match gives each lane of dst every disease's similarity to one set of terms and
// their ancestors. Pushing their information down the ontology leaves each term's best match.
func (m *matcher) match(dst, best vec.Block, implied [][]int32) {
	clear(best.Data)
	for lane, terms := range implied {
		for _, term := range terms {
			if place := m.place[term]; place >= 0 {
				*best.At(int(place), lane) = m.information[term]
			}
		}
	}
	m.pushDown.Max(best, best)
	m.mean.Mul(dst, best)
}

// Similarity returns the symmetric Resnik similarity under a normalisation. It
// computes a row when one is read, so it needs no matrix and can compare new
// terms with the diseases. Maxmin takes the least similarity to be zero.
func (a *Annotations) Similarity(n Normalisation) *Similarity {
	rows := sync.OnceValue(func() func([]int, []float32) float32 { return a.symmetricRows() })
	selves := make([]float32, a.Len()+1)
	for disease := range a.Len() {
		selves[disease] = a.meanInformation(a.Terms(disease))
	}
	raw := &Similarity{size: a.Len(), terms: a.Ontology.Len(),
		self: func(disease int) float32 { return selves[disease] },
		row:  func(disease int, dst []float32) { dst[disease] = rows()(a.Terms(disease), dst) },
		ofTerms: func(terms []int, dst []float32) float32 {
			return rows()(slices.Compact(slices.Sorted(slices.Values(terms))), dst)
		},
	}
	s := raw.normalised(n, 0, slices.Max(selves))
	s.content = func() []byte { return digest(n.String(), a) }
	if a.Len() <= maxWholeDiseases {
		s.whole = func(ctx context.Context) (*Similarity, error) {
			whole, err := a.Resnik(ctx)
			if err == nil {
				whole, err = whole.Symmetric(ctx)
			}
			if err != nil {
				return nil, err
			}
			return whole.normalised(n, 0, slices.Max(selves)), nil
		}
	}
	return s
}

// maxWholeDiseases keeps the matrix that a pass over all rows makes for itself under 1 GB.
const maxWholeDiseases = 15_000

// meanInformation is the Resnik similarity of some terms to themselves.
func (a *Annotations) meanInformation(terms []int) float32 {
	mean := 0.0
	for _, term := range a.Ontology.parentsFirst(terms) {
		mean = math.FMA(1/float64(len(terms)), a.information[term], mean)
	}
	return float32(mean)
}

// symmetricRows returns a function that fills in the mean of both directions
// between some distinct terms and each disease, and returns their similarity to themselves.
// It adds and rounds as [Annotations.Resnik] does, so the two agree to the bit.
func (a *Annotations) symmetricRows() func(terms []int, dst []float32) float32 {
	m, diseasesWith := newMatcher(a), a.implied.Transpose()
	type scratch struct {
		best, inward   vec.Block
		outward, match []float64
	}
	pool := sync.Pool{New: func() any {
		return &scratch{vec.New(m.used, 1), vec.New(a.Len(), 1), make([]float64, a.Len()), make([]float64, a.Len())}
	}}
	return func(terms []int, dst []float32) float32 {
		s := pool.Get().(*scratch)
		defer pool.Put(s)
		implied := sparse.FromLists(a.Ontology.Len(), [][]int{terms}).Reach(a.Ontology.ancestors).Col
		m.match(s.inward, s.best, [][]int32{implied})

		clear(s.outward)
		for _, term := range a.Ontology.parentsFirst(terms) {
			// Ancestors mark their diseases from the least informative up, so the best mark stays.
			ancestors := a.Ontology.ancestors.Columns(term)
			slices.SortFunc(ancestors, func(x, y int) int { return cmp.Compare(a.information[x], a.information[y]) })
			for _, ancestor := range ancestors {
				if information := a.information[ancestor]; information > 0 {
					diseases, _ := diseasesWith.Row(ancestor)
					for _, disease := range diseases {
						s.match[disease] = information
					}
				}
			}
			vec.AddScaled(s.outward, 1/float64(len(terms)), s.match)
			clear(s.match)
		}
		for disease, inward := range s.inward.Data {
			dst[disease] = mixed(float32(s.outward[disease]), float32(inward), 0.5)
		}
		return a.meanInformation(terms)
	}
}
