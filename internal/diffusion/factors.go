package diffusion

import (
	"context"
	"slices"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// factors split the network in two. Gaussian elimination takes out the many
// nodes of low degree at little cost. The core that is left is small enough to
// keep its response to each source, so a solution is one dense product for the
// core and a sparse substitution for the rest.
type factors struct {
	forward, backward *vec.Sparse
	core              vec.Block   // core nodes by sources
	placeCore         *vec.Sparse // puts the core's rows at their nodes
	among             vec.Block   // sources by sources
}

const (
	maxDegree    = 128     // of a node that is worth eliminating
	maxResponses = 1 << 25 // cells that the factors may keep
	sparseCost   = 3       // of a sparse multiplication, in dense ones
)

// Factored returns a solver that is faster for many more priors than there are
// sources, or s itself where the network does not allow one.
func (s *Solver) Factored(ctx context.Context) (*Solver, error) {
	sources := len(s.sources)
	if sources*sources > maxResponses/2 || s.system.Len() > maxDegree*s.network.Rows {
		return s, nil
	}
	f, core := s.eliminate()
	cost := len(core)*sources + sparseCost*(f.forward.Len()+f.backward.Len())
	if (len(core)+sources)*sources > maxResponses || 2*cost > sparseCost*s.steps*s.system.Len() {
		return s, nil
	}
	responses, err := s.responses(ctx, slices.Concat(core, s.sources))
	if err != nil {
		return nil, err
	}
	f.core, f.among = responses.Slice(0, len(core)), responses.Slice(len(core), responses.Rows)
	f.placeCore = vec.InOrder(sparse.Selection(s.network.Rows, core).Transpose(), core)
	factored := *s
	factored.factors = f
	return &factored, nil
}

// Among returns what a prior of one on each source gives each source, if the solver is factored.
func (s *Solver) Among() (responses vec.Block, ok bool) {
	if s.factors == nil {
		return vec.Block{}, false
	}
	return s.factors.among, true
}

func (w *Worker) substitute(priors vec.Block) vec.Block {
	f, solved, core := w.factors, w.solved, w.gradients.Residual.Slice(0, w.factors.core.Rows)
	clear(solved.Data)
	w.spread.MulAdd(solved, 1-w.alpha, priors, 0)
	f.forward.MulAdd(solved, 1, solved, 1)
	f.core.Mul(core, priors)
	f.placeCore.Mul(solved, core)
	f.backward.Mul(solved, solved)
	return solved
}

// A neighbour is a negated off-diagonal cell of I - αW.
type neighbour struct {
	node   int32
	weight float64
}

// eliminate takes nodes out of I - αW, those of lowest degree first, and returns
// their substitutions and the nodes that are left.
func (s *Solver) eliminate() (f *factors, core []int) {
	n := s.network.Rows
	pivots, neighbours := slices.Repeat([]float64{1}, n), make([][]neighbour, n)
	s.network.Each(func(a, b int32, w float64) {
		if a == b {
			pivots[a] -= s.alpha * w
		} else {
			neighbours[a] = append(neighbours[a], neighbour{b, s.alpha * w})
		}
	})
	reached := make([]bool, n) // by a prior, in the forward pass
	for _, source := range s.sources {
		reached[source] = true
	}
	var (
		order             []int
		forward, backward []sparse.Entry
		merged            []neighbour
		gone              = make([]bool, n)
	)
	for degree := 1; degree <= maxDegree; {
		before := len(order)
		for node, around := range neighbours {
			if gone[node] || len(around) > degree {
				continue
			}
			v := int32(node)
			gone[v], order = true, append(order, node)
			backward = append(backward, sparse.Entry{Row: v, Col: v, Val: 1 / pivots[v]})
			for _, u := range around {
				share := u.weight / pivots[v]
				backward = append(backward, sparse.Entry{Row: v, Col: u.node, Val: share})
				if reached[v] {
					reached[u.node], forward = true, append(forward, sparse.Entry{Row: u.node, Col: v, Val: share})
				}
				pivots[u.node] -= share * u.weight
				merged = bypass(merged[:0], neighbours[u.node], around, u.node, v, share)
				neighbours[u.node] = append(neighbours[u.node][:0], merged...)
			}
		}
		if len(order) == before {
			degree++
		}
	}
	for node := range n {
		if !gone[node] {
			core = append(core, node)
		}
	}
	f = &factors{forward: vec.InOrder(sparse.New(n, n, forward), order)}
	slices.Reverse(order)
	f.backward = vec.InOrder(sparse.New(n, n, backward), order)
	return f, core
}

// bypass appends u's neighbours once v is gone: its own, and a share of v's. All lists ascend.
func bypass(dst, ofU, ofV []neighbour, u, v int32, share float64) []neighbour {
	for len(ofU) > 0 || len(ofV) > 0 {
		var next neighbour
		switch {
		case len(ofV) == 0 || len(ofU) > 0 && ofU[0].node < ofV[0].node:
			next, ofU = ofU[0], ofU[1:]
		case len(ofU) == 0 || ofV[0].node < ofU[0].node:
			next, ofV = neighbour{ofV[0].node, share * ofV[0].weight}, ofV[1:]
		default:
			next, ofU, ofV = neighbour{ofU[0].node, ofU[0].weight + share*ofV[0].weight}, ofU[1:], ofV[1:]
		}
		if next.node != u && next.node != v {
			dst = append(dst, next)
		}
	}
	return dst
}
