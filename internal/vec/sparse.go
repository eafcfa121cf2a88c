package vec

import (
	"github.com/phenowalk/phenowalk/internal/bulk"
	"github.com/phenowalk/phenowalk/internal/sparse"
)

// SparseOf is a sparse matrix laid out for the kernels. It computes some rows of a
// result, one after the other, and leaves the rest alone. So where dst is src,
// a row sees the new values of the rows before it, as a substitution needs.
type SparseOf[T Float] struct {
	rows, cols int
	order      []int32 // the rows that it computes
	start, col []int32 // those rows, in that order
	val        []T
	rest       *SparseOf[T] // further columns of the same matrix, or nil
}

// Sparse is a sparse matrix in double precision.
type Sparse = SparseOf[float64]

const (
	bandBytes = 512 << 10 // of src, which stay in a core's cache
	minRun    = 8         // entries in a row of a band, on average, that repay another pass over dst
)

// bandWidth returns how many rows of src a band spans.
func bandWidth[T Float]() int {
	if _, single := any(T(0)).(float32); single {
		return bandBytes / (4 * Lanes)
	}
	return bandBytes / (8 * Lanes)
}

// NewSparse is [LayOut] in double precision.
func NewSparse(m *sparse.Matrix) *Sparse { return LayOut[float64](m) }

// LayOut lays out every row of m, for products whose dst is not their src.
// A matrix with long rows is cut into bands of columns, taken one after the other.
func LayOut[T Float](m *sparse.Matrix) *SparseOf[T] {
	bands := (m.Cols + bandWidth[T]() - 1) / bandWidth[T]()
	if bands < 2 || len(m.Col) < minRun*bands*len(m.Occupied()) {
		bands = 1
	}
	var s *SparseOf[T]
	left := whole(m)
	for i := bands - 1; i >= 0; i-- {
		last := left
		if i > 0 {
			left, last = left.cut(i * m.Cols / bands)
		}
		next := laidOut[T](last, last.byLength())
		next.rest, s = s, next
	}
	return s
}

// A band is a matrix's entries in a run of columns.
type band struct {
	*sparse.Matrix
	first, end []int32 // the places of each row's
}

func whole(m *sparse.Matrix) band { return band{m, m.Start, m.Start[1:]} }

// cut parts a band at a column.
func (b band) cut(col int) (before, from band) {
	places := make([]int32, b.Rows)
	for row := range places {
		place, _ := b.Find(row, col)
		places[row] = int32(place)
	}
	return band{b.Matrix, b.first, places}, band{b.Matrix, places, b.end}
}

// byLength puts rows of one length together, which makes the inner loop predictable.
func (b band) byLength() []int {
	entries := make([]sparse.Entry, b.Rows) // a matrix of lengths by rows sorts them by counting
	for row := range entries {
		entries[row] = sparse.Entry{Row: b.end[row] - b.first[row], Col: int32(row), Val: 1}
	}
	order := make([]int, b.Rows)
	for k, row := range sparse.New(b.Cols+1, b.Rows, entries).Col {
		order[k] = int(row)
	}
	return order
}

// InOrder lays out the given rows of m, to be computed in that order.
func InOrder(m *sparse.Matrix, order []int) *Sparse { return laidOut[float64](whole(m), order) }

// Placing returns the matrix that puts row i of a block at row places[i], of so many.
func Placing(places []int, rows int) *Sparse {
	return InOrder(sparse.Selection(rows, places).Transpose(), places)
}

// lookAhead is how many places the kernels read past the end of order and col.
const lookAhead = 24

func laidOut[T Float](b band, order []int) *SparseOf[T] {
	s := &SparseOf[T]{rows: b.Rows, cols: b.Cols}
	s.order, s.start = make([]int32, len(order), len(order)+lookAhead), make([]int32, len(order)+1)
	for k, row := range order {
		s.order[k], s.start[k+1] = int32(row), s.start[k]+b.end[row]-b.first[row]
	}
	entries := int(s.start[len(order)])
	s.col, s.val = bulk.Make[int32](entries + lookAhead)[:entries], bulk.Make[T](entries)
	for k, row := range order {
		cols, vals := s.col[s.start[k]:s.start[k+1]], s.val[s.start[k]:s.start[k+1]]
		for i := range cols {
			cols[i], vals[i] = b.Col[int(b.first[row])+i], T(b.Val[int(b.first[row])+i])
		}
	}
	return s
}

// Len returns the number of entries.
func (s *SparseOf[T]) Len() int {
	if s == nil {
		return 0
	}
	return len(s.col) + s.rest.Len()
}

// Mul sets dst to s times src.
func (s *SparseOf[T]) Mul(dst, src Dense[T]) { s.MulAdd(dst, 1, src, 0) }

// Times returns s times src in a new block.
func (s *SparseOf[T]) Times(src Dense[T]) Dense[T] {
	dst := Zeros[T](s.rows, src.Width)
	s.Mul(dst, src)
	return dst
}

// MulAdd sets dst to scale·s·src + keep·dst. The old dst must be finite.
func (s *SparseOf[T]) MulAdd(dst Dense[T], scale T, src Dense[T], keep T) {
	checkShapes(dst, s.rows, s.cols, src)
	for ; s != nil; s, keep = s.rest, 1 {
		s.kernelsFor(src).mulSparse(dst.Data, src.Data, src.Width, s.order, s.start, s.col, s.val, scale, keep)
	}
}

// Max raises each row of dst to the largest of the rows of src that its entries name.
func (s *SparseOf[T]) Max(dst, src Dense[T]) {
	checkShapes(dst, s.rows, s.cols, src)
	for ; s != nil; s = s.rest {
		s.kernelsFor(src).maxSparse(dst.Data, src.Data, src.Width, s.order, s.start, s.col)
	}
}

// maxRows bounds the blocks of the vector kernels, which address a row by a 32-bit offset.
const maxRows = 1 << 32 / (8 * Lanes)

func (s *SparseOf[T]) kernelsFor(src Dense[T]) *kernels[T] {
	if max(s.rows, s.cols) > maxRows {
		return inPrecision[T](&portable)
	}
	return kernelsFor(src)
}
