package analysis

import (
	"context"
	"errors"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// BiRW is the bi-random walk of Xie et al. 2015. With P the disease similarity,
// G the gene network and A the links, each step sets R to the mean of
//
//	αPR + (1-α)A   (for the first Left steps)  and
//	αRGᵀ + (1-α)A  (for the first Right steps).
//
// As in the authors' code, which gives the published numbers, P and G are
// normalised by column and R starts at zero.
type BiRW struct {
	Alpha       float64 // the weight of a step, against the known links
	Left, Right int     // steps among the diseases, and among the genes
	C           float64 // of the logistic function on P's positive entries; zero for none
	Printed     bool    // follow the paper's text: normalise symmetrically and start from R = A
}

// NewBiRW returns BiRW with the paper's parameters.
func NewBiRW() BiRW { return BiRW{Alpha: 0.8, Left: 4, Right: 4, C: -15} }

// Name returns "birw" and any parameters that are not the paper's.
func (m BiRW) Name() string { return spec("birw", m) }

// Fit readies the walk for d.
func (m BiRW) Fit(ctx context.Context, d *Dataset) (Model, error) { return fitBatch(ctx, d, m) }

const maxWalkSteps = 100

func (m BiRW) check() error {
	if m.Left == 0 && m.Right == 0 {
		return errors.New("analysis: birw needs a step on the left or on the right")
	}
	return errors.Join(checkAlpha("birw", m.Alpha), checkLogistic("birw", m.C),
		checkRange("birw", "left", m.Left, 0, maxWalkSteps), checkRange("birw", "right", m.Right, 0, maxWalkSteps))
}

func (m BiRW) family() any { return BiRW{C: m.C, Printed: m.Printed} }

// weights unrolls the recurrence. The two walks commute, so R is the sum of
// weights[i][j]·PⁱA(Gᵀ)ʲ, and a query needs only its own row of each Pⁱ.
func (m BiRW) weights() vec.Block {
	w := vec.New(m.Left+1, m.Right+1)
	if m.Printed {
		w.Data[0] = 1
	}
	for step := 1; step <= max(m.Left, m.Right); step++ {
		left, right, share := step <= m.Left, step <= m.Right, m.Alpha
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
	return w
}

// powers returns those of the row and column sums that normalise P and G.
func (m BiRW) powers() (row, col float64) {
	if m.Printed {
		return 0.5, 0.5
	}
	return 0, 1
}

func (m BiRW) prepare(ctx context.Context, d *Dataset, members []Method, _ int) (batch, error) {
	walk, err := m.walk(ctx, d)
	if err != nil {
		return nil, err
	}
	return walk.batch(members), nil
}

func (m BiRW) prepareSplit(ctx context.Context, d *Dataset) (batch, splitter, error) {
	walk, err := m.walk(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	return walk.batch([]Method{m}), func(q Query, gene int, parts []Support) { walk.split(m.weights(), q, gene, parts) }, nil
}

// A biWalk is both sides of the walk, for one family.
type biWalk struct {
	*diseaseWalk
	genes *sparse.Matrix // G
}

func (m BiRW) walk(ctx context.Context, d *Dataset) (biWalk, error) {
	rowPower, colPower := m.powers()
	left, err := newDiseaseWalk(ctx, d, m.C, rowPower, colPower)
	return biWalk{left, d.Network.adjacency.Normalised(rowPower, colPower)}, err
}

// split walks back from the gene to meet the query's walk: a link's part is the
// sum of weights[i][j]·Pⁱ(query, its disease)·Gʲ(gene, its gene).
func (walk biWalk) split(weights vec.Block, q Query, gene int, parts []Support) {
	visits := walk.walker(1, weights.Rows-1)([]trial{{Query: q}})
	reach, next := make([]float64, walk.genes.Rows), make([]float64, walk.genes.Rows)
	reach[gene] = 1
	for j := range weights.Width {
		if j > 0 {
			clear(next)
			walk.genes.Each(func(to, from int32, v float64) { next[from] += reach[to] * v })
			reach, next = next, reach
		}
		for i, v := range visits {
			weight := *weights.At(i, j)
			for link, share := range v.links.Data {
				parts[link].Score += weight * share * reach[parts[link].Gene]
			}
			for _, s := range v.seeds {
				parts[walk.d.Links.placeOfKnown(q, s.gene, parts)].Score += weight * s.share * reach[s.gene]
			}
		}
	}
}

func (walk biWalk) batch(members []Method) batch {
	d := walk.d
	var weights []vec.Block
	depth := 0
	for _, member := range members {
		weights = append(weights, member.(BiRW).weights())
		depth = max(depth, member.(BiRW).Left)
	}
	geneStep := vec.NewSparse(walk.genes)
	toGenes := sparse.Selection(d.Genes.Len(), d.Links.byDisease.Col).Transpose()
	addToGenes := vec.InOrder(toGenes, toGenes.Occupied())

	return func(width int) scorer {
		walker := walk.walker(width, depth)
		scores, spare := vec.New(d.Genes.Len(), width), vec.New(d.Genes.Len(), width)
		return func(trials []trial, emit func(int, vec.Block)) {
			visits := walker(trials)
			for member, w := range weights {
				clear(scores.Data)
				for j, started := w.Width-1, false; j >= 0; j-- { // Horner's rule in G
					if started {
						geneStep.Mul(spare, scores)
						scores, spare = spare, scores
					}
					for i, v := range visits[:w.Rows] {
						if weight := *w.At(i, j); weight != 0 {
							addToGenes.MulAdd(scores, weight, v.links, 1)
							for _, s := range v.seeds {
								*scores.At(s.gene, s.lane) += weight * s.share
							}
							started = true
						}
					}
				}
				emit(member, scores)
			}
		}
	}
}
