// Phenopackets prints where methods rank the causal genes of solved cases, among
// all genes of the dataset "current", from their phenotypes alone:
//
//	go run ./bench/phenopackets [-cases] FOLDER [METHOD...]
//
// It does so three times, hiding more each time. Whatever is hidden for one case
// is hidden for all, before the method is fitted.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

func main() {
	log.SetFlags(0)
	byCase := flag.Bool("cases", false, "print each case's ranks, in place of the summary")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: phenopackets [-cases] FOLDER [METHOD...]")
	}
	summary, ranks, err := measure(context.Background(), flag.Arg(0), flag.Args()[1:])
	if *byCase {
		summary = ranks
	}
	if err == nil {
		err = summary.Write(os.Stdout, table.Markdown)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measure(ctx context.Context, folder string, specs []string) (summary, ranks *table.Table, err error) {
	d, err := analysis.Load(ctx, "current")
	if err != nil {
		return nil, nil, err
	}
	if len(specs) == 0 {
		specs = slices.Compact([]string{analysis.DefaultMethod(d).Name(), "birw", "prince", "popularity"})
	}
	methods := make([]analysis.Method, len(specs))
	for i, spec := range specs {
		if methods[i], err = analysis.ParseMethod(spec); err != nil {
			return nil, nil, err
		}
	}
	s, err := readSolved(ctx, d, folder)
	if err != nil {
		return nil, nil, err
	}
	totals := table.NewBuilder("hidden", "method", "first", "top 10", "top 100", "median rank", "if annotated", "if not")
	each := table.NewBuilder("case", "gene", "method", "hidden", "rank")
	for _, setting := range []struct {
		name   string
		hidden []analysis.Link
	}{{"nothing", nil}, {"the link", s.diagnosed}, {"all the gene's links", s.ofGenes}} {
		known := d.WithLinks(d.Links.Without(setting.hidden))
		known.HoldOuts = []analysis.HoldOut{{Name: "cases", Cases: s.cases}}
		results, err := analysis.Evaluate(ctx, known, analysis.HeldOut{}, methods...)
		if err != nil {
			return nil, nil, err
		}
		for _, r := range results {
			within := func(k float64) int {
				return r.Filter(func(o analysis.Outcome) bool { return o.Rank() <= k }).Links()
			}
			median := func(annotated bool) float64 {
				return r.Filter(func(o analysis.Outcome) bool { return s.annotated[o.Query] == annotated }).MedianRank()
			}
			totals.Add(setting.name, r.Method, within(1), within(10), within(100), r.MedianRank(), median(true), median(false))
			for _, o := range r.Outcomes {
				each.Add(o.Query, d.Genes.Name(o.Gene), r.Method, setting.name, o.Rank())
			}
		}
	}
	return totals.Table(), each.Table().Pivot("hidden", "rank", "case", "gene", "method"), nil
}

// solved are cases with the links that give their answers away.
type solved struct {
	cases     []analysis.Case
	annotated map[string]bool // the cases whose diagnosis has phenotypes in the dataset
	diagnosed []analysis.Link // from a case's diagnosis to its causal gene
	ofGenes   []analysis.Link // from any disease to a causal gene
}

func readSolved(ctx context.Context, d *analysis.Dataset, folder string) (s solved, err error) {
	questions, err := analysis.ReadPhenopackets(ctx, folder)
	if err != nil {
		return s, err
	}
	s.annotated = map[string]bool{}
	for _, question := range questions {
		q, _, errAsking := d.Ask(question)
		genes, _, errGenes := d.FindGenes(question.Causal...)
		if err := errors.Join(errAsking, errGenes); err != nil {
			log.Printf("left out %s: %v", question.ID, err)
			continue
		}
		var diagnoses []int
		for _, id := range question.Diagnoses {
			if disease, err := d.Diseases.Find(id); err == nil {
				diagnoses = append(diagnoses, disease)
			}
		}
		q.ID = fmt.Sprint(len(s.cases)+1, " ", q.ID) // ids need not be distinct
		if slices.ContainsFunc(diagnoses, func(disease int) bool { return len(d.Phenotypes.Terms(disease)) > 0 }) {
			s.annotated[q.ID] = true
		}
		s.cases = append(s.cases, analysis.Case{Query: q, Targets: genes})
		for _, gene := range genes {
			for _, disease := range d.Links.DiseasesOf(gene) {
				link := analysis.Link{Disease: disease, Gene: gene}
				if s.ofGenes = append(s.ofGenes, link); slices.Contains(diagnoses, disease) {
					s.diagnosed = append(s.diagnosed, link)
				}
			}
		}
	}
	log.Printf("%d of %d cases are ranked; their diagnoses have %d links to their causal genes, and %d have annotations",
		len(s.cases), len(questions), len(s.diagnosed), len(s.annotated))
	return s, nil
}
