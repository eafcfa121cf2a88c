package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
)

// dataFlags choose the dataset that a command works on.
type dataFlags struct {
	name    string
	options analysis.Options
}

// register adds the flags to cmd, with the dataset to use by default.
func (f *dataFlags) register(cmd *cobra.Command, dataset string) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.name, "data", dataset, "`dataset`: "+strings.Join(analysis.Datasets(), ", "))
	flags.BoolVar(&o.Extended, "extended", false, "use the extended protein network (paper, example)")
	flags.BoolVar(&o.Mouse, "mouse", false, "use mouse phenotypes, genes and links (paper, example)")
	flags.BoolVar(&o.NoSelfLoops, "no-self-loops", false, "drop the edges from a gene to itself, as Li et al. do")
	cmd.MarkFlagsMutuallyExclusive("extended", "mouse")
	_ = cmd.RegisterFlagCompletionFunc("data", cobra.FixedCompletions(analysis.Datasets(), cobra.ShellCompDirectiveNoFileComp))
}

// load returns the dataset that the flags describe, and prints its notes.
func (f *dataFlags) load(cmd *cobra.Command) (*analysis.Dataset, error) {
	if err := checkDataset(f.name); err != nil {
		return nil, err
	}
	d, err := analysis.LoadWith(cmd.Context(), f.name, f.options)
	if err != nil {
		return nil, err
	}
	for _, note := range d.Notes {
		cmd.PrintErrln(note)
	}
	return d, nil
}

func checkDataset(name string) error {
	if !slices.Contains(analysis.Datasets(), name) {
		return usagef("there is no dataset %q; choose from %s", name, strings.Join(analysis.Datasets(), ", "))
	}
	return nil
}
