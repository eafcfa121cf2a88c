package fusion

import (
	"math/rand/v2"
	"testing"

	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

func TestSpreadingEqualsTheWholeProduct(t *testing.T) {
	const genes, axes = 40, 9
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var entries []sparse.Entry
		for range 100 {
			entries = append(entries, sparse.Entry{Row: random.Int32N(genes), Col: random.Int32N(axes), Val: random.Float64()})
		}
		byGene, linked, seeds := sparse.New(genes, axes, entries), random.Perm(genes)[:10], random.Perm(genes)[:8]
		e := &evidence{}
		e.Links = score.NewLinks(sparse.FromLists(genes, [][]int{linked}))
		votes := tally{newBlock(genes), e.unlinked(append(seeds, seeds[0]))}
		for _, gene := range append(linked, seeds...) {
			*votes.At(gene, random.IntN(vec.Lanes)) = random.Float32()
		}

		got, want := newBlock(axes), vec.LayOut[float32](byGene.Transpose()).Times(votes.block)
		newSpreader(byGene, e.Links).spread(got, votes)
		wantBlock(t, "the spread votes", got, want)
	}
}
