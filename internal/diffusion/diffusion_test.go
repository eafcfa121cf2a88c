package diffusion

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// randomNetwork returns D^-½ A D^-½ for a weighted network with self-loops and isolated nodes.
// Its first nodes form a clique.
func randomNetwork(r *rand.Rand, nodes, clique int) *sparse.Matrix {
	var edges []sparse.Entry
	join := func(a, b int) {
		edges = append(edges, sparse.Entry{Row: int32(a), Col: int32(b), Val: 0.1 + r.Float64()})
	}
	for a := range clique {
		for b := range a {
			join(a, b)
		}
	}
	for range nodes * 3 / 2 {
		join(r.IntN(nodes), r.IntN(nodes))
	}
	join(nodes-1, nodes-1)
	return sparse.New(nodes, nodes, edges).Union().Normalised(0.5, 0.5)
}

// exact returns (1-α)(I - αW)⁻¹.
func exact(t *testing.T, network *sparse.Matrix, alpha float64) *mat.Dense {
	system := mat.NewDense(network.Rows, network.Rows, nil)
	system.Apply(func(i, j int, _ float64) float64 {
		if i == j {
			return 1 - alpha*network.At(i, j)
		}
		return -alpha * network.At(i, j)
	}, system)
	var inverse mat.Dense
	if err := inverse.Inverse(system); err != nil {
		t.Fatal(err)
	}
	inverse.Scale(1-alpha, &inverse)
	return &inverse
}

func wantBlock(t *testing.T, what string, got vec.Block, rows, cols int, want func(i, j int) float64) {
	t.Helper()
	for i := range rows {
		for j := range cols {
			if !(math.Abs(*got.At(i, j)-want(i, j)) <= 1e-11) {
				t.Fatalf("%s has %v at (%d, %d), want %v", what, *got.At(i, j), i, j, want(i, j))
			}
		}
	}
}

// checkSolutions uses one worker for random priors with extras, without them, and with them again.
// The first lane has no prior.
func checkSolutions(t *testing.T, what string, r *rand.Rand, s *Solver, inverse *mat.Dense) {
	t.Helper()
	nodes, worker := s.network.Rows, s.Worker(vec.Lanes)
	for _, extraCount := range []int{3, 0, 0, 1} {
		priors, dense := vec.New(len(s.sources), vec.Lanes), mat.NewDense(nodes, vec.Lanes, nil)
		for i, source := range s.sources {
			for lane := 1; lane < vec.Lanes; lane++ {
				*priors.At(i, lane) = r.Float64()
				dense.Set(source, lane, *priors.At(i, lane))
			}
		}
		extras := make([]Extra, extraCount)
		for i := range extras {
			e := Extra{Node: r.IntN(nodes), Lane: 1 + r.IntN(vec.Lanes-1), Prior: r.Float64()}
			extras[i] = e
			dense.Set(e.Node, e.Lane, dense.At(e.Node, e.Lane)+e.Prior)
		}
		var want mat.Dense
		want.Mul(inverse, dense)
		wantBlock(t, what, worker.Solve(priors, extras), nodes, vec.Lanes, want.At)
	}
}

func TestBothSolversAgreeWithADenseInverse(t *testing.T) {
	var withCore, withoutCore int
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 0))
		alpha := []float64{0, 0.1, 0.9, 0.99}[seed%4]
		clique := []int{0, 0, maxDegree + 5}[seed%3] // which elimination leaves as the core
		nodes := clique + 1 + r.IntN(100)
		network := randomNetwork(r, nodes, clique)
		sources := r.Perm(nodes)[:1+r.IntN(min(nodes, 2*vec.Lanes+3))]
		slices.Sort(sources)
		inverse := exact(t, network, alpha)

		iterating := New(network, alpha, sources)
		checkSolutions(t, "the iterated solution", r, iterating, inverse)

		factored, err := iterating.Factored(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		checkSolutions(t, "the factored solution", r, factored, inverse)
		if factored.factors == nil {
			continue
		}
		for node := range network.Rows {
			if row := factored.Responses(node); row != nil || slices.Contains(sources, node) {
				got := vec.Block{Rows: 1, Width: len(row), Data: row}
				wantBlock(t, "Responses", got, 1, len(sources), func(_, j int) float64 {
					return inverse.At(node, sources[j])
				})
			}
		}
		if factored.factors.core.Rows > 0 {
			withCore++
		} else {
			withoutCore++
		}
	}
	if withCore == 0 || withoutCore == 0 {
		t.Errorf("%d networks were factored with a core and %d without; both have to be tried", withCore, withoutCore)
	}
}

func TestADenseNetworkAgreesWithItsInverse(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	network := randomNetwork(r, 70, 60)
	if len(network.Col) <= denseDegree*network.Rows {
		t.Fatal("the network is too sparse for conjugate gradients")
	}
	for _, alpha := range []float64{0, 0.1, 0.9, 0.99} {
		solver := New(network, alpha, []int{0, 31, 65, 69})
		checkSolutions(t, "the solution by conjugate gradients", r, solver, exact(t, network, alpha))
	}
}

func TestFactoringCanBeInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	network := randomNetwork(rand.New(rand.NewPCG(1, 0)), 50, 0)
	if _, err := New(network, 0.9, []int{1, 2}).Factored(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
