package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
)

// dataFlags choose the dataset that a command works on.
type dataFlags struct {
	name    string
	options analysis.Options
	mix     float64
}

// register adds the flags to cmd, with the dataset to use by default. OMIMOnly's default is its value now.
func (f *dataFlags) register(cmd *cobra.Command, dataset string) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.name, "data", dataset, "`dataset`: "+strings.Join(analysis.Datasets(), ", "))
	flags.BoolVar(&o.Extended, "extended", false, "use the extended protein network (paper, example)")
	flags.BoolVar(&o.Mouse, "mouse", false, "use mouse phenotypes, genes and links (paper, example)")
	flags.BoolVar(&o.NoSelfLoops, "no-self-loops", false, "drop the edges from a gene to itself, as Li et al. do")
	flags.BoolVar(&o.OMIMOnly, "omim-only", o.OMIMOnly, "leave Orphanet's and DECIPHER's diseases out (current)")
	flags.StringVar(&o.Normalisation, "normalisation", "",
		"compare diseases by their terms, under this `name`: lin, sqrt, maxmin or tanimoto,\nwith -r or -c appended for one direction only")
	flags.Float64Var(&f.mix, "mix", 1, "the `share`, 0 to 1, of that similarity (tanimoto unless named) in a mix with the dataset's own")
	flags.StringVar(&o.Network, "network", "", "your own gene network, a `file`")
	flags.StringVar(&o.NetworkInfo, "network-info", "", "STRING's protein.info `file`, if it is not beside the network")
	flags.StringVar(&o.Links, "links", "", "your own disease-gene links, a `file`")
	flags.StringVar(&o.TestLinks, "test-links", "", "links found later, a `file`, to hold out")
	flags.StringVar(&o.Similarity, "similarity", "", "your own disease similarity, a `file`")
	flags.StringVar(&o.Ontology, "ontology", "", "your own phenotype ontology, a `file`")
	flags.StringVar(&o.Annotations, "annotations", "", "your own terms for each disease, a `file`")
	cmd.MarkFlagsMutuallyExclusive("extended", "mouse")
	cmd.MarkFlagsMutuallyExclusive("extended", "network")
	_ = cmd.RegisterFlagCompletionFunc("normalisation", cobra.FixedCompletions(analysis.Normalisations(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("data", cobra.FixedCompletions(analysis.Datasets(), cobra.ShellCompDirectiveNoFileComp))
}

// load returns the dataset that the flags describe, and prints its notes.
func (f *dataFlags) load(cmd *cobra.Command) (*analysis.Dataset, error) {
	if err := checkDataset(f.name); err != nil {
		return nil, err
	}
	o := f.options
	if cmd.Flags().Changed("mix") {
		o.Normalisation, o.OwnShare = cmp.Or(o.Normalisation, "tanimoto"), 1-f.mix
	}
	switch {
	case f.mix < 0 || f.mix > 1 || math.IsNaN(f.mix):
		return nil, usagef("--mix is a share from 0 to 1, not %v", f.mix)
	case o.Normalisation != "" && !slices.Contains(analysis.Normalisations(), strings.ToLower(o.Normalisation)):
		return nil, usagef("there is no normalisation %q; choose from %s", o.Normalisation, strings.Join(analysis.Normalisations(), ", "))
	case (o.Extended || o.Mouse) && f.name != "paper" && f.name != "example":
		return nil, usagef("--extended and --mouse go with --data paper or example, not %s", f.name)
	}
	d, err := analysis.LoadWith(cmd.Context(), f.name, o)
	if err != nil {
		return nil, err
	}
	notes(cmd, d.Notes...)
	return d, nil
}

func checkDataset(name string) error {
	if !slices.Contains(analysis.Datasets(), name) {
		return usagef("there is no dataset %q; choose from %s", name, strings.Join(analysis.Datasets(), ", "))
	}
	return nil
}
