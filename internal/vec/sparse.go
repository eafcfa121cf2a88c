package vec

import "github.com/phenowalk/phenowalk/internal/sparse"

// Sparse is a sparse matrix laid out for the kernels. It computes some rows of a
// result, one after the other, and leaves the rest alone. So where dst is src,
// a row sees the new values of the rows before it, as a substitution needs.
type Sparse struct {
	rows   int
	order  []int32        // the rows that it computes
	packed *sparse.Matrix // those rows, in that order; the kernels read sparse.Slack columns ahead
	rest   *Sparse        // further columns of the same matrix, or nil
}

const (
	bandWidth = 4096 // columns whose rows of src, 512 KiB, stay in a core's cache
	minRun    = 8    // entries in a row of a band, on average, that repay another pass over dst
)

// NewSparse lays out every row of m, for products whose dst is not their src.
// A matrix with long rows is cut into bands of columns, taken one after the other.
func NewSparse(m *sparse.Matrix) *Sparse {
	bands := (m.Cols + bandWidth - 1) / bandWidth
	if bands < 2 || len(m.Col) < minRun*bands*len(m.Occupied()) {
		bands = 1
	}
	var s *Sparse
	for band := bands - 1; band >= 0; band-- {
		next := byLength(m, m.Band(band*m.Cols/bands, (band+1)*m.Cols/bands))
		next.rest, s = s, next
	}
	return s
}

// byLength puts rows of one length together, which makes the inner loop predictable.
func byLength(m *sparse.Matrix, band sparse.Band) *Sparse {
	entries := make([]sparse.Entry, m.Rows)
	for i := range entries {
		entries[i] = sparse.Entry{Row: int32(band.Count(i)), Col: int32(i), Val: 1}
	}
	order := make([]int, m.Rows)
	for k, i := range sparse.New(m.Cols+1, m.Rows, entries).Col {
		order[k] = int(i)
	}
	return laidOut(m.Rows, order, band.SelectRows(order))
}

// InOrder lays out the given rows of m, to be computed in that order.
func InOrder(m *sparse.Matrix, order []int) *Sparse {
	return laidOut(m.Rows, order, m.SelectRows(order))
}

func laidOut(rows int, order []int, packed *sparse.Matrix) *Sparse {
	s := &Sparse{rows: rows, order: make([]int32, len(order)), packed: packed}
	for k, i := range order {
		s.order[k] = int32(i)
	}
	return s
}

// Len returns the number of entries.
func (s *Sparse) Len() int {
	if s == nil {
		return 0
	}
	return len(s.packed.Col) + s.rest.Len()
}

// Mul sets dst to s times src.
func (s *Sparse) Mul(dst, src Block) { s.MulAdd(dst, 1, src, 0) }

// Times returns s times src in a new block.
func (s *Sparse) Times(src Block) Block {
	dst := New(s.rows, src.Width)
	s.Mul(dst, src)
	return dst
}

// MulAdd sets dst to scale·s·src + keep·dst. The old dst must be finite.
func (s *Sparse) MulAdd(dst Block, scale float64, src Block, keep float64) {
	checkShapes(dst, s.rows, s.packed.Cols, src)
	for ; s != nil; s, keep = s.rest, 1 {
		kernelsFor(src).mulSparse(dst, s, src, scale, keep)
	}
}

// Max raises each row of dst to the largest of the rows of src that its entries name.
func (s *Sparse) Max(dst, src Block) {
	checkShapes(dst, s.rows, s.packed.Cols, src)
	for ; s != nil; s = s.rest {
		kernelsFor(src).maxSparse(dst, s, src)
	}
}
