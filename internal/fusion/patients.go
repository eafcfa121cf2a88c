package fusion

import (
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/patient"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// EvidenceDescribed names the part of a score that comes from the gene's own described diseases.
const EvidenceDescribed = "described diseases"

// isPatient is false for a query that names its disease: that one is not to be recognised.
func (m *Model) isPatient(q score.Query) bool {
	return m.Patients != nil && m.patientWeight > 0 && q.Disease == score.NoDisease && len(q.Terms) > 0
}

// addDescribed raises, in each patient's lane, the genes whose diseases fit.
func (m *Model) addDescribed(trials []score.Trial, scores vec.Block) {
	var lanes []int
	var patients []patient.Patient
	for lane, t := range trials {
		if m.isPatient(t.Query) {
			lanes, patients = append(lanes, lane), append(patients, patient.Of(t.Query))
		}
	}
	if patients == nil {
		return
	}
	described, posterior := vec.New(len(m.linkedGenes), vec.Lanes), make([]float64, m.Genes())
	m.Patients().CompareEach(patients, func(i int, c *patient.Comparison) {
		c.Genes(posterior)
		for k, gene := range m.linkedGenes {
			*described.At(k, lanes[i]) = posterior[gene]
		}
	})
	addGains(scores, m.linkedGenes, described, m.patientWeight)
}

// describedWeight balances published patients with described diseases against those with new ones.
const describedWeight = 15

// addGains makes one ranking of two. The ranker's scores s are for a new disease, and give each gene the
// share new = softmax(s). With described the gene's share of the posterior, the genes rank by
//
//	new + weight · describedWeight · described · √new.
//
// So a gene rises where both agree, and the long tail of diseases that barely fit does not bury the
// new genes. The posterior has a row for each of some genes, and is overwritten.
func addGains(scores vec.Block, genes []int, posterior vec.Block, weight float64) {
	var scale, perRoot vec.PerLane[float64]
	allNew := sumsOfExp(scores)
	for lane, allDescribed := range posterior.Sums() {
		if allDescribed > 0 {
			scale[lane] = weight * describedWeight * math.Sqrt(allNew[lane]) / allDescribed
		}
	}
	for k, gene := range genes { // the factor by which each gene's share grows
		vec.Exp(perRoot[:], scores.Row(gene), -0.5, 0)
		factors := (*[vec.Lanes]float64)(posterior.Row(k))
		for lane, p := range factors {
			factors[lane] = 1 + scale[lane]*p*perRoot[lane]
		}
	}
	vec.LogDouble(posterior)
	for k, gene := range genes {
		row := (*[vec.Lanes]float64)(scores.Row(gene))
		for lane, gain := range (*[vec.Lanes]float64)(posterior.Row(k)) {
			row[lane] += gain
		}
	}
}

// sumsOfExp returns each lane's sum of exp(score).
func sumsOfExp(scores vec.Block) (sums vec.PerLane[float64]) {
	odds := vec.New(128, vec.Lanes) // a few rows at a time, which stay in the nearest cache
	for some := range slices.Chunk(scores.Data, len(odds.Data)) {
		vec.Exp(odds.Data, some, 1, 0)
		part := odds.Slice(0, len(some)/vec.Lanes).Sums()
		vec.AddScaled(sums[:], 1, part[:])
	}
	return sums
}
