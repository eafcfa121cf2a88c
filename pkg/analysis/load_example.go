package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/phenowalk/phenowalk/internal/synthetic"
)

// exampleYears date the example's three batches of links as those of "paper" are dated.
var exampleYears = []int{2007, 2010, 2014}

func loadExample(_ context.Context, o Options) (*Dataset, error) {
	size, seed := synthetic.Size{Diseases: 480, Genes: 1440, Modules: 24}, uint64(1)
	if o.Mouse {
		size, seed = synthetic.Size{Diseases: 360, Genes: 1200, Modules: 18}, 2
	}
	w := synthetic.New(size, seed)
	genes, interactions := w.Genes, w.Interactions
	if o.Extended {
		genes, interactions = w.ExtendedGenes, w.Extended
	}

	var errs []error
	check := func(err error) { errs = append(errs, err) }
	e := example{World: w, diseases: numbered(w.Diseases, "SD:%04d", "Synthetic disease %d").ofDiseases(), genes: exampleGenes(genes)}
	d := &Dataset{Name: "example", Synthetic: true, Diseases: e.diseases, Genes: e.genes, Year: exampleYears[0],
		Notes:  []string{"example: synthetic data, whose results say nothing about biology"},
		extras: extras{classes: e.classes, processes: e.processes, loci: e.loci, links: e.links}}

	network := func(pairs []synthetic.Pair) *Network {
		n, err := NewNetwork(genes, edgesOfPairs(pairs))
		check(err)
		return n
	}
	geneSets := func(index *Index, members [][]int) *Sets {
		sets, err := NewSets(index, genes, members)
		check(err)
		return sets
	}
	var links [3]*Links
	for date, batch := range w.Links {
		var err error
		links[date], err = e.linksAmong(d.Diseases, d.Genes, batch)
		check(err)
	}
	similarity, err := NewSimilarity(w.Diseases, edgesOfPairs(w.Similarity))
	check(err)
	ontology, err := NewOntology(numbered(len(w.Parents), "SP:%04d", "Synthetic phenotype %d").ofTerms(nil), w.Parents)
	check(err)
	d.Network, d.Similarity, d.Links = network(interactions), similarity, links[0]
	d.Evidence = []Evidence{
		{Name: "functional network", Year: d.Year, Network: network(w.Functional)},
		{Name: evidenceMouse, Year: d.Year, Sets: geneSets(numbered(len(w.Knockouts), "SM:%04d", "synthetic mouse phenotype %d"), w.Knockouts)},
		{Name: evidenceGO, Year: d.Year, Sets: geneSets(e.processIndex(), w.Processes)},
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if o.Mouse {
		d.Neighbours = mouseNeighbours
	}
	d.HoldOuts = []HoldOut{d.holdOut("final", links[2]), d.holdOut("validation", links[1])}
	if d.Phenotypes, err = NewAnnotations(ontology, w.Terms); err != nil {
		return nil, err
	}
	d.Phenotypes.Year = d.Year
	return d, nil
}

// numbered makes an index whose ids and names are the formats of 1 to n.
func numbered(n int, idFormat, nameFormat string) *Index {
	ids, names := make([]string, n), make([]string, n)
	for i := range n {
		ids[i], names[i] = fmt.Sprintf(idFormat, i+1), fmt.Sprintf(nameFormat, i+1)
	}
	index, _ := NewIndex(ids, names) // the ids are distinct
	return index
}

func exampleGenes(n int) *Index { return numbered(n, "SG:%04d", "GENE%d").ofGenes(nil) }

func edgesOfPairs(pairs []synthetic.Pair) []Edge {
	edges := make([]Edge, len(pairs))
	for i, pair := range pairs {
		edges[i] = Edge(pair)
	}
	return edges
}

// example gives a generated world its ids, and supplies its extras.
type example struct {
	*synthetic.World
	diseases, genes *Index
}

func (e example) processIndex() *Index {
	return numbered(len(e.Processes), "SB:%04d", "synthetic process %d")
}

func (e example) classes(_ context.Context, diseases *Index) (*Sets, error) {
	names := numbered(len(e.Classes), "Synthetic class %d", "Synthetic class %d")
	return NewSets(names, diseases.Len(), movedLists(e.Classes, e.diseases, diseases))
}

func (e example) processes(_ context.Context, genes *Index) (*Sets, error) {
	return NewSets(e.processIndex(), genes.Len(), movedLists(e.Processes, e.genes, genes))
}

// loci scatters the genes of the extended network over 22 chromosomes.
func (e example) loci(_ context.Context, genes *Index, build Build) ([]Locus, error) {
	all := exampleGenes(e.ExtendedGenes)
	loci := make([]Locus, all.Len())
	for place, gene := range e.Genome {
		start := 100_000 * (1 + place/22)
		if build == GRCh38 {
			start += 25_000
		}
		loci[place] = Locus{-1, strconv.Itoa(1 + place%22), start, start + 40_000}
		if i, ok := genes.position[all.ID(gene)]; ok {
			loci[place].Gene = i
		}
	}
	return loci, nil
}

func (e example) links(_ context.Context, diseases, genes *Index, year int) (*Links, error) {
	return e.linksAmong(diseases, genes, slices.Concat(e.Links[:1+slices.Index(exampleYears, year)]...))
}

func (e example) linksAmong(diseases, genes *Index, pairs []synthetic.Pair) (*Links, error) {
	var links []Link
	for _, pair := range pairs {
		for _, disease := range moved([]int{pair.A}, e.diseases, diseases) {
			for _, gene := range moved([]int{pair.B}, e.genes, genes) {
				links = append(links, Link{disease, gene})
			}
		}
	}
	return NewLinks(diseases.Len(), genes.Len(), links)
}

// moved returns the positions in one index of the entries of another, less those that it lacks.
func moved(entries []int, from, to *Index) []int {
	var positions []int
	for _, entry := range entries {
		if i, ok := to.position[from.ID(entry)]; ok {
			positions = append(positions, i)
		}
	}
	return positions
}

func movedLists(lists [][]int, from, to *Index) [][]int {
	out := make([][]int, len(lists))
	for i, list := range lists {
		out[i] = moved(list, from, to)
	}
	return out
}
