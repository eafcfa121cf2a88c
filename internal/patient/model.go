package patient

import (
	"math"
	"slices"
	"sync"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// Data is what is known of the diseases.
type Data struct {
	*ontology.Annotations
	Links   *sparse.Matrix   // diseases by genes
	OfMales []bool           // the diseases that females seldom have; or nil
	Modes   []ontology.Modes // of each disease; or nil
}

// A Model compares patients with the described diseases. The rows of its
// matrices are those diseases alone, in the order of described.
type Model struct {
	Data
	Parameters
	described []int
	logPrior  []float64
	usual     []float64 // of each term: the mean over diseases of the draws at or below it

	frequencies *sparse.Matrix        // all diseases by terms
	byTerm      *sparse.Matrix        // the same, as terms by described diseases
	below       func() *sparse.Matrix // terms by the terms at or below them

	ancestors          *matrix        // terms by terms, for those that describe some disease
	draws              *matrix        // diseases by terms: how often each is drawn
	toTerms, fromTerms *matrix        // means over a term's diseases, and over a disease's terms
	toGenes, fromGenes *matrix        // the same through genes
	own                *matrix        // diagonal: the share that a disease does not borrow through its genes
	split              []sparse.Entry // the links, each with an even part of its disease

	scratch sync.Pool
	mutex   sync.Mutex
	known   map[int]*ratios // by term, as a cohort's patients share many
}

type matrix = vec.SparseOf[float32]

// maxKnown bounds the signs whose ratios are kept: 120 MB for 12,000 diseases.
const maxKnown = 2500

// New readies a model.
func New(d Data, p Parameters) *Model {
	m := &Model{Data: d, Parameters: p, described: d.Terms.Occupied(), known: map[int]*ratios{}}
	m.frequencies = estimate(d.Annotations)
	frequencies := m.frequencies.SelectRows(m.described)
	m.byTerm = frequencies.Transpose()
	m.below = sync.OnceValue(d.Graph.Ancestors.Transpose)
	isUsed := func(term, _ int32) bool { return m.byTerm.Count(int(term)) > 0 }
	m.ancestors = vec.LayOut[float32](d.Graph.Ancestors.Filter(isUsed))

	// A description's size is the number of signs that a patient is expected to have.
	sizes := frequencies.RowSums()
	meanSize := 0.0
	diseases := float64(len(m.described))
	for k := range sizes {
		sizes[k] += smoothing
		meanSize += sizes[k] / diseases
		m.logPrior = append(m.logPrior, p.Prior*math.Log(sizes[k]))
	}
	draws := frequencies.Map(func(k, _ int32, f float64) float64 { return f * meanSize / sizes[k] })
	m.draws = vec.LayOut[float32](draws)
	m.usual = slices.Repeat([]float64{smoothing / diseases}, d.Graph.Len())
	counts := draws.ColSums()
	d.Graph.Ancestors.Each(func(term, above int32, _ float64) { m.usual[above] += counts[term] / diseases })

	ties := frequencies.Normalised(0, rarityPower).Normalised(1, 0)
	m.toTerms, m.fromTerms = vec.LayOut[float32](ties.Transpose().Normalised(1, 0)), vec.LayOut[float32](ties)
	m.linkGenes(d.Links.SelectRows(m.described))
	return m
}

// estimate gives each term of each disease a frequency: (affected + 1) / (cohort + 2).
// So one that is not stated is a half, and 1/1 counts for less than 40/40.
func estimate(a *ontology.Annotations) *sparse.Matrix {
	return a.Terms.Map(func(disease, term int32, _ float64) float64 {
		if a.Frequency != nil {
			if i, stated := a.Frequency.Find(int(disease), int(term)); stated {
				return (a.Frequency.Val[i]*a.Cohort.Val[i] + 1) / (a.Cohort.Val[i] + 2)
			}
		}
		return 0.5
	})
}

// linkGenes sets up the mean, for each disease, over the links of all its genes.
func (m *Model) linkGenes(links *sparse.Matrix) {
	byGene := links.Transpose()
	byGene = byGene.SelectRows(byGene.Occupied())
	reached := make([]float64, links.Rows)
	byGene.Each(func(gene, k int32, _ float64) { reached[k] += float64(byGene.Count(int(gene))) })
	m.toGenes = vec.LayOut[float32](byGene)
	means := byGene.Transpose().Map(func(k, _ int32, _ float64) float64 { return 1 / reached[k] })
	m.fromGenes = vec.LayOut[float32](means)
	var own []sparse.Entry
	for k, count := range reached {
		own = append(own, sparse.Entry{Row: int32(k), Col: int32(k), Val: 1 - m.Allelic})
		if count == 0 {
			own[k].Val = 1
			m.logPrior[k] += noGene
		}
	}
	m.own = vec.LayOut[float32](sparse.New(links.Rows, links.Rows, own))
	m.Links.Each(func(disease, gene int32, _ float64) {
		m.split = append(m.split, sparse.Entry{Row: disease, Col: gene, Val: 1 / float64(m.Links.Count(int(disease)))})
	})
	m.scratch.New = func() any {
		block := func(rows int) vec.Single { return vec.Zeros[float32](rows, vec.Lanes) }
		terms := m.Graph.Len()
		ones := vec.Single{Rows: links.Rows, Width: vec.Lanes, Data: slices.Repeat([]float32{1}, links.Rows*vec.Lanes)}
		return &scratch{block(terms), block(terms), block(links.Rows), block(byGene.Rows), ones}
	}
}

// ratios are the logarithms of one sign's likelihood ratios, for each described disease.
type ratios struct {
	logs        []float32
	mean, scale float64 // (log - mean)·scale has a length of one
}

// scratch has a lane for each sign.
type scratch struct{ ancestors, terms, diseases, genes, ones vec.Single }

// ratiosOf returns each sign's ratios, and computes those that it does not have.
func (m *Model) ratiosOf(signs []int) []*ratios {
	all := make([]*ratios, len(signs))
	var missing []int // places among the signs
	m.mutex.Lock()
	for i, term := range signs {
		all[i] = m.known[term]
		if all[i] == nil {
			missing = append(missing, i)
		}
	}
	m.mutex.Unlock()

	for places := range slices.Chunk(missing, vec.Lanes) {
		s := m.scratch.Get().(*scratch)
		clear(s.ancestors.Data)
		for lane, i := range places {
			m.spread(s.ancestors, lane, signs[i])
		}
		m.likelihoods(s)
		for lane, r := range s.logRatios(len(places)) {
			all[places[lane]] = r
		}
		m.scratch.Put(s)
	}

	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, i := range missing {
		if len(m.known) < maxKnown {
			m.known[signs[i]] = all[i]
		}
	}
	return all
}

// spread lets a sign stand for any term a at or above it, with a weight w(a) ∝ 1/usual(a),
// so that a match through a general term counts for little. It sets the lane to w(a)/usual(a).
func (m *Model) spread(dst vec.Single, lane, sign int) {
	ancestors, _ := m.Graph.Ancestors.Row(sign)
	var total float64
	for _, a := range ancestors {
		total += 1 / m.usual[a]
	}
	for _, a := range ancestors {
		*dst.At(int(a), lane) = float32(1 / (total * m.usual[a] * m.usual[a]))
	}
}

// likelihoods turns the spread signs into each disease's likelihood ratio. By its own description that is
//
//	Σ over a of w(a) · (the disease's draws at or below a) / usual(a).
//
// No description is complete, so the ratio is then mixed with the mean of the diseases that share
// the disease's terms, and with the mean of those that share its genes.
func (m *Model) likelihoods(s *scratch) {
	m.ancestors.Mul(s.terms, s.ancestors)
	m.draws.Mul(s.diseases, s.terms)

	m.toTerms.Mul(s.terms, s.diseases)
	m.fromTerms.MulAdd(s.diseases, float32(m.Cooccurrence), s.terms, float32(1-m.Cooccurrence))

	m.toGenes.Mul(s.genes, s.diseases)
	m.own.Mul(s.diseases, s.diseases)
	m.fromGenes.MulAdd(s.diseases, float32(m.Allelic), s.genes, 1)
}

// logRatios takes the logarithms of the first so many lanes, after scaling the ratios so that the average
// disease has one.
func (s *scratch) logRatios(signs int) (all []*ratios) {
	n := float32(s.diseases.Rows)
	var scale, least, means vec.PerLane[float32]
	for lane, sum := range s.diseases.Sums() {
		scale[lane] = 1 / (sum/n + leastRatio)
		least[lane] = leastRatio * scale[lane]
	}
	s.diseases.Combine(least, s.ones, scale)
	vec.Log(s.diseases)
	logs := s.diseases.FirstLanes(signs)

	for lane, sum := range s.diseases.Sums() {
		means[lane] = sum / n
	}
	s.diseases.Combine(means, s.ones, vec.Same[float32](-1))
	spreads := s.diseases.Dots(s.diseases)
	for lane, squares := range spreads[:signs] {
		r := &ratios{logs: logs[lane], mean: float64(means[lane])}
		if squares > 1e-6*n { // else the sign tells no disease from another
			r.scale = 1 / math.Sqrt(float64(squares))
		}
		all = append(all, r)
	}
	return all
}

// frequenciesOf sets each disease's frequency of a sign, which is the highest among its terms
// at or below the sign, and lists the diseases that have one. dst must be all zeros.
func (m *Model) frequenciesOf(sign int, dst []float64) (diseases []int32) {
	terms, _ := m.below().Row(sign)
	for _, term := range terms {
		places, frequencies := m.byTerm.Row(int(term))
		for i, k := range places {
			if dst[k] == 0 {
				diseases = append(diseases, k)
			}
			dst[k] = max(dst[k], frequencies[i])
		}
	}
	return diseases
}

// OfMales marks the diseases whose modes of inheritance are X-linked recessive or Y-linked, and no other
// Mendelian one. It takes a matrix of diseases by those modes, or nil, and gives terms their HPO ids by id.
func OfMales(inheritance *sparse.Matrix, id func(term int) string) []bool {
	if inheritance == nil {
		return nil
	}
	ofMales, ofBoth := make([]bool, inheritance.Rows), make([]bool, inheritance.Rows)
	inheritance.Each(func(disease, mode int32, _ float64) {
		switch id(int(mode)) {
		case "HP:0001419", "HP:0001450": // X-linked recessive, Y-linked
			ofMales[disease] = true
		case "HP:0000006", "HP:0000007", "HP:0001423", "HP:0001427": // autosomal, X-linked dominant, mitochondrial
			ofBoth[disease] = true
		}
	})
	for disease, both := range ofBoth {
		ofMales[disease] = ofMales[disease] && !both
	}
	return ofMales
}
