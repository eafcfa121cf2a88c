package analysis

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/store"
)

// Nearest lists each disease's k most similar others, in ascending order of
// position. The lower position wins a tie, and a similarity of zero does not count.
func (s *Similarity) Nearest(ctx context.Context, k int) ([][]int, error) {
	graph, err := s.strongest(ctx, k)
	if err != nil {
		return nil, err
	}
	lists := make([][]int, s.size)
	for disease := range lists {
		lists[disease] = graph.Columns(disease)
	}
	return lists, nil
}

// nearest is the similarity's strongest, cut from the dataset's own neighbours where they are enough.
func (d *Dataset) nearest(ctx context.Context, k int) (*sparse.Matrix, error) {
	graph, err := d.Similarity.strongest(ctx, max(k, d.Neighbours))
	if err != nil {
		return nil, err
	}
	return strongestOf(graph, k), nil
}

// strongestOf keeps the k largest entries of each row, off the diagonal.
func strongestOf(m *sparse.Matrix, k int) *sparse.Matrix {
	m = m.Filter(func(row, col int32) bool { return row != col })
	var entries []sparse.Entry
	for row := range m.Rows {
		cols, vals := m.Row(row)
		for _, i := range sparse.Strongest(vals, k) {
			entries = append(entries, sparse.Entry{Row: int32(row), Col: cols[i], Val: vals[i]})
		}
	}
	return sparse.New(m.Rows, m.Cols, entries)
}

// strongest returns the directed graph from each disease to its k most similar others.
func (s *Similarity) strongest(ctx context.Context, k int) (*sparse.Matrix, error) {
	if s.stored != nil {
		return strongestOf(s.stored, k), nil
	}
	return s.nearest.get(k, func() (*sparse.Matrix, error) {
		return cached(s, fmt.Sprint("nearest-", k), nil, func() (*sparse.Matrix, error) {
			cols, vals := make([][]int32, s.size), make([][]float64, s.size)
			err := s.eachRow(ctx, "finding similar diseases", func(disease int, row []float32) {
				cols[disease], vals[disease] = nearestIn(row, disease, k)
			})
			graph := sparse.Empty(s.size)
			for disease := range s.size {
				graph.AppendRow(cols[disease], vals[disease])
			}
			return graph, err
		})
	})
}

// nearestIn returns the k strongest entries of a row, other than its own disease's, which it clears.
func nearestIn(row []float32, own, k int) (others []int32, values []float64) {
	if own != NoDisease {
		row[own] = 0
	}
	others = sparse.Strongest(row, k)
	for _, other := range others {
		values = append(values, float64(row[other]))
	}
	return others, values
}

// cachedFrom is the number of diseases from which deriving costs more than a trip to the cache.
const cachedFrom = 2000

// cached derives a value from a similarity and more, through the cache where the
// similarity is large and its content is known.
func cached[T any](s *Similarity, kind string, more func() []byte, derive func() (T, error)) (value T, err error) {
	if s.content == nil || s.size < cachedFrom {
		return derive()
	}
	key := s.content()
	if more != nil {
		key = slices.Concat(key, more())
	}
	encoded, err := store.Derived(kind, key, func() ([]byte, error) {
		derived, err := derive()
		if err != nil {
			return nil, err
		}
		var out bytes.Buffer
		err = gob.NewEncoder(&out).Encode(derived)
		return out.Bytes(), err
	})
	if err != nil {
		return value, err
	}
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&value)
	return value, err
}

// diagonal returns each disease's similarity to itself, as a matrix.
func (s *Similarity) diagonal() *sparse.Matrix {
	entries := make([]sparse.Entry, s.size)
	for disease := range entries {
		entries[disease] = sparse.Entry{Row: int32(disease), Col: int32(disease), Val: float64(s.self(disease))}
	}
	return sparse.New(s.size, s.size, entries)
}
