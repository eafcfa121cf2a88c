package vec

import "github.com/phenowalk/phenowalk/internal/sparse"

// SparseOf is a sparse matrix laid out for the kernels. It computes some rows of a
// result, one after the other, and leaves the rest alone. So where dst is src,
// a row sees the new values of the rows before it, as a substitution needs.
type SparseOf[T Float] struct {
	rows, cols int
	order      []int32 // the rows that it computes
	start, col []int32 // those rows, in that order; the kernels read up to sparse.Slack ahead, in order too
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
	for band := bands - 1; band >= 0; band-- {
		next := byLength[T](m, m.Band(band*m.Cols/bands, (band+1)*m.Cols/bands))
		next.rest, s = s, next
	}
	return s
}

// byLength puts rows of one length together, which makes the inner loop predictable.
func byLength[T Float](m *sparse.Matrix, band sparse.Band) *SparseOf[T] {
	entries := make([]sparse.Entry, m.Rows) // a matrix of lengths by rows sorts them by counting
	for i := range entries {
		entries[i] = sparse.Entry{Row: int32(band.Count(i)), Col: int32(i), Val: 1}
	}
	order := make([]int, m.Rows)
	for k, i := range sparse.New(m.Cols+1, m.Rows, entries).Col {
		order[k] = int(i)
	}
	return laidOut[T](m.Rows, order, band.SelectRows(order))
}

// InOrder lays out the given rows of m, to be computed in that order.
func InOrder(m *sparse.Matrix, order []int) *Sparse {
	return laidOut[float64](m.Rows, order, m.SelectRows(order))
}

// Placing returns the matrix that puts row i of a block at row places[i], of so many.
func Placing(places []int, rows int) *Sparse {
	return InOrder(sparse.Selection(rows, places).Transpose(), places)
}

// maxRows bounds the blocks of a product, as the kernels address a row by a 32-bit offset.
const maxRows = 1 << 32 / (8 * Lanes)

func laidOut[T Float](rows int, order []int, packed *sparse.Matrix) *SparseOf[T] {
	if max(rows, packed.Cols) > maxRows {
		panic("vec: a sparse matrix has too many rows or columns")
	}
	s := &SparseOf[T]{rows: rows, cols: packed.Cols, start: packed.Start, col: packed.Col}
	s.order = make([]int32, len(order), len(order)+sparse.Slack)
	for k, i := range order {
		s.order[k] = int32(i)
	}
	var double bool
	s.val, double = any(packed.Val).([]T)
	if !double {
		s.val = make([]T, len(packed.Val))
		for k, v := range packed.Val {
			s.val[k] = T(v)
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
		kernelsFor(src).mulSparse(dst.Data, src.Data, src.Width, s.order, s.start, s.col, s.val, scale, keep)
	}
}

// Max raises each row of dst to the largest of the rows of src that its entries name.
func (s *SparseOf[T]) Max(dst, src Dense[T]) {
	checkShapes(dst, s.rows, s.cols, src)
	for ; s != nil; s = s.rest {
		kernelsFor(src).maxSparse(dst.Data, src.Data, src.Width, s.order, s.start, s.col)
	}
}
