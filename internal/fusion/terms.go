package fusion

import (
	"slices"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// termVectors give some diseases the information content of their terms and of those terms' ancestors,
// scaled to a length of one. That matrix V is kept as a product with under half of its entries:
//
//	V = starts · chains.
//
// A term's main child is the one that most of the diseases imply, and main children form chains. A disease
// has a start at each term that it implies without the main child, and the chains lead up from there.
type termVectors struct {
	starts, chains   *matrix
	startsT, chainsT *matrix // their transposes
	terms            int
	lengths          []float64 // of the vectors, before they were scaled
}

func newTermVectors(a *ontology.Annotations, diseases []int) *termVectors {
	implied := a.Implied.SelectRows(diseases)
	counts, lengths := implied.ColSums(), lengthsOf(implied, a.Information)
	mainChild := slices.Repeat([]int{noChild}, a.Graph.Len())
	a.Graph.Parents.Each(func(child, parent int32, _ float64) {
		if main := mainChild[parent]; counts[child] > 0 && (main == noChild || counts[child] > counts[main]) {
			mainChild[parent] = int(child)
		}
	})
	var links []sparse.Entry
	for term, count := range counts {
		for start := term; count > 0 && start != noChild; start = mainChild[start] {
			links = append(links, sparse.Entry{Row: int32(start), Col: int32(term), Val: a.Information[term]})
		}
	}
	scale := sparse.InversePowers(lengths, 1)
	starts := startsOf(implied, mainChild).Map(func(disease, _ int32, _ float64) float64 { return scale[disease] })
	chains, layOut := sparse.New(len(counts), len(counts), links), vec.LayOut[float32]
	return &termVectors{
		starts: layOut(starts), startsT: layOut(starts.Transpose()),
		chains: layOut(chains), chainsT: layOut(chains.Transpose()),
		terms: len(counts), lengths: lengths,
	}
}

const noChild = -1

// startsOf keeps the terms that a disease implies without their main child.
func startsOf(implied *sparse.Matrix, mainChild []int) *sparse.Matrix {
	impliedBy, marked := slices.Repeat([]int32{-1}, implied.Cols), int32(-1) // the last disease to imply each term
	return implied.Filter(func(disease, term int32) bool {
		if disease != marked {
			terms, _ := implied.Row(int(disease))
			for _, other := range terms {
				impliedBy[other] = disease
			}
			marked = disease
		}
		return mainChild[term] == noChild || impliedBy[mainChild[term]] != disease
	})
}

// A termProduct multiplies by term vectors. It holds scratch space, so it serves one goroutine.
type termProduct struct {
	*termVectors
	onStarts, onTerms block
}

func (v *termVectors) product() termProduct {
	return termProduct{v, newBlock(v.terms), newBlock(v.terms)}
}

// cosines sets dst to V·terms + keep·dst.
func (p termProduct) cosines(dst, terms block, keep float32) {
	p.chains.Mul(p.onStarts, terms)
	p.starts.MulAdd(dst, 1, p.onStarts, keep)
}

// mixture returns Vᵀ·weights, which is good until the next call.
func (p termProduct) mixture(weights block) block {
	p.startsT.Mul(p.onStarts, weights)
	p.chainsT.Mul(p.onTerms, p.onStarts)
	return p.onTerms
}
