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
	totals := table.NewBuilder("hidden", "method", "cases", "first", "top10", "top100", "median_rank")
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
			totals.Add(setting.name, r.Method, r.Links(), within(1), within(10), within(100), r.MedianRank())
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
	diagnosed []analysis.Link // from a case's diagnosis to its causal gene
	ofGenes   []analysis.Link // from any disease to a causal gene
}

func readSolved(ctx context.Context, d *analysis.Dataset, folder string) (s solved, err error) {
	questions, err := analysis.ReadPhenopackets(ctx, folder)
	if err != nil {
		return s, err
	}
	linked := 0
	for _, question := range questions {
		q, _, errAsking := d.Ask(question)
		genes, _, errGenes := d.FindGenes(question.Causal...)
		if err := errors.Join(errAsking, errGenes); err != nil {
			log.Printf("left out %s: %v", question.ID, err)
			continue
		}
		q.ID = fmt.Sprint(len(s.cases)+1, " ", q.ID)
		s.cases = append(s.cases, analysis.Case{Query: q, Targets: genes})
		before := len(s.diagnosed)
		for _, gene := range genes {
			for _, disease := range d.Links.DiseasesOf(gene) {
				link := analysis.Link{Disease: disease, Gene: gene}
				s.ofGenes = append(s.ofGenes, link)
				if slices.ContainsFunc(question.Diagnoses, func(id string) bool {
					diagnosis, err := d.Diseases.Find(id)
					return err == nil && diagnosis == disease
				}) {
					s.diagnosed = append(s.diagnosed, link)
				}
			}
		}
		if len(s.diagnosed) > before {
			linked++
		}
	}
	log.Printf("%d of %d cases are ranked; the dataset links the diagnosis to the causal gene in %d", len(s.cases), len(questions), linked)
	return s, nil
}
