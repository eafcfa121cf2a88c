package fusion

import (
	"context"

	"github.com/phenowalk/phenowalk/internal/propagate"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/similarity"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// The names of the evidence that every dataset has.
const (
	evidenceDiseases = "similar diseases"
	evidenceWalk     = "bi-random walk"
	evidenceLinks    = "known links"
	evidenceNetwork  = "gene network"
)

// birw is the walk whose score is a feature. The printed form, which is normalised
// symmetrically, favours hubs less than the published one, and so tells more beside the degree.
var birw = propagate.BiRW{Alpha: 0.9, Left: 4, Right: 4, C: -20, Printed: true}

// evidence is what fusion knows apart from the links, laid out for products.
type evidence struct {
	Data
	networks []*network
	spaces   []*space

	// walk is nil where the similarity only restates the phenotypes. Fusion compares
	// those itself, and then neither the similarity nor a walk on it adds anything.
	walk *propagate.BiWalk
}

func newEvidence(ctx context.Context, d Data) (*evidence, error) {
	if terms := d.Similarity.Terms(); d.Phenotypes != nil && terms != 0 && terms != d.Phenotypes.Graph.Len() {
		d.Phenotypes = nil // they are of another ontology than the queries' terms
	}
	e := &evidence{Data: d}
	var jobs []func() // which lay the parts out, on all cores
	for _, source := range append([]Evidence{{Name: evidenceNetwork, Network: d.Network}}, d.Evidence...) {
		if source.Network != nil {
			n := &network{name: source.Name}
			e.networks, jobs = append(e.networks, n), append(jobs, func() { n.layOut(source.Network, d.Links) })
		}
		if source.Sets != nil {
			s := &space{name: source.Name}
			e.spaces, jobs = append(e.spaces, s), append(jobs, func() { s.layOutSets(source, d.Links) })
		}
		if source.Measures.Width > 0 {
			s := &space{name: source.Name}
			e.spaces, jobs = append(e.spaces, s), append(jobs, func() { s.layOutMeasures(source.Measures) })
		}
	}
	if !similarity.Restates(d.Similarity, d.Phenotypes) {
		g := d.Graph
		if g.Neighbours == 0 && similarity.Stored(g.Similarity) == nil {
			g.Neighbours = similarity.WalkNeighbours // a dense walk would cost more than all the rest
		}
		walk, err := birw.Walk(ctx, g)
		if err != nil {
			return nil, err
		}
		e.walk = &walk
	}
	return e, task.Each(ctx, "", len(jobs), func(i int) error {
		jobs[i]()
		return nil
	})
}

// A network is a gene network W without its loops. D has its weighted degrees.
type network struct {
	name       string
	neighbours []float32 // the number of each gene's
	step       *matrix   // D^-½ W D^-½
	firstStep  spreader  // the same, from votes
	average    *matrix   // D^-1 W, the mean over each gene's neighbours
}

func (n *network) layOut(w *sparse.Matrix, links score.Links) {
	w = w.Filter(func(a, b int32) bool { return a != b })
	n.neighbours = rowCounts(w)
	step := w.Normalised(0.5, 0.5)
	n.step, n.firstStep = vec.LayOut[float32](step), newSpreader(step, links)
	n.average = vec.LayOut[float32](w.Normalised(1, 0))
}

func rowCounts(m *sparse.Matrix) []float32 {
	counts := make([]float32, m.Rows)
	for row := range counts {
		counts[row] = float32(m.Count(row))
	}
	return counts
}
