package analysis

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// A Module is a class of diseases with the genes that a method ties to many of them.
type Module struct {
	Name      string
	Diseases  []int  // those of the class that have a known gene
	Known     []int  // their known genes
	Frequent  []int  // the genes, known or predicted, that enough of them share
	Predicted []Link // each disease's best-ranked new genes
}

// Genes lists the module's known and frequent genes, in ascending order.
func (m Module) Genes() []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.Known, m.Frequent))))
}

// Modules makes a module of each class that has a linked disease, as Xie et al.
// do. A disease has its known genes and the method's top others. A gene is
// frequent if at least shared diseases have it, or all of a smaller class.
func Modules(ctx context.Context, d *Dataset, method Method, classes *Sets, top, shared int) ([]Module, error) {
	if d == nil || method == nil || classes == nil || top < 0 || shared < 1 || classes.members.Cols != d.Diseases.Len() {
		return nil, errors.New("analysis: modules need a dataset, a method, classes of its diseases, a top of 0 or more, and a share of 1 or more")
	}
	ranker, err := NewRanker(ctx, d, method)
	if err != nil {
		return nil, err
	}
	classesOf := classes.members.Transpose()
	var queries []Query
	linked := slices.DeleteFunc(d.Links.Diseases(), func(disease int) bool { return classesOf.Count(disease) == 0 })
	for _, disease := range linked {
		queries = append(queries, d.QueryFor(disease))
	}
	best := make([][]int32, d.Diseases.Len())
	if err := ranker.scoreEach(ctx, "predicting modules", queries, func(i int, scores []float64) {
		scores = slices.Clone(scores)
		for _, gene := range d.Links.GenesOf(linked[i]) {
			scores[gene] = 0
		}
		best[linked[i]] = sparse.Strongest(scores, top)
	}); err != nil {
		return nil, err
	}
	var modules []Module
	for class := range classes.Len() {
		m, votes := Module{Name: classes.Name(class)}, map[int]int{}
		for _, disease := range classes.Members(class) {
			known := d.Links.GenesOf(disease)
			if len(known) > 0 {
				m.Diseases, m.Known = append(m.Diseases, disease), append(m.Known, known...)
			}
			for _, gene := range known {
				votes[gene]++
			}
			for _, gene := range best[disease] {
				m.Predicted = append(m.Predicted, Link{disease, int(gene)})
				votes[int(gene)]++
			}
		}
		maps.DeleteFunc(votes, func(_, n int) bool { return n < min(shared, len(m.Diseases)) })
		m.Known, m.Frequent = slices.Compact(slices.Sorted(slices.Values(m.Known))), slices.Sorted(maps.Keys(votes))
		if len(m.Diseases) > 0 {
			modules = append(modules, m)
		}
	}
	return modules, nil
}
