package sparse

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// A sample is a random matrix, in both forms.
type sample struct {
	*Matrix
	dense *mat.Dense
}

// random draws entries in any order, with repeats, zeros, and rows and columns that stay empty.
func random(r *rand.Rand, rows, cols int) sample {
	dense := mat.NewDense(rows, cols, nil)
	entries := make([]Entry, r.IntN(1+rows*cols/(1+r.IntN(20))))
	for k := range entries {
		i, j, value := r.IntN(rows), r.IntN(cols), float64(r.IntN(8))/4
		entries[k] = Entry{int32(i), int32(j), value}
		dense.Set(i, j, max(value, dense.At(i, j)))
	}
	return sample{New(rows, cols, entries), dense}
}

// forSamples tries a property on seeded matrices, some wider than a word of 64 bits.
func forSamples(t *testing.T, property func(r *rand.Rand, s sample)) {
	for seed := uint64(0); seed < 100 && !t.Failed(); seed++ {
		r := rand.New(rand.NewPCG(seed, 0))
		property(r, random(r, 1+r.IntN(12), 1+r.IntN(1+int(seed))))
	}
}

// wantCells checks a matrix's shape, its cells, and that each row lists its non-zero columns in ascending order.
func wantCells(t *testing.T, what string, m *Matrix, rows, cols int, want func(i, j int) float64) {
	t.Helper()
	if m.Rows != rows || m.Cols != cols || len(m.Start) != rows+1 {
		t.Fatalf("%s is %d by %d, want %d by %d", what, m.Rows, m.Cols, rows, cols)
	}
	for i := range rows {
		var filled []int
		for j := range cols {
			if !(math.Abs(m.At(i, j)-want(i, j)) <= 1e-14) {
				t.Fatalf("%s has %v at (%d, %d), want %v", what, m.At(i, j), i, j, want(i, j))
			}
			if want(i, j) != 0 {
				filled = append(filled, j)
			}
		}
		if !slices.Equal(m.Columns(i), filled) || m.Count(i) != len(filled) {
			t.Fatalf("%s has the columns %v in row %d, want %v", what, m.Columns(i), i, filled)
		}
	}
}

func wantDense(t *testing.T, what string, m *Matrix, want mat.Matrix) {
	t.Helper()
	rows, cols := want.Dims()
	wantCells(t, what, m, rows, cols, want.At)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func TestBuilding(t *testing.T) {
	forSamples(t, func(r *rand.Rand, s sample) {
		wantDense(t, "New", s.Matrix, s.dense)
		wantDense(t, "Transpose", s.Transpose(), s.dense.T())

		square := random(r, s.Rows, s.Rows)
		wantCells(t, "Union", square.Union(), s.Rows, s.Rows, func(i, j int) float64 {
			return max(square.dense.At(i, j), square.dense.At(j, i))
		})

		lists := make([][]int, s.Rows)
		for i := range lists {
			lists[i] = slices.Repeat(s.Columns(i), 2)
			slices.Reverse(lists[i])
		}
		wantCells(t, "FromLists", FromLists(s.Cols, lists), s.Rows, s.Cols, func(i, j int) float64 {
			return oneIf(s.dense.At(i, j) > 0)
		})
	})
}

func TestFilteredPartsAddUpToTheWhole(t *testing.T) {
	forSamples(t, func(r *rand.Rand, s sample) {
		mask := random(r, s.Rows, s.Cols).dense
		masked := func(i, j int32) bool { return mask.At(int(i), int(j)) > 0 }
		inside, outside := s.Filter(masked), s.Filter(func(i, j int32) bool { return !masked(i, j) })
		wantCells(t, "Filter", inside, s.Rows, s.Cols, func(i, j int) float64 {
			return s.dense.At(i, j) * oneIf(mask.At(i, j) > 0)
		})
		wantDense(t, "Plus", inside.Plus(outside), s.dense)
		wantDense(t, "Plus", outside.Plus(inside), s.dense)
	})
}

func TestSelecting(t *testing.T) {
	forSamples(t, func(r *rand.Rand, s sample) {
		rows, cols := make([]int, 1+r.IntN(9)), make([]int, 1+r.IntN(9))
		for i := range rows {
			rows[i] = r.IntN(s.Rows+1) - 1
		}
		for j := range cols {
			cols[j] = r.IntN(s.Cols)
		}
		selected := func(i, j int) float64 { return oneIf(rows[i] >= 0) * s.dense.At(max(rows[i], 0), j) }
		wantCells(t, "SelectRows", s.SelectRows(rows), len(rows), s.Cols, selected)
		wantCells(t, "SelectCols", s.SelectCols(cols), s.Rows, len(cols), func(i, j int) float64 {
			return s.dense.At(i, cols[j])
		})
		wantCells(t, "Selection", Selection(s.Cols, cols), len(cols), s.Cols, func(i, j int) float64 {
			return oneIf(cols[i] == j)
		})
	})
}

func TestSumsAndNormalisation(t *testing.T) {
	forSamples(t, func(_ *rand.Rand, s sample) {
		rowSum := func(i int) float64 { return mat.Sum(s.dense.RowView(i)) }
		colSum := func(j int) float64 { return mat.Sum(s.dense.ColView(j)) }
		wantCells(t, "Normalised", s.Normalised(1, 0.5), s.Rows, s.Cols, func(i, j int) float64 {
			if s.dense.At(i, j) == 0 {
				return 0
			}
			return s.dense.At(i, j) / rowSum(i) / math.Sqrt(colSum(j))
		})
		wantDense(t, "the matrix, once normalised,", s.Matrix, s.dense)
		for i, sum := range s.RowSums() {
			if sum != rowSum(i) || slices.Contains(s.Occupied(), i) != (sum > 0) {
				t.Errorf("row %d sums to %v, want %v; the occupied rows are %v", i, sum, rowSum(i), s.Occupied())
			}
		}
	})
	if got := InversePowers([]float64{0, 4}, 0.5); !slices.Equal(got, []float64{0, 0.5}) {
		t.Errorf("the inverse roots of 0 and 4 are %v", got)
	}
}

func TestReachIsThePatternOfTheProduct(t *testing.T) {
	forSamples(t, func(r *rand.Rand, s sample) {
		first := random(r, 1+r.IntN(9), s.Rows)
		var product mat.Dense
		product.Mul(first.dense, s.dense)
		wantCells(t, "Reach", first.Reach(s.Matrix), first.Rows, s.Cols, func(i, j int) float64 {
			return oneIf(product.At(i, j) > 0)
		})
	})
}

func TestStrongestAgreesWithAStableSort(t *testing.T) {
	forSamples(t, func(r *rand.Rand, s sample) {
		values, k := s.dense.RawMatrix().Data, r.IntN(12)
		var want []int32
		for place, value := range values {
			if value > 0 {
				want = append(want, int32(place))
			}
		}
		sort.SliceStable(want, func(a, b int) bool { return values[want[a]] > values[want[b]] })
		want = want[:min(k, len(want))]
		slices.Sort(want)
		if got := Strongest(values, k); !slices.Equal(got, want) {
			t.Errorf("the %d strongest of %v are at %v, want %v", k, values, got, want)
		}
	})
}
