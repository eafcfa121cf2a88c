package analysis

import (
	"context"
	"math/bits"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
)

const (
	unreached   = 255 // the hops to a gene that is too far, or cut off
	searchWidth = 64  // sources that one search follows, a bit for each
)

// hops returns the length of the shortest path from each gene (a row) to each source (a column).
func (n *Network) hops(ctx context.Context, sources []int, limit int) ([]uint8, error) {
	out := slices.Repeat([]uint8{unreached}, n.Len()*len(sources))
	return out, task.Each(ctx, "finding paths", (len(sources)+searchWidth-1)/searchWidth, func(group int) error {
		first := group * searchWidth
		n.search(sources[first:min(first+searchWidth, len(sources))], limit, func(gene, source, hops int) {
			out[gene*len(sources)+first+source] = uint8(hops)
		})
		return nil
	})
}

// search runs a breadth-first search from each of up to searchWidth sources at
// once, and reports every gene that one of them finds within limit hops.
func (n *Network) search(sources []int, limit int, found func(gene, source, hops int)) {
	seen, front, next := make([]uint64, n.Len()), make([]uint64, n.Len()), make([]uint64, n.Len())
	for i, gene := range sources {
		front[gene] |= 1 << i
	}
	for hops, growing := 0, true; growing && hops <= limit; hops++ {
		growing = false
		clear(next)
		for gene, arrived := range front {
			if arrived &^= seen[gene]; arrived == 0 {
				continue
			}
			seen[gene], growing = seen[gene]|arrived, true
			neighbours, _ := n.adjacency.Row(gene)
			for _, neighbour := range neighbours {
				next[neighbour] |= arrived
			}
			for ; arrived != 0; arrived &= arrived - 1 {
				found(gene, bits.TrailingZeros64(arrived), hops)
			}
		}
		front, next = next, front
	}
}
