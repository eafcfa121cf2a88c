package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/bulk"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A Normalisation scales the similarity s of two diseases into [0, 1], given the
// similarities a and b of each to itself (Li et al. 2016).
type Normalisation int

// The normalisations.
const (
	Lin      Normalisation = iota // 2s / (a + b)
	Sqrt                          // s / √(ab)
	Maxmin                        // (s - least) / (greatest - least), over all pairs
	Tanimoto                      // s / (a + b - s)
)

// String returns the name that Li et al. use.
func (n Normalisation) String() string {
	if n < Lin || n > Tanimoto {
		return fmt.Sprint("normalisation ", int(n))
	}
	return [...]string{"Lin", "Sqrt", "Maxmin", "Tanimoto"}[n]
}

// Normalised returns s under a normalisation. For a directed similarity that is
// Li et al.'s -R form; the -C form is that of its [Similarity.Transpose].
func (s *Similarity) Normalised(ctx context.Context, n Normalisation) (*Similarity, error) {
	if n < Lin || n > Tanimoto {
		return nil, fmt.Errorf("analysis: there is no %v", n)
	}
	if n != Maxmin || s.size == 0 {
		return s.normalised(n, 0, 0), nil
	}
	least, greatest := make([]float32, s.size), make([]float32, s.size)
	err := s.eachRow(ctx, "", func(disease int, row []float32) {
		least[disease], greatest[disease] = slices.Min(row), slices.Max(row)
	})
	return s.normalised(n, slices.Min(least), slices.Max(greatest)), err
}

func (s *Similarity) normalised(n Normalisation, least, greatest float32) *Similarity {
	selves := make([]float32, s.size)
	for disease := range selves {
		selves[disease] = s.self(disease)
	}
	scale := func(row []float32, a float32, selves []float32) {
		for i, b := range selves {
			switch v := row[i]; n {
			case Lin:
				row[i] = ratio(2*v, a+b)
			case Sqrt:
				row[i] = ratio(v, float32(math.Sqrt(float64(a)*float64(b))))
			case Maxmin:
				row[i] = ratio(v-least, greatest-least)
			default:
				row[i] = ratio(v, a+b-v)
			}
		}
	}
	return s.mapped(func(row []float32, self float32) { scale(row, self, selves) }, func(self float32) float32 {
		if n == Maxmin && self > 0 {
			return ratio(self-least, greatest-least)
		}
		return 1 // also for a disease with no terms, which is still like itself
	})
}

func ratio(a, b float32) float32 {
	if a > 0 && b > 0 {
		return a / b
	}
	return 0
}

// mapped returns a similarity that rewrites s's rows, and its diagonal, as they are read.
func (s *Similarity) mapped(rewrite func(row []float32, self float32), ofSelf func(float32) float32) *Similarity {
	out := &Similarity{size: s.size, terms: s.terms,
		self: func(disease int) float32 { return ofSelf(s.self(disease)) },
		row: func(disease int, dst []float32) {
			s.row(disease, dst)
			self := dst[disease]
			rewrite(dst, self)
			dst[disease] = ofSelf(self)
		}}
	if s.ofTerms != nil {
		out.ofTerms = func(terms []int, dst []float32) float32 {
			self := s.ofTerms(terms, dst)
			rewrite(dst, self)
			return ofSelf(self)
		}
	}
	return out
}

// Logistic returns 1 / (1 + exp(cx + ln 9999)), which for a negative c rises from
// 0.0001 at x = 0. A c of zero stands for no logistic function, and returns x.
func Logistic(x, c float64) float64 {
	xs := []float64{x}
	logistic(xs, xs, c)
	return xs[0]
}

func logistic(dst, src []float64, c float64) {
	if c == 0 {
		copy(dst, src)
		return
	}
	vec.Logistic(dst, src, c, logisticOffset)
}

var logisticOffset = math.Log(9999)

func checkLogistic(method string, c float64) error { return checkRange(method, "c", c, -1000, 0) }

// Logistic returns s with [Logistic] applied to every pair.
func (s *Similarity) Logistic(c float64) *Similarity {
	return s.mapped(func(row []float32, _ float32) {
		values := widened(row)
		logistic(values, values, c)
		for i, v := range values {
			row[i] = float32(v)
		}
	}, func(self float32) float32 { return float32(Logistic(float64(self), c)) })
}

// Mix returns shareOfA·a + (1-shareOfA)·b.
func Mix(a, b *Similarity, shareOfA float64) (*Similarity, error) {
	if a == nil || b == nil {
		return nil, errors.New("analysis: a mix needs two similarities")
	}
	if a.size != b.size {
		return nil, fmt.Errorf("analysis: cannot mix similarities of %d and %d diseases", a.size, b.size)
	}
	if err := checkRange("a mix", "share", shareOfA, 0, 1); err != nil {
		return nil, err
	}
	return &Similarity{size: a.size,
		self: func(disease int) float32 { return mixed(a.self(disease), b.self(disease), shareOfA) },
		row: func(disease int, dst []float32) {
			other := make([]float32, b.size)
			a.row(disease, dst)
			b.row(disease, other)
			for i, y := range other {
				dst[i] = mixed(dst[i], y, shareOfA)
			}
		}}, nil
}

func mixed(a, b float32, shareOfA float64) float32 {
	return float32(float32(shareOfA)*a) + float32(float32(1-shareOfA)*b) // the conversions keep a compiler from fusing
}

// Symmetric returns the mean of s and its transpose.
func (s *Similarity) Symmetric(ctx context.Context) (*Similarity, error) {
	transposed, err := s.Transpose(ctx)
	if err != nil {
		return nil, err
	}
	return Mix(s, transposed, 0.5)
}

// Transpose returns s with its rows as columns.
func (s *Similarity) Transpose(ctx context.Context) (*Similarity, error) {
	if s.stored != nil {
		return sparseSimilarity(s.stored.Transpose()), nil
	}
	if s.column != nil {
		return &Similarity{size: s.size, self: s.self, row: s.column, column: s.row}, nil
	}
	out, put, err := newPanelled(s.size)
	if err != nil {
		return nil, err
	}
	return out, s.eachPanel(ctx, "transposing similarities", put)
}

func panels(size int) int { return (size + vec.Lanes - 1) / vec.Lanes }

// eachPanel visits s's rows as the lanes of blocks, on all cores.
func (s *Similarity) eachPanel(ctx context.Context, label string, visit func(first int, panel vec.Block)) error {
	return task.Workers(ctx, label, panels(s.size), func() func(int) error {
		rows, panel := make([]float32, vec.Lanes*s.size), vec.New(s.size, vec.Lanes)
		return func(i int) error {
			first := i * vec.Lanes
			for lane := range min(vec.Lanes, s.size-first) {
				s.row(first+lane, rows[lane*s.size:][:s.size])
			}
			for col := range s.size {
				cells := panel.Row(col)
				for lane := range cells {
					cells[lane] = float64(rows[lane*s.size+col])
				}
			}
			visit(first, panel)
			return nil
		}
	})
}

// maxDenseDiseases bounds a similarity that is computed whole; it then takes 6.4 GB.
const maxDenseDiseases = 40_000

func checkDenseSize(size int) error {
	if size > maxDenseDiseases {
		return fmt.Errorf("analysis: a full similarity of %d diseases is past the limit of %d", size, maxDenseDiseases)
	}
	return nil
}

// newPanelled returns a dense similarity, and the function that fills in a block
// of its columns. Each block is stored as it comes, so filling writes in order.
func newPanelled(size int) (*Similarity, func(first int, columns vec.Block), error) {
	if err := checkDenseSize(size); err != nil {
		return nil, nil, err
	}
	values := bulk.Make[float32](panels(size) * size * vec.Lanes)
	from := func(row, first int) []float32 { return values[first*size+row*vec.Lanes:] }
	s := &Similarity{size: size,
		self: func(disease int) float32 { return from(disease, disease-disease%vec.Lanes)[disease%vec.Lanes] },
		row: func(disease int, dst []float32) {
			for first := 0; first < size; first += vec.Lanes {
				copy(dst[first:size], from(disease, first)[:vec.Lanes])
			}
		},
		column: func(disease int, dst []float32) {
			panel := from(0, disease-disease%vec.Lanes)[disease%vec.Lanes:]
			for row := range dst {
				dst[row] = panel[row*vec.Lanes]
			}
		}}
	return s, func(first int, columns vec.Block) { columns.Narrow(from(0, first)) }, nil
}
