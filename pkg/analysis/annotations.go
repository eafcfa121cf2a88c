package analysis

import (
	"errors"
	"math"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// Annotations describe diseases by the terms of an ontology.
type Annotations struct {
	Ontology    *Ontology
	Year        int            // zero if unknown
	terms       *sparse.Matrix // diseases by their own terms
	implied     *sparse.Matrix // diseases by their terms and those terms' ancestors
	information []float64
}

// NewAnnotations gives disease i the terms[i]. A term's information content is
// -ln of the share of annotated diseases that have it or a term below it; a term
// that annotates nothing counts as if it annotated one disease.
func NewAnnotations(o *Ontology, terms [][]int) (*Annotations, error) {
	if o == nil {
		return nil, errors.New("analysis: annotations need an ontology")
	}
	for _, list := range terms {
		if err := checkPositions("term", list, o.Len()); err != nil {
			return nil, err
		}
	}
	a := &Annotations{Ontology: o, terms: sparse.FromLists(o.Len(), terms), information: make([]float64, o.Len())}
	a.implied = a.terms.Reach(o.ancestors)
	diseases := make([]float64, o.Len())
	for _, term := range a.implied.Col {
		diseases[term]++
	}
	annotated := float64(max(1, len(a.terms.Occupied())))
	for term, n := range diseases {
		a.information[term] = math.Log(annotated / max(1, n))
	}
	return a, nil
}

// Len returns the number of diseases, with or without terms.
func (a *Annotations) Len() int { return a.terms.Rows }

// Terms lists a disease's terms in ascending order.
func (a *Annotations) Terms(disease int) []int { return a.terms.Columns(disease) }

// Annotated lists the diseases that have terms.
func (a *Annotations) Annotated() []int { return a.terms.Occupied() }

// Information returns a term's information content.
func (a *Annotations) Information(term int) float64 { return a.information[term] }

// Select returns the annotations of the given diseases, in that order;
// [NoDisease] stands for one with no terms. Information content stays that of the whole.
func (a *Annotations) Select(diseases []int) *Annotations {
	return &Annotations{Ontology: a.Ontology, Year: a.Year, information: a.information,
		terms: a.terms.SelectRows(diseases), implied: a.implied.SelectRows(diseases)}
}
