// Patients fits the parameters of the patient model to solved phenopackets, and cross-validates them by gene:
//
//	go run ./bench/patients FILE_OR_FOLDER
//
// The cases' diagnoses must be described in the dataset "current". It maximises the mean log posterior
// of the causal gene, with genes weighed equally, by coordinate ascent on a coarse grid.
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/phenowalk/phenowalk/internal/datasets"
	"github.com/phenowalk/phenowalk/internal/patient"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/pkg/analysis"
)

const folds = 5

// grids has the values of each parameter, in the order of [patient.Parameters].
var grids = [...][]float64{
	{1, 1.2, 1.4, 1.6, 1.8, 2, 2.2},
	{0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8},
	{0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8},
	{0, 0.1, 0.2, 0.3, 0.4},
	{0, 0.25, 0.5, 0.75, 1, 1.25, 1.5},
}

// A point is a place on each grid.
type point [len(grids)]int

func (p point) parameters() patient.Parameters {
	at := func(i int) float64 { return grids[i][p[i]] }
	return patient.Parameters{Sharpness: at(0), Overlap: at(1), Cooccurrence: at(2), Allelic: at(3), Prior: at(4)}
}

// An outcome is what the model made of one case's gene.
type outcome struct{ logShare, rank float64 }

type study struct {
	data     patient.Data
	cases    []analysis.Case
	byGene   map[int][]int // the places of each gene's cases
	outcomes map[patient.Parameters][]outcome
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: patients FILE_OR_FOLDER")
	}
	s, err := load(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	genes, heldOut := slices.Sorted(maps.Keys(s.byGene)), patient.Ranks{}
	for fold := range folds {
		var training, test []int
		for i, gene := range genes {
			if i%folds == fold {
				test = append(test, gene)
			} else {
				training = append(training, gene)
			}
		}
		fitted := s.fit(training)
		fmt.Printf("fold %d: %+v\n", fold+1, fitted)
		maps.Copy(heldOut, s.ranks(fitted, test))
	}
	show("cross-validated", heldOut)
	fitted := s.fit(genes)
	show(fmt.Sprintf("fitted to all, %+v", fitted), s.ranks(fitted, genes))
	show("the defaults", s.ranks(patient.Defaults, genes))
}

func show(label string, r patient.Ranks) {
	fmt.Printf("%s: first %.1f%%, top 10 %.1f%%, top 100 %.1f%%\n", label, 100*r.Within(1), 100*r.Within(10),
		100*r.Within(100))
}

func load(ctx context.Context, path string) (*study, error) {
	patients, err := analysis.ReadPhenopackets(ctx, path)
	if err != nil {
		return nil, err
	}
	d, err := analysis.Load(ctx, "current")
	if err != nil {
		return nil, err
	}
	solved, _, err := d.Solved(patients)
	if err != nil {
		return nil, err
	}
	plain, err := datasets.Load(ctx, "current", datasets.Options{})
	if err != nil {
		return nil, err
	}
	s := &study{cases: solved.Cases, byGene: map[int][]int{}, outcomes: map[patient.Parameters][]outcome{}}
	s.data = patient.Data{Annotations: plain.Phenotypes.Annotations, Links: plain.Links}
	s.data.OfMales = patient.OfMales(s.data.Inheritance, d.Phenotypes.Ontology.ID)
	for i, c := range s.cases {
		s.byGene[c.Targets[0]] = append(s.byGene[c.Targets[0]], i)
	}
	return s, nil
}

// try scores every case under some parameters, once.
func (s *study) try(p patient.Parameters) []outcome {
	if s.outcomes[p] == nil {
		model, outcomes := patient.New(s.data, p), make([]outcome, len(s.cases))
		_ = task.Each(context.Background(), "", len(s.cases), func(i int) error { // which cannot fail
			q, gene := s.cases[i].Query, s.cases[i].Targets[0]
			signs := patient.Patient{Present: q.Terms, Absent: q.Absent, Female: q.Sex == "female"}
			shares := make([]float64, s.data.Links.Cols)
			model.Compare(signs).Genes(shares)
			var total float64
			for _, share := range shares {
				total += share
			}
			const floor = 1e-9 // for a gene with no described disease
			outcomes[i] = outcome{math.Log(shares[gene]/total + floor),
				score.Standings(shares, shares[gene:gene+1])[0].MeanRank()}
			return nil
		})
		s.outcomes[p] = outcomes
	}
	return s.outcomes[p]
}

// fit starts at the middle of each grid, and takes single steps for as long as one gains.
func (s *study) fit(genes []int) patient.Parameters {
	gain := func(p point) (sum float64) {
		outcomes := s.try(p.parameters())
		for _, gene := range genes {
			for _, i := range s.byGene[gene] {
				sum += outcomes[i].logShare / float64(len(s.byGene[gene]))
			}
		}
		return sum
	}
	var best point
	for i, grid := range grids {
		best[i] = len(grid) / 2
	}
	for moved := true; moved; {
		moved = false
		for i, grid := range grids {
			for _, step := range []int{-1, 1} {
				next := best
				if next[i] += step; next[i] >= 0 && next[i] < len(grid) && gain(next) > gain(best) {
					best, moved = next, true
				}
			}
		}
	}
	return best.parameters()
}

func (s *study) ranks(p patient.Parameters, genes []int) patient.Ranks {
	ranks := patient.Ranks{}
	for _, gene := range genes {
		for _, i := range s.byGene[gene] {
			ranks[gene] = append(ranks[gene], s.try(p)[i].rank)
		}
	}
	return ranks
}
