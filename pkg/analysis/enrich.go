package analysis

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/pkg/table"
)

// An Enrichment says how far a gene list favours one gene set.
type Enrichment struct {
	Set      int // a position in the Sets
	ID, Name string
	Genes    []int   // the hits: genes of the list that are in the set
	Size     int     // the set's genes in the background
	Fold     float64 // hits over the number expected by chance

	// P is Fisher's one-sided exact p-value. Bonferroni and FDR (Benjamini-Hochberg)
	// correct it for all sets that have a gene in the background, hit or not.
	P, Bonferroni, FDR float64

	// EASE is DAVID's more cautious p-value, Fisher's with one hit removed, and
	// EASEBonferroni its correction.
	EASE, EASEBonferroni float64
}

// Enrichments are ordered by p-value.
type Enrichments []Enrichment

// Enrich tests genes against every set, and returns the sets that they hit. A nil
// background is every gene that is in some set. Genes outside the background
// are left out, and a gene given twice counts once.
func Enrich(genes []int, sets *Sets, background []int) (Enrichments, error) {
	if sets == nil {
		return nil, errors.New("analysis: enrichment needs sets")
	}
	size := sets.members.Cols
	if err := cmp.Or(checkPositions("gene", genes, size), checkPositions("gene", background, size)); err != nil {
		return nil, err
	}
	inBackground, listed := make([]bool, size), make([]bool, size)
	for _, gene := range background {
		inBackground[gene] = true
	}
	if background == nil {
		for _, gene := range sets.members.Col {
			inBackground[gene] = true
		}
	}
	for _, gene := range genes {
		listed[gene] = inBackground[gene]
	}
	population, drawn := countTrue(inBackground), countTrue(listed)
	if drawn == 0 {
		return nil, errors.New("analysis: none of the genes is in the background of the gene sets")
	}
	var found Enrichments
	tests := 0.0
	for set := range sets.Len() {
		e := Enrichment{Set: set, ID: sets.ID(set), Name: sets.Name(set)}
		members, _ := sets.members.Row(set)
		for _, gene := range members {
			if inBackground[gene] {
				e.Size++
			}
			if listed[gene] {
				e.Genes = append(e.Genes, int(gene))
			}
		}
		if e.Size > 0 {
			tests++
		}
		if hits := len(e.Genes); hits > 0 {
			e.Fold = float64(hits) * float64(population) / (float64(drawn) * float64(e.Size))
			e.P = hypergeometricTail(hits, drawn, e.Size, population)
			e.EASE = hypergeometricTail(hits-1, drawn-1, e.Size-1, population-1)
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b Enrichment) int { return cmp.Or(cmp.Compare(a.P, b.P), cmp.Compare(a.ID, b.ID)) })
	fdr := 1.0
	for i := len(found) - 1; i >= 0; i-- {
		e := &found[i]
		fdr = min(fdr, e.P*tests/float64(i+1))
		e.Bonferroni, e.FDR, e.EASEBonferroni = min(1, e.P*tests), fdr, min(1, e.EASE*tests)
	}
	return found, nil
}

func countTrue(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

// hypergeometricTail is the chance that drawn of a population hold at least hits of its marked.
func hypergeometricTail(hits, drawn, marked, population int) float64 {
	if hits <= max(0, drawn+marked-population) {
		return 1
	}
	logChoose := func(n, k int) float64 {
		all, _ := math.Lgamma(float64(n + 1))
		in, _ := math.Lgamma(float64(k + 1))
		out, _ := math.Lgamma(float64(n - k + 1))
		return all - in - out
	}
	logTerm := logChoose(marked, hits) + logChoose(population-marked, drawn-hits) - logChoose(population, drawn)
	tail := 0.0
	for k := hits; k <= min(drawn, marked); k++ {
		tail += math.Exp(logTerm)
		logTerm += math.Log(float64(marked-k) * float64(drawn-k) / (float64(k+1) * float64(population-marked-drawn+k+1)))
	}
	return min(1, tail)
}

// Table lists the enrichments, with the hits named as in genes.
func (es Enrichments) Table(genes *Index) *table.Table {
	b := table.NewBuilder("id", "name", "hits", "size", "fold", "p", "bonferroni", "fdr", "ease", "ease_bonferroni", "genes")
	for _, e := range es {
		names := make([]string, len(e.Genes))
		for i, gene := range e.Genes {
			names[i] = genes.Name(gene)
		}
		slices.Sort(names)
		b.Add(e.ID, e.Name, len(e.Genes), e.Size, e.Fold, e.P, e.Bonferroni, e.FDR, e.EASE, e.EASEBonferroni, strings.Join(names, " "))
	}
	return b.Table()
}
