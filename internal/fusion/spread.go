package fusion

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A tally has a row of votes for each gene. Most genes have no link, and get a vote only as a seed.
type tally struct {
	block
	unlinked []int // those that may have one, in ascending order
}

// A spreader multiplies votes by a matrix, and spends no time on the genes that have none.
type spreader struct {
	fromLinked *matrix
	byGene     *sparse.Matrix // the transpose of the whole
}

func newSpreader(byGene *sparse.Matrix, links score.Links) spreader {
	rows := make([]int, byGene.Rows)
	for gene := range rows {
		rows[gene] = gene
		if links.ByGene.Count(gene) == 0 {
			rows[gene] = -1
		}
	}
	return spreader{vec.LayOut[float32](byGene.SelectRows(rows).Transpose()), byGene}
}

// spread sets dst to the product.
func (s spreader) spread(dst block, votes tally) {
	s.fromLinked.Mul(dst, votes.block)
	for _, gene := range votes.unlinked {
		cast := (*perLane)(votes.Row(gene))
		rows, weights := s.byGene.Row(gene)
		for k, row := range rows {
			sums, weight := (*perLane)(dst.Row(int(row))), float32(weights[k])
			for lane, vote := range cast {
				sums[lane] += float32(weight * vote)
			}
		}
	}
}

// unlinked returns those of some genes that have no link, in ascending order.
func (e *evidence) unlinked(genes []int) []int {
	isLinked := func(gene int) bool { return e.Links.ByGene.Count(gene) > 0 }
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(genes))), isLinked)
}
