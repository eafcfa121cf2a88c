// Package sparse holds matrices in compressed sparse row form.
package sparse

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/phenowalk/phenowalk/internal/bulk"
)

// Matrix is a sparse matrix. Row i's entries are Col[Start[i]:Start[i+1]], in
// ascending order, with their values at the same places in Val. A matrix is not
// changed once built, so derived matrices share its slices.
type Matrix struct {
	Rows, Cols int
	Start      []int32
	Col        []int32
	Val        []float64
}

// An Entry is one cell of a matrix.
type Entry struct {
	Row, Col int32
	Val      float64
}

// New builds a matrix from entries in any order. A cell given twice keeps its
// larger value, and zeros are left out.
func New(rows, cols int, entries []Entry) *Matrix {
	return collect(rows, cols, func(put Put) {
		for _, e := range entries {
			put(e.Row, e.Col, e.Val)
		}
	})
}

// A Put takes one entry of a matrix.
type Put = func(row, col int32, val float64)

// Symmetric is [New] for entries that each stand for their mirror image too. It runs through them twice.
func Symmetric(size int, entries func(Put)) *Matrix {
	return collect(size, size, func(put Put) {
		entries(func(a, b int32, val float64) {
			put(a, b, val)
			put(b, a, val)
		})
	})
}

func collect(rows, cols int, entries func(Put)) *Matrix {
	// Bucketing by column and then transposing sorts every row in linear time.
	m := bucket(cols, rows, func(put Put) {
		entries(func(row, col int32, val float64) {
			if val != 0 {
				put(col, row, val)
			}
		})
	}).Transpose()
	m.mergeRepeats()
	return m
}

// mergeRepeats keeps the largest value of each cell that a sorted row has several times.
func (m *Matrix) mergeRepeats() {
	kept, from := int32(0), int32(0)
	for i := range m.Rows {
		to := m.Start[i+1]
		for k := from; k < to; k++ {
			if kept > m.Start[i] && m.Col[kept-1] == m.Col[k] {
				m.Val[kept-1] = max(m.Val[kept-1], m.Val[k])
				continue
			}
			m.Col[kept], m.Val[kept] = m.Col[k], m.Val[k]
			kept++
		}
		m.Start[i+1], from = kept, to
	}
	m.Col, m.Val = m.Col[:kept], m.Val[:kept]
}

// bucket groups entries by row, keeping their order. It runs through them twice.
func bucket(rows, cols int, entries func(Put)) *Matrix {
	counts := make([]int32, rows+1)
	entries(func(row, _ int32, _ float64) { counts[row+1]++ })
	m, next := withCounts(cols, counts)
	entries(func(row, col int32, val float64) {
		m.Col[next[row]], m.Val[next[row]] = col, val
		next[row]++
	})
	return m
}

// withCounts returns a matrix whose row i has room for counts[i+1] entries, and where each row's first one goes.
// It takes the counts for its own.
func withCounts(cols int, counts []int32) (m *Matrix, next []int32) {
	m = &Matrix{Rows: len(counts) - 1, Cols: cols, Start: counts}
	for i := range m.Rows {
		m.Start[i+1] += m.Start[i]
	}
	m.Col, m.Val = bulk.Make[int32](int(m.Start[m.Rows])), bulk.Make[float64](int(m.Start[m.Rows]))
	return m, slices.Clone(m.Start)
}

// FromLists builds a matrix of ones; lists[i] names row i's columns in any order.
func FromLists(cols int, lists [][]int) *Matrix {
	return collect(len(lists), cols, func(put Put) {
		for i, list := range lists {
			for _, j := range list {
				put(int32(i), int32(j), 1)
			}
		}
	})
}

// Empty returns a matrix with no rows yet, for [Matrix.AppendRow].
func Empty(cols int) *Matrix { return &Matrix{Cols: cols, Start: []int32{0}} }

// withRoom is [Empty] with room for so many entries.
func withRoom(cols, entries int) *Matrix {
	m := Empty(cols)
	m.Col, m.Val = bulk.Make[int32](entries)[:0], bulk.Make[float64](entries)[:0]
	return m
}

// AppendRow adds a row to a matrix that is being built.
func (m *Matrix) AppendRow(cols []int32, vals []float64) {
	m.Col, m.Val = append(m.Col, cols...), append(m.Val, vals...)
	m.Start = append(m.Start, int32(len(m.Col)))
	m.Rows++
}

// Row returns row i's columns and values, which the caller must not change.
func (m *Matrix) Row(i int) ([]int32, []float64) {
	from, to := m.Start[i], m.Start[i+1]
	return m.Col[from:to:to], m.Val[from:to:to]
}

// Columns returns a copy of row i's columns.
func (m *Matrix) Columns(i int) []int {
	cols, _ := m.Row(i)
	list := make([]int, len(cols))
	for k, j := range cols {
		list[k] = int(j)
	}
	return list
}

// Count returns the number of entries in row i.
func (m *Matrix) Count(i int) int { return int(m.Start[i+1] - m.Start[i]) }

// Counts returns the number of entries in each row.
func (m *Matrix) Counts() []int {
	counts := make([]int, m.Rows)
	for i := range counts {
		counts[i] = m.Count(i)
	}
	return counts
}

// Find returns the place of cell (i, j) in Col and Val.
func (m *Matrix) Find(i, j int) (place int, found bool) {
	cols, _ := m.Row(i)
	k, found := slices.BinarySearch(cols, int32(j))
	return int(m.Start[i]) + k, found
}

// At returns the value of cell (i, j).
func (m *Matrix) At(i, j int) float64 {
	if k, found := m.Find(i, j); found {
		return m.Val[k]
	}
	return 0
}

// Each visits the entries row by row.
func (m *Matrix) Each(visit func(row, col int32, val float64)) {
	for i := range m.Rows {
		for k := m.Start[i]; k < m.Start[i+1]; k++ {
			visit(int32(i), m.Col[k], m.Val[k])
		}
	}
}

// Transpose returns the transposed matrix.
func (m *Matrix) Transpose() *Matrix {
	counts := make([]int32, m.Cols+1)
	for _, col := range m.Col {
		counts[col+1]++
	}
	t, next := withCounts(m.Rows, counts)
	for row := range m.Rows {
		cols, vals := m.Row(row)
		for k, col := range cols {
			t.Col[next[col]], t.Val[next[col]] = int32(row), vals[k]
			next[col]++
		}
	}
	return t
}

// Union returns the larger of a square matrix and its transpose, cell by cell.
func (m *Matrix) Union() *Matrix { return Symmetric(m.Rows, m.Each) }

// Plus returns the entries of two matrices of one shape that have no cell in common.
func (m *Matrix) Plus(other *Matrix) *Matrix {
	out := withRoom(m.Cols, len(m.Col)+len(other.Col))
	for i := range m.Rows {
		cols, vals := m.Row(i)
		for k := other.Start[i]; k < other.Start[i+1]; k++ {
			before, _ := slices.BinarySearch(cols, other.Col[k])
			out.Col, out.Val = append(out.Col, cols[:before]...), append(out.Val, vals[:before]...)
			out.Col, out.Val = append(out.Col, other.Col[k]), append(out.Val, other.Val[k])
			cols, vals = cols[before:], vals[before:]
		}
		out.AppendRow(cols, vals)
	}
	return out
}

// Map returns a matrix with the same entries and the values that f gives them.
func (m *Matrix) Map(f func(row, col int32, val float64) float64) *Matrix {
	out := *m
	out.Val = bulk.Make[float64](len(m.Val))[:0]
	m.Each(func(row, col int32, val float64) { out.Val = append(out.Val, f(row, col, val)) })
	return &out
}

// Filter returns the entries that keep accepts. It asks once for each, row by row.
func (m *Matrix) Filter(keep func(row, col int32) bool) *Matrix {
	out := withRoom(m.Cols, len(m.Col))
	for row := range m.Rows {
		cols, vals := m.Row(row)
		for k, col := range cols {
			if keep(int32(row), col) {
				out.Col, out.Val = append(out.Col, col), append(out.Val, vals[k])
			}
		}
		out.AppendRow(nil, nil) // ends the row
	}
	return out
}

// SelectRows returns the given rows in that order; a negative one is empty.
func (m *Matrix) SelectRows(rows []int) *Matrix {
	entries := 0
	for _, i := range rows {
		if i >= 0 {
			entries += m.Count(i)
		}
	}
	out := withRoom(m.Cols, entries)
	for _, i := range rows {
		if i < 0 {
			out.AppendRow(nil, nil)
		} else {
			out.AppendRow(m.Row(i))
		}
	}
	return out
}

// SelectCols returns the given columns in that order.
func (m *Matrix) SelectCols(cols []int) *Matrix { return m.Transpose().SelectRows(cols).Transpose() }

// Selection returns the matrix S, of cols columns, for which row i of S·X is row rows[i] of X.
func Selection[T int | int32](cols int, rows []T) *Matrix {
	m := Empty(cols)
	for _, row := range rows {
		m.AppendRow([]int32{int32(row)}, []float64{1})
	}
	return m
}

// Occupied lists the rows that have entries.
func (m *Matrix) Occupied() []int {
	var rows []int
	for i := range m.Rows {
		if m.Count(i) > 0 {
			rows = append(rows, i)
		}
	}
	return rows
}

// RowSums returns the sum of each row.
func (m *Matrix) RowSums() []float64 {
	sums := make([]float64, m.Rows)
	m.Each(func(row, _ int32, val float64) { sums[row] += val })
	return sums
}

// ColSums returns the sum of each column.
func (m *Matrix) ColSums() []float64 {
	sums := make([]float64, m.Cols)
	for k, col := range m.Col {
		sums[col] += m.Val[k]
	}
	return sums
}

// Normalised returns m(i, j) / (rowSum(i)^rowPower · colSum(j)^colPower).
func (m *Matrix) Normalised(rowPower, colPower float64) *Matrix {
	byRow, byCol := InversePowers(m.RowSums(), rowPower), InversePowers(m.ColSums(), colPower)
	return m.Map(func(row, col int32, val float64) float64 { return val * (byRow[row] * byCol[col]) })
}

// InversePowers returns x^-power for each x, and zero where x is zero.
func InversePowers(xs []float64, power float64) []float64 {
	out := make([]float64, len(xs))
	for i, x := range xs {
		if x > 0 {
			out[i] = math.Pow(x, -power)
		}
	}
	return out
}

// Strongest returns the places of the k largest positive values, in ascending
// order. The lower place wins a tie.
func Strongest[T float32 | float64](values []T, k int) []int32 {
	if k <= 0 {
		return nil
	}
	var best []int32 // gathers up to 2k places, and is then trimmed to k
	var floor T      // that a value has to pass
	strongerFirst := func(a, b int32) int { return cmp.Or(cmp.Compare(values[b], values[a]), cmp.Compare(a, b)) }
	trim := func() {
		slices.SortFunc(best, strongerFirst)
		if len(best) >= k {
			best, floor = best[:k], values[best[k-1]]
		}
	}
	for i, v := range values {
		if v > floor {
			best = append(best, int32(i))
			if len(best) == 2*k {
				trim()
			}
		}
	}
	trim()
	slices.Sort(best)
	return best
}

// Reach returns a matrix with a one wherever the product m·next has an entry.
func (m *Matrix) Reach(next *Matrix) *Matrix {
	out := Empty(next.Cols)
	seen := make([]uint64, (next.Cols+63)/64) // a bit for each column
	for i := range m.Rows {
		via, _ := m.Row(i)
		for _, k := range via {
			cols, _ := next.Row(int(k))
			for _, j := range cols {
				seen[j/64] |= 1 << (j % 64)
			}
		}
		for w, word := range seen {
			for ; word != 0; word &= word - 1 {
				out.Col = append(out.Col, int32(64*w+bits.TrailingZeros64(word)))
			}
		}
		clear(seen)
		out.AppendRow(nil, nil) // ends the row
	}
	out.Val = slices.Repeat([]float64{1}, len(out.Col))
	return out
}
