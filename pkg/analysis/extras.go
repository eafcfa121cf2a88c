package analysis

import (
	"context"
	"fmt"

	"github.com/phenowalk/phenowalk/internal/store"
)

// extras are the parts of a built-in dataset that no method learns from, and
// that are read only on request. They go by id, so they follow any change to
// the dataset's diseases and genes. A part that the dataset lacks is nil.
type extras struct {
	files     []string
	classes   func(ctx context.Context, diseases *Index) (*Sets, error)
	processes func(ctx context.Context, genes *Index) (*Sets, error)
	loci      func(ctx context.Context, genes *Index, build Build) ([]Locus, error)
	links     func(ctx context.Context, diseases, genes *Index, year int) (*Links, error)
}

// A Build is a version of the human reference genome.
type Build string

// The genome builds that gene coordinates come in.
const (
	GRCh37 Build = "GRCh37"
	GRCh38 Build = "GRCh38"
)

// A Locus is a gene's place on the genome, with both ends included.
type Locus struct {
	Gene       int    // a position in Dataset.Genes, or -1 for a gene that is not there
	Chromosome string // "1" to "22", "X" or "Y"
	Start, End int
}

func (d *Dataset) lacks(part string) error {
	return fmt.Errorf("analysis: the dataset %s has no %s", d.Name, part)
}

// Classes returns sets of diseases: the classes of Goh et al. 2007 or, for mouse
// phenotypes, the top branches of their ontology.
func (d *Dataset) Classes(ctx context.Context) (*Sets, error) {
	if d.extras.classes == nil {
		return nil, d.lacks("disease classes")
	}
	return d.extras.classes(ctx, d.Diseases)
}

// Processes returns the genes of each GO biological process, for enrichment tests.
func (d *Dataset) Processes(ctx context.Context) (*Sets, error) {
	for _, e := range d.Evidence {
		if e.Name == evidenceGO && e.Sets != nil {
			return e.Sets, nil
		}
	}
	if d.extras.processes == nil {
		return nil, d.lacks("gene sets")
	}
	return d.extras.processes(ctx, d.Genes)
}

// Loci returns the places of all genes of a genome build, those outside the dataset too.
func (d *Dataset) Loci(ctx context.Context, build Build) ([]Locus, error) {
	if build != GRCh37 && build != GRCh38 {
		return nil, fmt.Errorf("analysis: the genome build is %s or %s, not %q", GRCh37, GRCh38, build)
	}
	if d.extras.loci == nil {
		return nil, d.lacks("gene coordinates")
	}
	return d.extras.loci(ctx, d.Genes, build)
}

// LinksIn returns all links as they stood in 2010 or in 2014, the later dates of
// "paper" and "example".
func (d *Dataset) LinksIn(ctx context.Context, year int) (*Links, error) {
	if d.extras.links == nil || year != 2010 && year != 2014 {
		return nil, d.lacks(fmt.Sprint("links of ", year))
	}
	return d.extras.links(ctx, d.Diseases, d.Genes, year)
}

// A Source is a file that a built-in dataset is made of.
type Source struct {
	Name    string
	Bytes   int64
	SHA256  string // in hexadecimal
	Address string
	Terms   string // of use
}

// Sources lists the files of the built-in dataset that d was loaded from.
func (d *Dataset) Sources() []Source {
	listed, _ := store.Sources(d.extras.files...) // loading has found them all in the manifest
	var sources []Source
	for _, s := range listed {
		sources = append(sources, Source(s))
	}
	return sources
}
