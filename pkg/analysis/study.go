package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// A Study is a gene list to test for enrichment, as a person gives it.
type Study struct {
	Genes      []string
	Background []string // by default, every gene that is in some set

	// Sets is the path of a GMT or GAF file; by default the dataset's GO processes
	// are used. GAF needs the path of its Ontology: a gene then also belongs to
	// every term above its own, by is_a and part_of.
	Sets, Ontology string
}

// Run returns the table of [Enrichments], and notes on what was read and left out.
// The genes are those of d. With a file of sets d may be nil, and the ids then only
// have to agree between the list and the file.
func (s Study) Run(ctx context.Context, d *Dataset) (*table.Table, []string, error) {
	sets, genes, notes, err := s.sets(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	universe := &Dataset{Genes: genes}
	listed, more, err := universe.FindGenes(s.Genes...)
	if err != nil {
		return nil, nil, err
	}
	notes = append(notes, more...)
	background, place := sets.members.Transpose().Occupied(), "in any set"
	if s.Background != nil {
		if background, more, err = universe.FindGenes(s.Background...); err != nil {
			return nil, nil, err
		}
		place = "in the background"
		for _, note := range more {
			notes = append(notes, "background: "+note)
		}
	}
	var outside []string
	for _, gene := range listed {
		if _, found := slices.BinarySearch(background, gene); !found {
			outside = append(outside, genes.Name(gene))
		}
	}
	if len(outside) == len(listed) {
		return nil, nil, fmt.Errorf("analysis: the ids do not overlap: none of the genes (%s) is %s (%s)", examples(outside), place, genes.subset(background).sample())
	} else if outside != nil {
		notes = append(notes, fmt.Sprintf("left out, as not %s: %s", place, strings.Join(outside, ", ")))
	}
	found, err := Enrich(listed, sets, background)
	if err != nil {
		return nil, nil, err
	}
	notes = append(notes, fmt.Sprintf("tested %s against a background of %d", counted(len(listed)-len(outside), "gene"), len(background)))
	return found.Table(genes), notes, nil
}

// sets returns the gene sets, and the index of genes that they refer to.
func (s Study) sets(ctx context.Context, d *Dataset) (sets *Sets, genes *Index, notes []string, err error) {
	if s.Sets == "" {
		if d == nil || s.Ontology != "" {
			return nil, nil, nil, errors.New("analysis: a study with no dataset, or with an ontology, needs a file of gene sets")
		}
		sets, err = d.Processes(ctx)
		return sets, d.Genes, nil, err
	}
	listed, err := readInput(ctx, s.Sets, format.GeneSets)
	if err != nil {
		return nil, nil, nil, err
	}
	var remarks []string
	if listed[0].Direct {
		if listed, remarks, err = s.propagated(ctx, listed); err != nil {
			return nil, nil, nil, err
		}
	}
	if d != nil {
		genes = d.Genes
	} else {
		genes = s.ownGenes(listed)
	}
	sets, summary, err := setsFrom(listed, genes)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("analysis: %s: %w", s.Sets, err)
	}
	return sets, genes, []string{filepath.Base(s.Sets) + ": " + note(summary, remarks)}, nil
}

// ownGenes indexes the genes of the sets, then those that only the lists have.
func (s Study) ownGenes(sets []format.Set) *Index {
	distinct := map[string]bool{}
	for _, set := range sets {
		for _, member := range set.Members {
			distinct[member] = true
		}
	}
	valid := func(ids []string) []format.Name {
		return namesOf(slices.DeleteFunc(ids, func(id string) bool { return format.CheckID(id) != nil }))
	}
	genes := noEntries().ofGenes(nil).extended(valid(slices.Collect(maps.Keys(distinct))))
	return genes.extended(valid(genes.separated(slices.Concat(s.Genes, s.Background))))
}

// propagated gives each term of the ontology the genes annotated to it or below it.
func (s Study) propagated(ctx context.Context, direct []format.Set) (sets []format.Set, remarks []string, err error) {
	if s.Ontology == "" {
		return nil, nil, fmt.Errorf("analysis: %s is a GAF file, which needs its ontology, such as go-basic.obo", s.Sets)
	}
	o, err := readInput(ctx, s.Ontology, func(r io.Reader) (*Ontology, error) {
		terms, err := format.Ontology(r)
		if err != nil {
			return nil, err
		}
		for i, term := range terms {
			terms[i].Parents = append(term.Parents, term.PartOf...)
		}
		return ownOntology(terms)
	})
	if err != nil {
		return nil, nil, err
	}
	ids := make([]format.Name, len(direct))
	for i, set := range direct {
		ids[i] = set.Name
	}
	position, m, err := o.locateSome(ids)
	if err != nil {
		return nil, nil, fmt.Errorf("analysis: %s: %w", s.Sets, err)
	}
	members := make([][]string, o.Len())
	for i, set := range direct {
		if position[i] >= 0 {
			distinct := slices.Compact(slices.Sorted(slices.Values(set.Members)))
			for _, term := range o.Ancestors(position[i]) {
				members[term] = append(members[term], distinct...)
			}
		}
	}
	for term, name := range o.entries() {
		if members[term] != nil {
			sets = append(sets, format.Set{Name: name, Members: members[term]})
		}
	}
	return sets, m.remarks(), nil
}
