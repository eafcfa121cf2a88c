package papers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/plots"
	"github.com/phenowalk/phenowalk/pkg/table"
)

func xieTable1(r run) *Item {
	item := r.byClass(human, "The links of 2014 that a bigraph of length 1, 2 or 3 covers, and BiRW's AUC1000 in cross-validation on those of 2007.")
	var t trial
	correlation := item.Facts.Row(0).Float("value")
	t.test(correlation >= 0.5, "a correlation of 0.5")
	item.Claims = t.claim("Classes with more bigraph coverage are easier to predict",
		"Across %d classes, coverage and AUC1000 have a correlation of %.2f.", item.Table.Len(), correlation)
	return item
}

func xieTable2(r run) *Item {
	item, d := r.byClass(mouse, "The links that a bigraph of length 1, 2 or 3 covers, and BiRW's AUC1000 in cross-validation. Each phenotype counts in its nearest branch."), r.data(mouse)
	item.Facts = table.Concat(item.Facts, facts("phenotypes at level 5", d.Diseases.Len(), "links", d.Links.Len(),
		"phenotypes with a link", len(d.Links.Diseases()), "genes with a link", len(d.Links.Genes()),
		"genes", d.Genes.Len(), "interactions", len(d.Network.Edges())))
	return item
}

func xieS2Fig(r run) *Item {
	b := table.NewBuilder("class", "shortest_bigraph", "links", "percent")
	for _, row := range r.classTable(human).Sort("-within2_percent").Rows() {
		within := []int{0, row.Int("within1"), row.Int("within2"), row.Int("within3"), row.Int("links")}
		for k, name := range []string{"length 1", "length 2", "length 3", "longer or none"} {
			b.Add(row.Text("class"), name, within[k+1]-within[k], percent(within[k+1]-within[k], row.Int("links")))
		}
	}
	return &Item{Caption: "Each class's links of 2014, by the length of the shortest bigraph that covers them.", Table: b.Table(),
		Figure: plots.Stacked(b.Table(), plots.Chart{X: "percent", Y: "class", Series: "shortest_bigraph", XLabel: "% of the class's links"})}
}

func xieS1Table(r run) *Item {
	item, d := r.againstChance(human, "Short bigraphs cover human links far more often than chance"), r.data(human)
	nearest := must(d.Similarity.Nearest(r.ctx, r.Neighbours))
	item.Facts = facts("links covered at length 1 in a random run", item.Table.Row(0).Float("uniform_mean"),
		"diameter of the phenotype network", diameter(len(nearest), func(disease int) []int { return nearest[disease] }),
		"diameter of the protein network", diameter(d.Genes.Len(), d.Network.Neighbours))
	return item
}

func xieS11Table(r run) *Item {
	item := r.againstChance(mouse, "Short bigraphs cover mouse links far more often than chance")
	random := item.Table.Floats("uniform_percent")
	item.Facts = facts("% of random links covered within 1", random[0], "% of random links covered within 2", random[1],
		"% of random links covered within 3", random[2])
	return item
}

// A cover is the bigraphs among one dataset's links.
type cover struct {
	*analysis.Bigraphs
	links *analysis.Links
	found analysis.Coverage
}

func (r run) neighbours(w world) int {
	if w == mouse {
		return r.MouseNeighbours
	}
	return r.Neighbours
}

func (r run) cover(w world) cover {
	return once(r, func() cover {
		links := r.data(w).Links
		if w == human {
			links = r.later(2014)
		}
		b := must(analysis.NewBigraphs(r.ctx, r.data(w), r.neighbours(w)))
		return cover{b, links, must(b.Cover(links))}
	}, w, r.neighbours(w))
}

func (c cover) percentWithin(length int) float64 {
	return percent(c.found.Within(length), c.links.Len())
}

func (r run) classTable(w world) *table.Table {
	c, classes, birw := r.cover(w), r.classes(w), r.birw(w)
	b := table.NewBuilder("class", "within1", "within2", "within3", "links", "within2_percent", "within3_percent", "phenotypes", "auc1000")
	for class := range classes.Len() {
		diseases := slices.DeleteFunc(classes.Members(class), func(disease int) bool { return len(c.links.GenesOf(disease)) == 0 })
		found, links := c.found.Of(diseases), len(slices.Concat(each(diseases, c.links.GenesOf)...))
		auc := birw.Filter(func(o analysis.Outcome) bool { return slices.Contains(classes.Members(class), o.Disease) }).AUC(1000)
		if links > 0 && !math.IsNaN(auc) {
			b.Add(classes.Name(class), found.Within(1), found.Within(2), found.Within(3), links,
				percent(found.Within(2), links), percent(found.Within(3), links), len(diseases), auc)
		}
	}
	return b.Table().Sort("class")
}

func (r run) byClass(w world, caption string) *Item {
	t := r.classTable(w)
	short := t.Derive("class", func(row table.Row) any { return strings.TrimSuffix(row.Text("class"), " phenotype") })
	return &Item{Caption: caption, Table: t,
		Facts: facts("correlation of coverage within 2 and AUC1000", analysis.Pearson(t.Floats("within2_percent"), t.Floats("auc1000"))),
		Figure: plots.Scatter(short, plots.Chart{X: "within2_percent", Y: "auc1000", Label: "class",
			XLabel: "% of links covered within length 2", YLabel: "BiRW's AUC1000"})}
}

func (r run) againstChance(w world, statement string) *Item {
	c := r.cover(w)
	random := func(null analysis.Null) [][]float64 {
		return once(r, func() [][]float64 { return must(c.Randomised(r.ctx, c.links, null, r.Randomisations, r.Seed)) },
			w, r.neighbours(w), null, r.Randomisations, r.Seed)
	}
	uniform, shuffled, links := random(analysis.UniformLinks), random(analysis.ShuffledLinks), float64(c.links.Len())
	b := table.NewBuilder("within", "covered", "percent", "uniform_mean", "uniform_percent", "uniform_p", "shuffled_mean", "shuffled_percent", "shuffled_p")
	var t trial
	for k := range uniform {
		covered := c.found.Within(k + 1)
		row := []any{k + 1, covered, c.percentWithin(k + 1)}
		for _, runs := range [][]float64{uniform[k], shuffled[k]} {
			p := float64(1+count(runs, func(n float64) bool { return n >= float64(covered) })) / float64(1+len(runs))
			row = append(row, mean(runs...), 100*mean(runs...)/links, p)
			t.test(p < significance, "length %d (p = %.2g)", k+1, p)
		}
		b.Add(row...)
	}
	return &Item{Table: b.Table(),
		Caption: fmt.Sprintf("Links covered within each length, against %d random runs. Uniform links are the paper's test. "+
			"Shuffled links, our addition, keep the same genes and are the harder one.", r.Randomisations),
		Claims: t.claim(statement, "Length 1 covers %.1f%% of links, against %.1f%% of uniform and %.1f%% of shuffled ones.",
			c.percentWithin(1), 100*mean(uniform[0]...)/links, 100*mean(shuffled[0]...)/links)}
}

// diameter is the longest of a graph's shortest paths: the last step at which
// some node's set of reachable nodes still grows.
func diameter(nodes int, neighbours func(int) []int) int {
	words := (nodes + 63) / 64
	reach, wider := make([]uint64, nodes*words), make([]uint64, nodes*words)
	for node := range nodes {
		reach[node*words+node/64] = 1 << (node % 64)
	}
	for steps := 0; ; steps++ {
		copy(wider, reach)
		for node := range nodes {
			row := wider[node*words:][:words]
			for _, next := range neighbours(node) {
				for i, bits := range reach[next*words:][:words] {
					row[i] |= bits
				}
			}
		}
		if slices.Equal(reach, wider) {
			return steps
		}
		reach, wider = wider, reach
	}
}
