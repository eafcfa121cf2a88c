package propagate

import (
	"context"
	"slices"

	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/similarity"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// BiRW is the bi-random walk. With P the disease similarity, G the gene network and
// A the links, each step sets R to the mean of
//
//	αPR + (1-α)A   (for the first Left steps)  and
//	αRGᵀ + (1-α)A  (for the first Right steps).
//
// The two walks commute, so the recurrence unrolls to
//
//	R = Σ w(i,j) PⁱA(Gᵀ)ʲ,
//
// where a query needs only its own row of each Pⁱ, and a grid shares those rows.
type BiRW struct {
	Alpha       float64
	Left, Right int
	C           float64
	Printed     bool // normalise symmetrically, not by column, and start from R = A, not zero
}

// PublishedBiRW has the parameters of Xie et al. 2015.
var PublishedBiRW = BiRW{Alpha: 0.8, Left: 4, Right: 4, C: -15}

// Family implements [Method].
func (m BiRW) Family() any { return BiRW{C: m.C, Printed: m.Printed} }

// Prepare implements [Method].
func (m BiRW) Prepare(ctx context.Context, g Graph, members []Method, trials int) (Prepared, error) {
	walk, err := m.Walk(ctx, g)
	if err != nil {
		return Prepared{}, err
	}
	var grid []BiRW
	for _, member := range members {
		grid = append(grid, member.(BiRW))
	}
	if err := walk.diseases.readyFor(ctx, trials, depthOf(grid)); err != nil {
		return Prepared{}, err
	}
	split := func(q score.Query, gene int, supports []Support) { walk.split(grid[0].weights(), q, gene, supports) }
	return Prepared{Batch: walk.Batch(grid...), Split: split}, nil
}

// weights returns w(i,j), by running the recurrence on the coefficients.
func (m BiRW) weights() vec.Block {
	w := vec.New(m.Left+1, m.Right+1)
	if m.Printed {
		w.Data[0] = 1
	}
	for step := 1; step <= max(m.Left, m.Right); step++ {
		left, right := step <= m.Left, step <= m.Right
		share := m.Alpha
		if left && right {
			share /= 2
		}
		next := vec.New(w.Rows, w.Width)
		next.Data[0] = 1 - m.Alpha
		for i := range w.Rows {
			for j := range w.Width {
				if left && i > 0 {
					*next.At(i, j) += share * *w.At(i-1, j)
				}
				if right && j > 0 {
					*next.At(i, j) += share * *w.At(i, j-1)
				}
			}
		}
		w = next
	}
	for w.Rows > 1 && slices.Max(w.Row(w.Rows-1)) == 0 { // from R = 0, the first step only loads A
		w = w.Slice(0, w.Rows-1)
	}
	return w
}

// depthOf returns the highest power of P that any point of a grid needs.
func depthOf(grid []BiRW) (depth int) {
	for _, m := range grid {
		depth = max(depth, m.weights().Rows-1)
	}
	return depth
}

// A BiWalk is both sides of the walk, normalised for one family.
type BiWalk struct {
	diseases *diseaseWalk
	genes    *sparse.Matrix // G
	geneStep *vec.Sparse    // the same, laid out for products
}

// Walk normalises the two networks.
func (m BiRW) Walk(ctx context.Context, g Graph) (BiWalk, error) {
	by := normalisation{rowPower: 0, colPower: 1}
	if m.Printed {
		by = normalisation{rowPower: 0.5, colPower: 0.5}
	}
	diseases, err := newDiseaseWalk(ctx, g, similarity.Logistic(m.C), by)
	genes := g.Network.Normalised(by.rowPower, by.colPower)
	return BiWalk{diseases, genes, vec.NewSparse(genes)}, err
}

// Over returns the same walk with other links.
func (walk BiWalk) Over(links score.Links) BiWalk {
	walk.diseases = walk.diseases.over(links)
	return walk
}

// Batch scores the points of a grid, which are of the walk's family.
func (walk BiWalk) Batch(grid ...BiRW) score.Batch {
	g := walk.diseases.Graph
	var weights []vec.Block
	for _, m := range grid {
		weights = append(weights, m.weights())
	}
	depth := depthOf(grid)
	sources, sourceOf := g.Links.Sources()
	sumLinks := vec.NewSparse(sparse.Selection(len(sources), sourceOf).Transpose())
	addToGenes := vec.Placing(sources, g.Genes())

	return func(width int) score.Scorer {
		walker := walk.diseases.newWalker(width, depth)
		scores, spare := vec.New(g.Genes(), width), vec.New(g.Genes(), width)
		mixed := vec.New(len(sources), width)
		onSources := make([]vec.Block, depth+1) // the rows of each PⁱA that are not zero
		for i := range onSources {
			onSources[i] = vec.New(len(sources), width)
		}
		return func(trials []score.Trial, emit func(int, vec.Block)) {
			visits := walker.walk(trials)
			for i, visit := range visits {
				sumLinks.Mul(onSources[i], visit.links)
			}
			for member, w := range weights {
				// Horner's rule in G: from the highest j down, R ← RGᵀ + Σᵢ w(i,j) PⁱA.
				clear(scores.Data)
				started := false
				for j := w.Width - 1; j >= 0; j-- {
					if started {
						walk.geneStep.Mul(spare, scores)
						scores, spare = spare, scores
					}
					clear(mixed.Data)
					for i, visit := range visits[:w.Rows] {
						weight := *w.At(i, j)
						if weight == 0 {
							continue
						}
						vec.AddScaled(mixed.Data, weight, onSources[i].Data)
						for _, seed := range visit.seeds {
							*scores.At(seed.gene, seed.lane) += weight * seed.share
						}
						started = true
					}
					addToGenes.MulAdd(scores, 1, mixed, 1)
				}
				emit(member, scores)
			}
		}
	}
}

// split walks back from the gene to meet the query's walk. A link's part is
//
//	Σ w(i,j) Pⁱ(query, its disease) Gʲ(gene, its gene).
func (walk BiWalk) split(w vec.Block, q score.Query, gene int, supports []Support) {
	links := walk.diseases.Links
	visits := walk.diseases.newWalker(1, w.Rows-1).walk([]score.Trial{{Query: q}})
	reach, next := make([]float64, walk.genes.Rows), make([]float64, walk.genes.Rows) // the gene's row of Gʲ
	reach[gene] = 1
	for j := range w.Width {
		if j > 0 {
			clear(next)
			walk.genes.Each(func(to, from int32, v float64) { next[from] += reach[to] * v })
			reach, next = next, reach
		}
		for i, visit := range visits {
			weight := *w.At(i, j)
			for link, share := range visit.links.Data {
				supports[link].Score += weight * share * reach[supports[link].Gene]
			}
			for _, seed := range visit.seeds {
				supports[placeOfKnown(links, q, seed.gene, supports)].Score += weight * seed.share * reach[seed.gene]
			}
		}
	}
}

// placeOfKnown finds one of a query's known genes among its supports.
func placeOfKnown(links score.Links, q score.Query, gene int, supports []Support) int {
	if q.Disease != score.NoDisease {
		if link, linked := links.ByDisease.Find(q.Disease, gene); linked {
			return link
		}
	}
	seeds := supports[links.Len():]
	return links.Len() + slices.IndexFunc(seeds, func(s Support) bool { return s.Gene == gene })
}
