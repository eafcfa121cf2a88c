package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
)

// questionFlags are what rank and explain share: the query, the method and the dataset.
type questionFlags struct {
	data                                 dataFlags
	diseases, terms, seeds, phenopackets []string
	queries                              string // a flag of rank alone
	specs                                []string
}

func (f *questionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.diseases, "disease", nil, "a `disease`, by id or name")
	flags.StringArrayVar(&f.terms, "hpo", nil, "phenotype `terms`, by id or name, separated by commas")
	flags.StringArrayVar(&f.phenopackets, "phenopacket", nil, "a GA4GH phenopacket, family or cohort `file`, or a folder of them")
	flags.StringArrayVar(&f.seeds, "seeds", nil, "known `genes`, separated by commas")
	flags.StringArrayVar(&f.specs, "method", nil, "the `method` (default: fusion where the dataset has further evidence, otherwise birw):\n"+methodHelp)
}

// method returns the chosen method, or nil for the dataset's default.
func (f *questionFlags) method() (analysis.Method, error) {
	if len(f.specs) > 1 {
		return nil, usagef("give one --method; evaluate compares several")
	}
	methods, err := parseMethods(f.specs)
	if len(methods) == 0 {
		return nil, err
	}
	return methods[0], nil
}

// questions returns one question for each disease, phenopacket or entry of the
// file of queries, with the typed terms and seeds added to each.
func (f *questionFlags) questions(ctx context.Context) ([]analysis.Question, error) {
	var questions []analysis.Question
	typed := slices.Concat(f.diseases, f.terms, f.seeds, f.phenopackets)
	switch {
	case len(typed) == 0 && f.queries == "":
		return nil, usagef("give a query: --disease, --hpo, --phenopacket or --seeds")
	case slices.ContainsFunc(typed, func(text string) bool { return strings.Trim(text, ", \t") == "" }):
		return nil, usagef("--disease, --hpo, --phenopacket and --seeds cannot be empty")
	case f.diseases != nil && (f.phenopackets != nil || f.queries != ""):
		return nil, usagef("--disease does not go with a file of queries or a phenopacket")
	}
	for _, disease := range f.diseases {
		questions = append(questions, analysis.Question{Disease: disease})
	}
	for _, path := range f.phenopackets {
		read, err := analysis.ReadPhenopackets(ctx, path)
		if err != nil {
			return nil, err
		}
		questions = append(questions, read...)
	}
	if f.queries != "" {
		read, err := analysis.ReadQuestions(ctx, f.queries)
		if err != nil {
			return nil, err
		}
		questions = append(questions, read...)
	}
	if questions == nil {
		questions = make([]analysis.Question, 1)
	}
	uses := map[string]int{}
	for i := range questions {
		q := &questions[i]
		if uses[q.ID]++; q.ID != "" && uses[q.ID] > 1 { // two patients' rows must not run together
			q.ID = fmt.Sprintf("%s (%d)", q.ID, uses[q.ID])
		}
		q.Terms, q.Seeds = slices.Concat(q.Terms, f.terms), slices.Concat(q.Seeds, f.seeds)
	}
	return questions, nil
}

// namesMany reports whether a flag names a collection of queries, however few it holds.
func (f *questionFlags) namesMany() bool {
	return f.queries != "" || slices.ContainsFunc(f.phenopackets, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	})
}
