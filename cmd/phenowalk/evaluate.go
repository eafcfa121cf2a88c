package main

import (
	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

func evaluateCommand() *cobra.Command {
	var (
		data    dataFlags
		schemes schemeFlags
		shard   shardFlag
		out     output
		specs   []string
	)
	cmd := &cobra.Command{
		Use:     "evaluate",
		GroupID: groupMethods,
		Short:   "Score methods on the same hidden links",
		Long: `Hide known disease-gene links, or take links found later, and measure how well
each method ranks their genes. Ratios and the topK columns are fractions.`,
		Example: `  phenowalk evaluate --data example
  phenowalk evaluate --scheme loo --method prince:c=-17 --method degree
  phenowalk evaluate --data 2016 --scheme holdout --holdout validation`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			scheme, err := schemes.scheme(cmd)
			if err != nil {
				return err
			}
			if len(specs) == 0 {
				specs = []string{"birw", "prince", "rwrh", "cipher-sp", "cipher-dn", "degree", "popularity"}
				if schemes.name == "holdout" && data.options.Links == "" { // where it trains only once, on enough links
					specs = append([]string{"fusion"}, specs...)
				}
			}
			methods, err := parseMethods(specs)
			if err != nil {
				return err
			}
			d, err := data.load(cmd)
			if err != nil {
				return err
			}
			if d.Overlapping { // which takes --omim-only=false
				notes(cmd, "Orphanet's groups of diseases can reveal hidden links, so these figures flatter")
				d.Overlapping = false
			}
			results, err := analysis.EvaluateShard(cmd.Context(), d, scheme, shard.Shard, methods...)
			if err != nil {
				return err
			}
			if shard.given {
				return shard.write(cmd, results)
			}
			return out.write(cmd, metricsTable(results))
		},
	}
	cmd.Flags().StringArrayVar(&specs, "method", nil, "a `method`, repeatable (default: all, but fusion only on a dataset's own hold-out):\n"+methodHelp)
	schemes.register(cmd)
	data.options.OMIMOnly = true
	data.register(cmd, "paper")
	shard.register(cmd)
	out.addFlags(cmd)
	return cmd
}

const methodHelp = "birw, prince, rwrh, fusion, cipher-sp, cipher-dn, degree or popularity,\nwith any parameters, as in birw:alpha=0.6,left=2,right=5"

func parseMethods(specs []string) ([]analysis.Method, error) {
	methods := make([]analysis.Method, len(specs))
	for i, spec := range specs {
		var err error
		if methods[i], err = analysis.ParseMethod(spec); err != nil {
			return nil, usageError{err}
		}
	}
	return methods, nil
}

func metricsTable(results analysis.Results) *table.Table { return results.Table().Round(6) }

// schemeFlags choose the links that an evaluation looks for.
type schemeFlags struct {
	name    string
	cv      analysis.CrossValidation
	heldOut analysis.HeldOut
}

func (f *schemeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.name, "scheme", "", "the `scheme`: cv (hide all links of a fold's diseases), loo (hide one link)\nor holdout (later links); by default holdout if such links are named, otherwise cv")
	flags.IntVar(&f.cv.Folds, "folds", 100, "cv: the `number` of folds")
	flags.Uint64Var(&f.cv.Seed, "seed", 0, "cv: shuffle the diseases by this `seed`; 0 deals them out in order")
	flags.StringVar(&f.heldOut.Name, "holdout", "", "holdout: the `name` of the later links; 2016 and example have final (the default) and validation")
}

func (f *schemeFlags) scheme(cmd *cobra.Command) (analysis.Scheme, error) {
	given := cmd.Flags().Changed
	later := given("holdout") || given("test-links")
	if f.name == "" {
		if f.name = "cv"; later {
			f.name = "holdout"
		}
	}
	scheme, ok := map[string]analysis.Scheme{"cv": f.cv, "loo": analysis.LeaveOneOut{}, "holdout": f.heldOut}[f.name]
	switch {
	case !ok:
		return nil, usagef("there is no scheme %q; choose from cv, loo, holdout", f.name)
	case later && f.name != "holdout":
		return nil, usagef("--holdout and --test-links go with --scheme holdout, not %s", f.name)
	case (given("folds") || given("seed")) && f.name != "cv":
		return nil, usagef("--folds and --seed go with --scheme cv, not %s", f.name)
	case f.cv.Folds < 2:
		return nil, usagef("--folds must be at least 2")
	}
	return scheme, nil
}
