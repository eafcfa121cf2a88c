package analysis

import (
	"errors"
	"fmt"
	"slices"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// An Ontology is a set of terms, each a special case of its parents.
type Ontology struct {
	*Index
	parents   *sparse.Matrix
	ancestors *sparse.Matrix // a term is among its own
	topDown   []int          // every term, after its parents
	place     []int          // of each term in that order
}

// NewOntology gives term i of the index the parents[i]. A cycle is an error.
func NewOntology(index *Index, parents [][]int) (*Ontology, error) {
	if index == nil {
		return nil, errors.New("analysis: an ontology needs an index")
	}
	sets, err := NewSets(index, index.Len(), parents)
	if err != nil {
		return nil, err
	}
	o := &Ontology{Index: index, parents: sets.members, ancestors: sparse.Empty(index.Len())}
	if err := o.sortTopDown(); err != nil {
		return nil, err
	}
	lists := make([][]int32, index.Len())
	total := 0
	for _, term := range o.topDown {
		list := []int32{int32(term)}
		for _, parent := range parents[term] {
			list = append(list, lists[parent]...)
		}
		slices.Sort(list)
		lists[term] = slices.Compact(list)
		if total += len(lists[term]); total > maxAncestorPairs {
			return nil, fmt.Errorf("analysis: the ontology has over %d pairs of term and ancestor, the limit", maxAncestorPairs)
		}
	}
	ones := slices.Repeat([]float64{1}, index.Len())
	for _, list := range lists {
		o.ancestors.AppendRow(list, ones[:len(list)])
	}
	return o, nil
}

// maxAncestorPairs bounds an ontology's depth; all of GO has under a million.
const maxAncestorPairs = 50_000_000

func (o *Ontology) sortTopDown() error {
	children := o.parents.Transpose()
	waiting := make([]int, o.Len()) // parents not yet placed
	for term := range waiting {
		if waiting[term] = o.parents.Count(term); waiting[term] == 0 {
			o.topDown = append(o.topDown, term)
		}
	}
	for next := 0; next < len(o.topDown); next++ {
		for _, child := range children.Columns(o.topDown[next]) {
			if waiting[child]--; waiting[child] == 0 {
				o.topDown = append(o.topDown, child)
			}
		}
	}
	term := slices.IndexFunc(waiting, func(n int) bool { return n > 0 })
	if term < 0 {
		o.place = make([]int, o.Len())
		for place, term := range o.topDown {
			o.place[term] = place
		}
		return nil
	}
	for range waiting { // climbing through unplaced terms ends up on a cycle
		parents := o.Parents(term)
		term = parents[slices.IndexFunc(parents, func(p int) bool { return waiting[p] > 0 })]
	}
	return fmt.Errorf("analysis: the ontology has a cycle: %s is its own ancestor", o.ID(term))
}

// parentsFirst returns the terms in the order of topDown.
func (o *Ontology) parentsFirst(terms []int) []int {
	return slices.SortedFunc(slices.Values(terms), func(a, b int) int { return o.place[a] - o.place[b] })
}

// Parents lists a term's direct parents.
func (o *Ontology) Parents(term int) []int { return o.parents.Columns(term) }

// Ancestors lists the given terms and all terms above them, in ascending order.
func (o *Ontology) Ancestors(terms ...int) []int {
	var all []int
	for _, term := range terms {
		above, _ := o.ancestors.Row(term)
		for _, a := range above {
			all = append(all, int(a))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
