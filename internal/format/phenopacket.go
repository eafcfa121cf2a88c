package format

import (
	"cmp"
	"io"
	"slices"
)

// Phenopackets reads a GA4GH phenopacket of version 1 or 2, a family's proband, a
// cohort's members, or an array of phenopackets. Excluded features are left out.
func Phenopackets(r io.Reader) ([]Question, error) {
	text, err := decoded(r)
	if err != nil {
		return nil, err
	}
	return readPhenopackets(text)
}

type ontologyClass struct{ ID, Label string }

type feature struct {
	Type              ontologyClass
	Excluded, Negated bool // version 2, version 1
}

// phenopacket holds the parts of a phenopacket, a family or a cohort that make a query.
type phenopacket struct {
	ID                 string
	PhenotypicFeatures []feature
	SnakeCaseFeatures  []feature `json:"phenotypic_features"` // protobuf's JSON allows both spellings
	Diseases           []struct {
		Term     ontologyClass
		Excluded bool
	}
	Interpretations []struct {
		Diagnosis struct {
			GenomicInterpretations []struct {
				InterpretationStatus  any // a name or a number
				Gene                  geneDescriptor
				VariantInterpretation struct {
					VariationDescriptor struct{ GeneContext geneDescriptor }
				}
			}
		}
	}
	Proband *phenopacket
	Members []phenopacket
}

type geneDescriptor struct{ ValueID, Symbol string }

func readPhenopackets(text io.Reader) ([]Question, error) {
	var top phenopacket
	err := decodeJSON(text, func(isArray bool) any {
		if isArray {
			return &top.Members
		}
		return &top
	})
	if err != nil {
		return nil, err
	}
	packets := top.Members
	if top.Proband != nil {
		packets = []phenopacket{*top.Proband}
	} else if len(packets) == 0 {
		packets = []phenopacket{top}
	}
	var questions []Question
	for _, p := range packets {
		q, err := p.question()
		if err != nil {
			return nil, err
		}
		questions = append(questions, q)
	}
	if !slices.ContainsFunc(questions, func(q Question) bool { return q.Terms != nil }) {
		return nil, faultf("the phenopacket has no phenotypicFeatures, or only excluded ones")
	}
	return questions, nil
}

func (p phenopacket) question() (Question, error) {
	q := Question{ID: label(p.ID)}
	for i, f := range slices.Concat(p.PhenotypicFeatures, p.SnakeCaseFeatures) {
		if f.Type.ID == "" {
			return q, faultf("feature %d of the phenopacket %q has no type with an id", i+1, p.ID)
		}
		if !f.Excluded && !f.Negated {
			q.Terms = append(q.Terms, Tidy(f.Type.ID))
		}
	}
	for _, disease := range p.Diseases {
		if !disease.Excluded && disease.Term.ID != "" {
			q.Diagnoses = append(q.Diagnoses, disease.Term.ID)
		}
	}
	for _, interpretation := range p.Interpretations {
		for _, finding := range interpretation.Diagnosis.GenomicInterpretations {
			gene := cmp.Or(finding.Gene, finding.VariantInterpretation.VariationDescriptor.GeneContext)
			status, _ := finding.InterpretationStatus.(string)
			if id := cmp.Or(gene.Symbol, gene.ValueID); (status == "CAUSATIVE" || status == "CONTRIBUTORY") && id != "" && !slices.Contains(q.Causal, id) {
				q.Causal = append(q.Causal, id)
			}
		}
	}
	return q, nil
}
