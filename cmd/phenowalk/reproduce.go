package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/internal/report"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/papers"
)

func reproduceCommand() *cobra.Command {
	var (
		data, similarity, folder string
		only                     []string
		seed                     uint64
		list, pdf, tenYears      bool
	)
	ids := papers.Contents().Strings("id")
	cmd := &cobra.Command{
		Use:     "reproduce",
		GroupID: groupMethods,
		Short:   "Reproduce every table and figure of both papers",
		Long: `Reproduce Xie et al. 2015 and Li et al. 2016, and score the results against them.

Writes index.html, tables/ID.tsv, figures/ID.svg and .png, scorecard.tsv,
claims.tsv and manifest.json. Other files in the folder are left alone, and an
interrupted run changes nothing.`,
		Example: `  phenowalk reproduce
  phenowalk reproduce --data example --out trial
  phenowalk reproduce --only xie-table3,li-fig4`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if list {
				return new(output).write(cmd, papers.Contents())
			}
			if data != "paper" && data != "example" {
				return usagef("the papers run on --data paper or example, not %q", data)
			}
			for i, id := range only {
				if only[i] = strings.ToLower(strings.TrimSpace(id)); !slices.Contains(ids, only[i]) {
					return usagef("there is no item %q; --list shows them all", id)
				}
			}
			if tenYears {
				if only = append(only, papers.TenYearIDs()...); !cmd.Flags().Changed("only") {
					only = ids
				}
			}
			if err := checkFolder(folder); err != nil {
				return err
			}
			study := papers.New(data)
			study.Similarity, study.Seed = similarity, seed
			items, err := study.RunAll(cmd.Context(), only...)
			if err != nil {
				return err
			}
			r, err := paperReport(study, items)
			if err != nil {
				return err
			}
			r.PDF = pdf
			if err := r.Write(cmd.Context(), folder); err != nil {
				return err
			}
			cmd.PrintErrln(r.Headline())
			_, err = fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(folder, "index.html"))
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&data, "data", "paper", "`dataset`: paper, or example for synthetic data with no download")
	flags.StringVar(&folder, "out", "phenowalk-report", "`folder` to write the report into")
	flags.StringSliceVar(&only, "only", nil, "only the items with these `IDs`, such as xie-table3,li-fig4")
	flags.BoolVar(&list, "list", false, "list the items, and run nothing")
	flags.StringVar(&similarity, "similarity", "", "`file` with the full mimMiner matrix, in place of its strongest entries")
	flags.Uint64Var(&seed, "seed", 0, "`seed` of the folds, randomisations and bootstraps; 0 deals the folds in order")
	flags.BoolVar(&tenYears, "ten-years", false, "add the benchmark on genes found after 2016, which takes some minutes")
	flags.BoolVar(&pdf, "pdf", false, "also write each figure as PDF")
	_ = cmd.RegisterFlagCompletionFunc("only", cobra.FixedCompletions(ids, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("data", cobra.FixedCompletions([]string{"paper", "example"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// checkFolder finds out before the work, and not after it, that a report cannot be written.
func checkFolder(folder string) error {
	existing := folder
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	probe, err := os.MkdirTemp(existing, ".phenowalk")
	if err != nil {
		return fmt.Errorf("cannot write a report into %s: %w", folder, errors.Unwrap(err))
	}
	return os.Remove(probe)
}

func paperReport(study *papers.Study, items []*papers.Item) (report.Report, error) {
	r := report.Report{Title: "Two papers on disease-gene prioritisation, reproduced", Synthetic: study.Data == "example",
		Manifest: report.Manifest{Data: study.Data, Seed: study.Seed, Parameters: study.Settings}}
	const supplements = " The supplementary items are computed from their captions; their numbers were not to be had."
	for _, paper := range [][3]string{
		{"xie-", "Xie et al. 2015", "Network-based Phenome-Genome Association Prediction by Bi-Random Walk. PLoS ONE 10(5): e0125138." + supplements},
		{"li-", "Li et al. 2016", "A Comprehensive Evaluation of Disease Phenotype Networks for Gene Prioritization. PLoS ONE." + supplements},
		{"ten-years", "Past the papers: genes found in the next ten years", papers.TenYearLimits},
	} {
		section := report.Section{Title: paper[1], Intro: paper[2]}
		section.Items = slices.DeleteFunc(slices.Clone(items), func(item *papers.Item) bool { return !strings.HasPrefix(item.ID, paper[0]) })
		if len(section.Items) > 0 {
			r.Sections = append(r.Sections, section)
		}
	}
	r.Manifest.AddInputs(study.Sources()...)
	if study.Similarity == "" {
		return r, nil
	}
	own, err := describeFile(study.Similarity)
	r.Manifest.AddInputs(own)
	return r, err
}

// describeFile gives a file's checksum. A stream, which can be read only once, has none.
func describeFile(path string) (analysis.Source, error) {
	source := analysis.Source{Name: filepath.Base(path)}
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		return source, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return source, err
	}
	defer f.Close()
	sum := sha256.New()
	source.Bytes, err = io.Copy(sum, f)
	source.SHA256 = fmt.Sprintf("%x", sum.Sum(nil))
	return source, err
}
