// Package patient says how well each described disease fits a patient.
//
// Each of the patient's signs is taken as a draw from the disease's description, where
// frequent signs are drawn more often. [Model.Compare] sums the signs' log likelihood
// ratios, and gives each disease its posterior share. [Resnik] and [Phrank] are the
// published methods that it is measured against.
//
// Terms, diseases and genes are positions, and nothing is checked.
package patient

import (
	"cmp"
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// Parameters are the model's numbers. docs/patients.md gives their origin.
type Parameters struct {
	Sharpness    float64 // multiplies the log likelihood ratios of present signs
	Overlap      float64 // a sign's weight is its crowd of like signs to the power -Overlap
	Cooccurrence float64 // the share of a description that is borrowed from diseases with the same terms
	Allelic      float64 // and the share that is borrowed from the other diseases of its genes
	Prior        float64 // a disease's prior is the size of its description to this power
}

// Defaults are the parameters that bench/patients fits to published cases.
var Defaults = Parameters{Sharpness: 1.4, Overlap: 0.6, Cooccurrence: 0.4, Allelic: 0.3, Prior: 0.5}

// The numbers that were set, and not fitted.
const (
	absentWeight = 0.5  // published cases would make it negative: see docs/patients.md
	wrongSex     = -2.0 // for a female patient, against a disease of males
	noGene       = -1.0 // in the log prior of a disease with no known gene, which is often one family's
	wrongMode    = -2.0 // against a disease with none of the modes of inheritance that the family allows
	leastRatio   = 0.02 // added to a sign's likelihood ratio, so that no one sign rules a disease out
	smoothing    = 3    // signs added to each description's size, and to each term's count
	rarityPower  = 0.25 // diseases borrow through a term in proportion to its count to minus this power
)

// MaxSigns is the number of a patient's signs that count: the most informative ones.
const MaxSigns = 300

// A Patient has present and absent signs.
type Patient struct {
	Present, Absent []int
	Female          bool
	Inheritance     ontology.Modes // that the family history allows; empty if unknown
}

// Of returns the patient that a query describes.
func Of(q score.Query) Patient { return Patient{q.Terms, q.Absent, q.Female, q.Inheritance} }

// reduced keeps the signs that no other implies, in ascending order. A present sign implies
// the terms above it, and an absent one those below. Where they clash, the present one stands.
func (p Patient) reduced(a *ontology.Annotations) Patient {
	implied := make([]bool, a.Graph.Len())
	for _, term := range p.Present {
		for _, above := range a.Graph.Ancestors.Columns(term) {
			implied[above] = implied[above] || above != term
		}
	}
	p.Present = slices.DeleteFunc(distinct(p.Present), func(term int) bool { return implied[term] })
	for _, term := range p.Present {
		implied[term] = true
	}
	slices.SortStableFunc(p.Present, func(s, t int) int { return cmp.Compare(a.Information[t], a.Information[s]) })
	p.Present = distinct(p.Present[:min(len(p.Present), MaxSigns)])

	absent := slices.DeleteFunc(distinct(p.Absent), func(term int) bool { return implied[term] })
	p.Absent = slices.DeleteFunc(slices.Clone(absent), func(term int) bool {
		return slices.ContainsFunc(a.Graph.Ancestors.Columns(term), func(above int) bool {
			_, found := slices.BinarySearch(absent, above)
			return found && above != term
		})
	})
	return p
}

func distinct(terms []int) []int { return slices.Compact(slices.Sorted(slices.Values(terms))) }

// A Comparison is one patient against every disease.
type Comparison struct {
	Patient           // with only the signs that count
	Share   []float64 // each disease's posterior; zero for those with no description
	Ratio   []float64 // each disease's log likelihood ratio: the sum of its Reasons

	model   *Model
	ratios  []*ratios // of the present signs
	weights []float64
}

// Compare weighs a patient's signs for every disease:
//
//	share(d) ∝ prior(d) · exp(Σ present weight·ln ratio + Σ absent penalty + sex + inheritance)
//
// It is safe for concurrent use.
func (m *Model) Compare(p Patient) (compared *Comparison) {
	m.CompareEach([]Patient{p}, func(_ int, c *Comparison) { compared = c })
	return compared
}

// Together is the number of patients to give [Model.CompareEach] at a time.
const Together = 16

// CompareEach is [Model.Compare] for several patients. It is faster, as their signs fill the
// lanes together, and as each comparison takes over the memory of the one before.
func (m *Model) CompareEach(patients []Patient, visit func(i int, c *Comparison)) {
	var reduced []Patient
	var signs []int
	for i, p := range patients {
		reduced = append(reduced, p.reduced(m.Annotations))
		signs = append(signs, reduced[i].Present...)
	}
	signs = distinct(signs)
	ratios := m.ratiosOf(signs)
	c := &Comparison{model: m, Share: make([]float64, m.Len()), Ratio: make([]float64, m.Len())}
	sums, spare := make([]float64, len(m.described)), make([]float32, len(m.described))
	for i, p := range reduced {
		c.Patient, c.ratios = p, nil
		for _, sign := range p.Present {
			place, _ := slices.BinarySearch(signs, sign)
			c.ratios = append(c.ratios, ratios[place])
		}
		c.weights = m.weigh(c.ratios, spare)
		c.sum(sums)
		visit(i, c)
	}
}

// sum sets the ratios and the shares. Its scratch space has a number for each described disease.
func (c *Comparison) sum(sums []float64) {
	m := c.model
	clear(sums)
	for i, r := range c.ratios {
		weight := c.weights[i]
		for k, x := range r.logs[:len(sums)] {
			sums[k] += weight * float64(x)
		}
	}
	if len(c.Absent) > 0 {
		c.addAbsent(sums)
	}
	if c.Female || c.Inheritance != 0 {
		for k, disease := range m.described {
			sums[k] += c.sexPenalty(disease) + c.modePenalty(disease)
		}
	}
	scatter(c.Ratio, m.described, sums)
	vec.AddScaled(sums, 1, m.logPrior)
	vec.Softmax(sums)
	scatter(c.Share, m.described, sums)
}

func scatter(dst []float64, places []int, values []float64) {
	for k, value := range values[:len(places)] {
		dst[places[k]] = value
	}
}

func (c *Comparison) addAbsent(sums []float64) {
	frequencies := make([]float64, len(sums))
	for _, term := range c.Absent {
		for _, k := range c.model.frequenciesOf(term, frequencies) {
			sums[k] += c.penalty(frequencies[k])
			frequencies[k] = 0
		}
	}
}

// weigh discounts the signs that say the same thing. A sign's crowd is the sum, over all
// of the patient's signs, of the correlation of their log ratios with its own.
// total is scratch space, for the sum of the scaled log ratios.
func (m *Model) weigh(signs []*ratios, total []float32) []float64 {
	clear(total)
	mean := 0.0
	for _, r := range signs {
		vec.AddScaled(total, float32(r.scale), r.logs)
		mean += r.scale * r.mean
	}
	for k := range total {
		total[k] -= float32(mean)
	}
	weights := make([]float64, len(signs))
	for i, r := range signs {
		crowd := float64(vec.Dot(r.logs, total)) // the total has a mean of zero, so the logs need no centring
		weights[i] = m.Sharpness * math.Pow(max(1, crowd*r.scale), -m.Overlap)
	}
	return weights
}

// penalty is what an absent sign costs a disease in which it has the given frequency.
// Only a nearly constant sign counts for much, and a long list of absent signs for no more than a short one.
func (c *Comparison) penalty(frequency float64) float64 {
	squared := frequency * frequency
	return absentWeight * math.Log1p(-squared*squared) / float64(len(c.Absent))
}

func (c *Comparison) sexPenalty(disease int) float64 {
	if c.Female && c.model.OfMales != nil && c.model.OfMales[disease] {
		return wrongSex
	}
	return 0
}

func (c *Comparison) modePenalty(disease int) float64 {
	modes := c.model.Modes
	if c.Inheritance != 0 && modes != nil && modes[disease] != 0 && modes[disease]&c.Inheritance == 0 {
		return wrongMode
	}
	return 0
}

// Informative reports whether any present sign tells one disease from another.
func (c *Comparison) Informative() bool {
	return slices.ContainsFunc(c.Present, func(sign int) bool { return c.model.Information[sign] > 0 })
}

// A Fit is one disease's place among those that a patient is compared with.
type Fit struct {
	Disease, Rank int
	Share, Score  float64
}

// Best returns the top described diseases of a pool, or all for zero, and the number that tie with the last but
// are cut off. Those that tie are in the order of their ids.
func (c *Comparison) Best(pool []int, top int, id func(disease int) string) (best []Fit, cut int) {
	for _, listed := range score.List(c.Share, pool, top).Genes {
		if disease := listed.Gene; c.model.Terms.Count(disease) > 0 {
			best = append(best, Fit{disease, listed.InPool.Rank(), c.Share[disease], c.Ratio[disease]})
		}
	}
	slices.SortFunc(best, func(a, b Fit) int {
		return cmp.Or(a.Rank-b.Rank, cmp.Compare(id(a.Disease), id(b.Disease)))
	})
	if top > 0 && top < len(best) {
		return best[:top], len(best) - top
	}
	return best, 0
}

// Genes sets each gene's posterior. A disease's share is split evenly among its genes.
func (c *Comparison) Genes(posterior []float64) {
	clear(posterior)
	for _, link := range c.model.split {
		posterior[link.Col] += c.Share[link.Row] * link.Val
	}
}
