package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

func rankCommand() *cobra.Command {
	var f rankFlags
	cmd := &cobra.Command{
		Use:     "rank",
		GroupID: groupGenes,
		Short:   "Rank genes for a disease, phenotypes or known genes",
		Long: `Rank genes for a disease, a patient's phenotypes or some known genes. Genes that
tie share a rank. Each row names the known disease that supports the gene most,
and the gene (via) through which it does; explain gives the full reasons.`,
		Example: `  phenowalk rank --disease "Marfan syndrome"
  phenowalk rank --hpo HP:0001166,HP:0001083 --candidates genes.txt --p-values
  phenowalk rank --seeds BRCA1,BRCA2 --region chr16:20-30Mb --build GRCh38
  phenowalk rank --phenopacket cohort/ --top 10 > ranks.tsv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	f.register(cmd)
	flags.StringVar(&f.queries, "queries", "", "a `file` of many queries")
	flags.IntVar(&f.top, "top", 20, "list this `many` genes for each query; 0 lists all")
	flags.StringVar(&f.candidates, "candidates", "", "rank only the genes in this `file`")
	flags.StringVar(&f.region, "region", "", "rank only the genes in this `region`, as in chr17:43000000-44000000")
	flags.StringVar(&f.build, "build", "", "the region's genome `build`: GRCh37 or GRCh38")
	flags.BoolVar(&f.pValues, "p-values", false, "test each listed gene against degree-matched chance queries")
	flags.IntVar(&f.permutations, "permutations", 999, "the `number` of chance queries; implies --p-values")
	f.out.addFlags(cmd)
	f.shard.register(cmd)
	f.data.register(cmd, "current")
	return cmd
}

type rankFlags struct {
	questionFlags
	out                       output
	shard                     shardFlag
	top, permutations         int
	pValues                   bool
	candidates, region, build string
}

func (f *rankFlags) run(cmd *cobra.Command) error {
	method, err := f.method()
	if err != nil {
		return err
	}
	options, candidatesIn, err := f.options(cmd)
	if err != nil {
		return err
	}
	questions, err := f.questions(cmd.Context())
	if err != nil {
		return err
	}
	d, err := f.data.load(cmd)
	if err != nil {
		return err
	}
	if options.Candidates, err = candidatesIn(d); err != nil {
		return err
	}
	job := rankJob{cmd: cmd, d: d, method: method, options: options, batch: len(questions) > 1 || f.queries != ""}
	if f.shard.given && !job.batch {
		return usagef("--shard divides many queries, and there is one")
	}
	from, to := f.shard.Range(len(questions))
	t, unranked, err := job.rank(questions[from:to])
	if err != nil {
		return err
	}
	if f.shard.given { // a failed shard would be run again, to no end
		if t.Len() == 0 { // with no rankings to go by, its columns may not be the others'
			t = table.New()
		}
		return f.shard.write(cmd, rankShard{packTable(t), to - from, unranked})
	}
	return writeRanks(cmd, f.out, t, len(questions), unranked)
}

// writeRanks prints the rows of so many queries, and then fails if some could not be ranked.
func writeRanks(cmd *cobra.Command, out output, t *table.Table, queries int, unranked []string) (err error) {
	if len(unranked) < queries {
		err = out.write(cmd, t)
	}
	if err == nil && len(unranked) > 0 {
		err = fmt.Errorf("%d of %d queries could not be ranked", len(unranked), queries)
	}
	return err
}

// options checks the flags before anything is loaded. The candidates have to wait for the dataset.
func (f *rankFlags) options(cmd *cobra.Command) (o analysis.RankOptions, candidatesIn func(*analysis.Dataset) ([]int, error), err error) {
	given := cmd.Flags().Changed
	switch {
	case f.top < 0:
		return o, nil, usagef("--top cannot be negative")
	case f.permutations < 1:
		return o, nil, usagef("--permutations must be at least 1")
	case given("region") && !given("build"):
		return o, nil, usagef("--region needs its genome build: add --build GRCh37 or --build GRCh38")
	case given("build") && !given("region"):
		return o, nil, usagef("--build goes with --region")
	}
	if o.Top = f.top; f.pValues || given("permutations") {
		o.Permutations = f.permutations
	}
	var region analysis.Region
	if given("region") {
		if region, err = analysis.ParseRegion(f.region, f.build); err != nil {
			return o, nil, usageError{err}
		}
	}
	var names []string
	if given("candidates") {
		if names, err = analysis.ReadList(cmd.Context(), f.candidates); err != nil {
			return o, nil, err
		}
	}
	return o, func(d *analysis.Dataset) (genes []int, err error) {
		var remarks []string
		if given("candidates") {
			genes, remarks, err = d.FindGenes(names...)
			notes(cmd, remarks...)
		}
		if err != nil || !given("region") {
			return genes, err
		}
		inside, remarks, err := d.GenesIn(cmd.Context(), region)
		if notes(cmd, remarks...); err != nil || genes == nil {
			return inside, err
		}
		if genes = slices.DeleteFunc(genes, func(gene int) bool { return !slices.Contains(inside, gene) }); len(genes) == 0 {
			return nil, errors.New("none of the candidates lies in the region")
		}
		return genes, nil
	}, nil
}

// A rankJob answers questions, each with no regard to the others.
type rankJob struct {
	cmd     *cobra.Command
	d       *analysis.Dataset
	method  analysis.Method
	options analysis.RankOptions
	batch   bool // rows name their query, and one query's fault does not stop the rest
}

func (j rankJob) rank(questions []analysis.Question) (t *table.Table, unranked []string, err error) {
	report := func(id string, remarks []string, fault error) error {
		if !j.batch {
			notes(j.cmd, remarks...)
			return fault
		}
		if fault != nil {
			remarks = append(remarks, "not ranked: "+fault.Error())
			unranked = append(unranked, id+": "+remarks[len(remarks)-1])
		}
		for _, remark := range remarks {
			notes(j.cmd, id+": "+remark)
		}
		return nil
	}
	var queries []analysis.Query
	for _, question := range questions {
		q, remarks, err := j.d.Ask(question)
		if err == nil {
			queries = append(queries, q)
		}
		if err := report(cmp.Or(question.ID, question.Disease, q.ID, "a query"), remarks, err); err != nil {
			return nil, nil, err
		}
	}
	ranker, err := analysis.NewRanker(j.cmd.Context(), j.d, j.method)
	if err != nil {
		return nil, nil, err
	}
	rankings, err := ranker.RankAll(j.cmd.Context(), queries, j.options)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range rankings {
		if err := report(r.Query.ID, r.Notes, r.Err); err != nil {
			return nil, nil, err
		}
	}
	if !j.batch {
		if r := rankings[0]; j.options.Candidates != nil && len(r.Genes) < r.Ranked {
			notes(j.cmd, fmt.Sprintf("%d of %d candidates are listed; --top 0 lists all", len(r.Genes), r.Ranked))
		}
		return rankings[0].Table(), nil, nil
	}
	return rankings.Table(), unranked, nil
}
