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
	toNode            [][]float64 // the responses of the core and of the sources; nil for other nodes
}

const (
	maxDegree    = 128     // of a node that is worth eliminating
	maxResponses = 1 << 25 // cells that the factors may keep
	sparseCost   = 3       // of a sparse multiplication, in dense ones
)

// BreakEven returns the priors for each source from which factoring pays. It costs one
// iterated solution for each source, and the elimination, which is worth about sixteen steps for each.
func BreakEven(alpha float64) float64 { return 1 + 16/float64(vec.ChebyshevSteps(alpha, tolerance)) }

// Factored returns a solver that is faster for many more priors than there are
// sources, or s itself where the network does not allow one.
func (s *Solver) Factored(ctx context.Context) (*Solver, error) {
	sources := len(s.sources)
	if sources*sources > maxResponses/2 || len(s.network.Col) > maxDegree*s.network.Rows {
		return s, nil
	}
	f, core := s.eliminate()
	factoredCost := len(core)*sources + sparseCost*(f.forward.Len()+f.backward.Len())
	iteratedCost := sparseCost * s.iteration.Steps * (len(s.network.Col) + s.network.Rows)
	if (len(core)+sources)*sources > maxResponses || 2*factoredCost > iteratedCost {
		return s, nil
	}
	kept := slices.Concat(core, s.sources)
	responses, err := s.responses(ctx, kept)
	if err != nil {
		return nil, err
	}
	f.core, f.toNode = responses.Slice(0, len(core)), make([][]float64, s.network.Rows)
	for i, node := range kept {
		f.toNode[node] = responses.Row(i)
	}
	f.placeCore = vec.Placing(core, s.network.Rows)
	factored := *s
	factored.factors = f
	return &factored, nil
}

// Responses returns what a prior of one on each source gives a node, or nil if that is not at hand.
// A factored solver has it for the sources and for the nodes of highest degree.
func (s *Solver) Responses(node int) []float64 {
	if s.factors == nil {
		return nil
	}
	return s.factors.toNode[node]
}

// substitute passes the priors forward through the eliminated nodes, takes the core's
// solution from its responses, and solves for the eliminated nodes in reverse order.
func (w *Worker) substitute(priors vec.Block) vec.Block {
	f, solved := w.factors, w.solved
	core := w.spare.Slice(0, f.core.Rows)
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

// An elimination is I - αW as Gaussian elimination has left it so far.
type elimination struct {
	pivots     []float64     // the diagonal
	neighbours [][]neighbour // the rest of each row
	reached    []bool        // by a prior, in the forward pass
	gone       []bool
	order      []int // of the nodes that are gone

	forward, backward []sparse.Entry
	merged            []neighbour // scratch space
}

func (s *Solver) newElimination() *elimination {
	n := s.network.Rows
	e := &elimination{
		pivots:     slices.Repeat([]float64{1}, n),
		neighbours: make([][]neighbour, n),
		reached:    make([]bool, n),
		gone:       make([]bool, n),
	}
	s.network.Each(func(a, b int32, w float64) {
		if a == b {
			e.pivots[a] -= s.alpha * w
		} else {
			e.neighbours[a] = append(e.neighbours[a], neighbour{b, s.alpha * w})
		}
	})
	for _, source := range s.sources {
		e.reached[source] = true
	}
	return e
}

// remove solves row v for F(v) = (b(v) + Σ weight(v, u) · F(u)) / pivot(v), and puts
// that into the row of each neighbour u.
func (e *elimination) remove(v int32) {
	e.gone[v] = true
	e.order = append(e.order, int(v))
	e.backward = append(e.backward, sparse.Entry{Row: v, Col: v, Val: 1 / e.pivots[v]})
	for _, edge := range e.neighbours[v] {
		u, share := edge.node, edge.weight/e.pivots[v]
		e.backward = append(e.backward, sparse.Entry{Row: v, Col: u, Val: share})
		if e.reached[v] {
			e.reached[u] = true
			e.forward = append(e.forward, sparse.Entry{Row: u, Col: v, Val: share})
		}
		e.pivots[u] -= share * edge.weight
		e.merged = bypass(e.merged[:0], e.neighbours[u], e.neighbours[v], u, v, share)
		e.neighbours[u] = append(e.neighbours[u][:0], e.merged...)
	}
}

// eliminate takes nodes out of I - αW, those of lowest degree first, and returns
// their substitutions and the nodes that are left.
func (s *Solver) eliminate() (f *factors, core []int) {
	n, e := s.network.Rows, s.newElimination()
	for degree := 1; degree <= maxDegree; {
		before := len(e.order)
		for node := range n {
			if !e.gone[node] && len(e.neighbours[node]) <= degree {
				e.remove(int32(node))
			}
		}
		if len(e.order) == before {
			degree++
		}
	}
	for node := range n {
		if !e.gone[node] {
			core = append(core, node)
		}
	}
	f = &factors{forward: vec.InOrder(sparse.New(n, n, e.forward), e.order)}
	slices.Reverse(e.order)
	f.backward = vec.InOrder(sparse.New(n, n, e.backward), e.order)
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
			next = neighbour{ofV[0].node, share * ofV[0].weight}
			ofV = ofV[1:]
		default:
			next = neighbour{ofU[0].node, ofU[0].weight + share*ofV[0].weight}
			ofU, ofV = ofU[1:], ofV[1:]
		}
		if next.node != u && next.node != v {
			dst = append(dst, next)
		}
	}
	return dst
}
