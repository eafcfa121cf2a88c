package vec

import (
	"math/rand/v2"
	"testing"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// BenchmarkSparseMul takes one step on a network of BioGRID's size.
func BenchmarkSparseMul(b *testing.B) {
	const genes = 19_000
	r, entries := rand.New(rand.NewPCG(1, 0)), make([]sparse.Entry, 400_000)
	for i := range entries {
		entries[i] = sparse.Entry{Row: int32(genes * r.Float64() * r.Float64()), Col: r.Int32N(genes), Val: 1}
	}
	s, src, dst := NewSparse(sparse.New(genes, genes, entries)), randomBlock(r, genes, Lanes), New(genes, Lanes)
	for b.Loop() {
		s.Mul(dst, src)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*s.Len()), "ns/entry")
}
