package vec

import "github.com/phenowalk/phenowalk/internal/sparse"

// Sparse is a sparse matrix laid out for the kernels. It computes some rows of a
// result, one after the other, and leaves the rest alone. So where dst is src,
// a row sees the new values of the rows before it, as a substitution needs.
type Sparse struct {
	rows   int
	order  []int32        // the rows that it computes
	packed *sparse.Matrix // those rows, in that order
}

// NewSparse lays out every row of m, for products whose dst is not their src.
func NewSparse(m *sparse.Matrix) *Sparse {
	// Rows of one length go together, which makes the inner loop predictable.
	entries := make([]sparse.Entry, m.Rows)
	for i := range entries {
		entries[i] = sparse.Entry{Row: int32(m.Count(i)), Col: int32(i), Val: 1}
	}
	order := make([]int, m.Rows)
	for k, i := range sparse.New(m.Cols+1, m.Rows, entries).Col {
		order[k] = int(i)
	}
	return InOrder(m, order)
}

// InOrder lays out the given rows of m, to be computed in that order.
func InOrder(m *sparse.Matrix, order []int) *Sparse {
	s := &Sparse{rows: m.Rows, order: make([]int32, len(order)), packed: m.SelectRows(order)}
	for k, i := range order {
		s.order[k] = int32(i)
	}
	return s
}

// Len returns the number of entries.
func (s *Sparse) Len() int { return len(s.packed.Col) }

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
	kernelsFor(src).mulSparse(dst, s, src, scale, keep)
}

// Max raises each row of dst to the largest of the rows of src that its entries name.
func (s *Sparse) Max(dst, src Block) {
	checkShapes(dst, s.rows, s.packed.Cols, src)
	kernelsFor(src).maxSparse(dst, s, src)
}
