package fusion

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A space gives each gene a vector, from gene sets or from measures. With V the genes'
// vectors, the votes v for a query have the profile Vᵀv, and V·profile says how well each gene fits it.
type space struct {
	name      string
	axes      int
	toAxes    func(dst block, votes tally) // multiplies by Vᵀ
	toGenes   func(dst, profile block)     // and by V
	known     []float32                    // the number of each gene's sets, or one if it has measures
	described *matrix                      // one row, which sums over the genes that have either

	// Of gene sets: the sets that match each ontology term, or nil.
	fromTerms *matrix
	// Of measures: the first few axes, which are features by themselves. It is nil for sets.
	leading [][]float32
}

func (s *space) isSets() bool { return s.leading == nil }

// largestSet bounds the genes of a set that has an axis. Larger ones, such as
// "metabolic process", say little and would be half of the work.
const largestSet = 1000

// layOutSets gives a gene an axis for each of its sets, weighted by the set's
// information content, and scales its vector to a length of one.
func (s *space) layOutSets(source Evidence, links score.Links) {
	sets := source.Sets
	byGene := sets.Transpose()
	s.axes = sets.Rows
	s.setKnown(rowCounts(byGene))
	described := float64(len(byGene.Occupied()))
	information := make([]float64, sets.Rows)
	for set := range information {
		information[set] = math.Log(described / float64(max(1, sets.Count(set))))
	}
	specific := byGene.Filter(func(_, set int32) bool { return sets.Count(int(set)) <= largestSet })
	vectors := unitVectors(specific, information)
	s.toGenes, s.toAxes = vec.LayOut[float32](vectors).Mul, newSpreader(vectors, links).spread
	if source.Matches != nil {
		s.fromTerms = vec.LayOut[float32](source.Matches.Transpose())
	}
}

func (s *space) setKnown(known []float32) {
	var described []int
	for gene, amount := range known {
		if amount > 0 {
			described = append(described, gene)
		}
	}
	s.known, s.described = known, vec.LayOut[float32](sparse.FromLists(len(known), [][]int{described}))
}

// unitVectors gives the entries of each row their columns' weights, and scales the row to a length of one.
func unitVectors(m *sparse.Matrix, weights []float64) *sparse.Matrix {
	scale := sparse.InversePowers(lengthsOf(m, weights), 1)
	return m.Map(func(row, col int32, _ float64) float64 { return weights[col] * scale[row] })
}

// lengthsOf returns the length of each row, with its columns' weights as its entries.
func lengthsOf(m *sparse.Matrix, weights []float64) []float64 {
	lengths := make([]float64, m.Rows)
	m.Each(func(row, col int32, _ float64) { lengths[row] += weights[col] * weights[col] })
	for row, squares := range lengths {
		lengths[row] = math.Sqrt(squares)
	}
	return lengths
}

const (
	mostAxes    = 24 // principal components that are kept of some measures
	leadingAxes = 8
	farthest    = 4 // standard deviations at which a measure is clipped
)

// layOutMeasures gives a gene its principal components, whitened, so that fifty
// correlated tissues do not outvote one that differs. A long vector x is then shortened to
// x / √(|x|² + 2), or the genes with extreme values would fit every profile best.
func (s *space) layOutMeasures(measures vec.Single) {
	standard, known := standardised(measures)
	s.setKnown(known)
	vectors := product(standard, whitening(standard))
	for axis := range min(measures.Width, leadingAxes) {
		s.leading = append(s.leading, vectors.Lane(axis))
	}
	for vector := range slices.Chunk(vectors.Data, vectors.Width) {
		var squares float32
		for _, x := range vector {
			squares += float32(x * x)
		}
		scale := float32(1 / math.Sqrt(float64(squares)+2))
		for axis := range vector {
			vector[axis] *= scale
		}
	}
	s.axes, s.toGenes = vectors.Width, vectors.Mul
	s.toAxes = func(dst block, votes tally) { vectors.MulTransposed(dst, votes.block) }
}

// standardised gives each measure a mean of zero and a variance of one, and a missing
// value the mean. It also returns one for each gene that has any value.
func standardised(measures vec.Single) (standard vec.Single, known []float32) {
	standard, known = vec.Zeros[float32](measures.Rows, measures.Width), make([]float32, measures.Rows)
	n := measures.Width
	counts, means, squares := make([]float64, n), make([]float64, n), make([]float64, n)
	eachValue := func(visit func(gene, k int, x float64)) {
		for gene := range measures.Rows {
			for k, x := range measures.Row(gene) {
				if !math.IsNaN(float64(x)) {
					visit(gene, k, float64(x))
				}
			}
		}
	}
	eachValue(func(_, k int, x float64) { // Welford's updates
		counts[k]++
		gap := x - means[k]
		means[k] += gap / counts[k]
		squares[k] += gap * (x - means[k])
	})
	for k := range squares {
		squares[k] /= max(1, counts[k])
	}
	scale := sparse.InversePowers(squares, 0.5)
	eachValue(func(gene, k int, x float64) {
		known[gene] = 1
		*standard.At(gene, k) = float32(max(-farthest, min(farthest, (x-means[k])*scale[k])))
	})
	return standard, known
}

// whitening returns the matrix that takes standardised measures to their first principal
// components, each with a variance of one. It has at least leadingAxes columns, some perhaps of zeros.
func whitening(standard vec.Single) vec.Single {
	n := standard.Width
	covariance := mat.NewSymDense(n, nil)
	eachPanel(standard, func(first int, panel block) {
		sums := newBlock(n)
		standard.MulTransposed(sums, panel)
		for a := range n {
			for b := first; b < min(first+vec.Lanes, n); b++ {
				covariance.SetSym(a, b, float64(*sums.At(a, b-first))/float64(standard.Rows))
			}
		}
	})
	components := vec.Zeros[float32](n, max(leadingAxes, min(n, mostAxes)))
	var eigen mat.EigenSym
	if !eigen.Factorize(covariance, true) {
		return components
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	variances := eigen.Values(nil) // in ascending order
	const noise = 1e-3             // keeps a component with no variance from being blown up
	for axis := range min(n, mostAxes) {
		k := n - 1 - axis
		var lean float64 // an eigenvector's sign is arbitrary, so turn it towards one fixed direction
		for measure := range n {
			lean += vectors.At(measure, k) / math.Sqrt(float64(2+measure))
		}
		scale := math.Copysign(1/math.Sqrt(variances[k]+noise), lean)
		for measure := range n {
			*components.At(measure, axis) = float32(scale * vectors.At(measure, k))
		}
	}
	return components
}

// eachPanel visits a matrix's columns as the lanes of blocks.
func eachPanel(m vec.Single, visit func(first int, panel block)) {
	for first := 0; first < m.Width; first += vec.Lanes {
		panel := newBlock(m.Rows)
		for row := range m.Rows {
			copy(panel.Row(row), m.Row(row)[first:])
		}
		visit(first, panel)
	}
}

// product returns a·b.
func product(a, b vec.Single) vec.Single {
	out, part := vec.Zeros[float32](a.Rows, b.Width), newBlock(a.Rows)
	eachPanel(b, func(first int, panel block) {
		a.Mul(part, panel)
		for row := range out.Rows {
			copy(out.Row(row)[first:], part.Row(row))
		}
	})
	return out
}

// meanProfile sets dst to the mean vector of the described genes, weighted by their votes, less a base.
func (s *space) meanProfile(dst block, votes tally, base []float32) {
	s.toAxes(dst, votes)
	var scale, voted perLane
	for lane, total := range s.described.Times(votes.block).Data {
		scale[lane], voted[lane] = ratio(1, total), ratio(total, total)
	}
	dst.Scale(scale)
	subtract(dst, base, voted)
}
