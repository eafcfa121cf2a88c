package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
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
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	f.register(cmd)
	flags.StringVar(&f.queries, "queries", "", "a `file` of many queries")
	flags.IntVar(&f.top, "top", 20, "list `N` genes for each query; 0 lists all")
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
	job := rankJob{cmd, d, method, options}
	if len(questions) > 1 || f.namesMany() {
		return job.rankMany(questions, f.shard, f.out)
	}
	if f.shard.given {
		return usagef("--shard divides many queries, and there is one")
	}
	return job.rankOne(questions[0], f.out)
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
