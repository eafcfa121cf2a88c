package analysis

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/ident"
	"github.com/phenowalk/phenowalk/internal/store"
)

// This file reads the inputs that more than one built-in dataset is made of.

const (
	fileHGNC          = "hgnc_2026-06.txt.gz"
	fileHPO2026       = "hp_2026-02-16.obo.gz"
	fileHPOA2025      = "phenotype_2025-05-06.hpoa.gz"
	fileGO2023        = "go_bp_2023_genes.csv.gz"
	fileGO2023Names   = "go_bp_2023_terms.csv.gz"
	fileMouseOntology = "mp_2015-03_terms.tsv"
	fileKnockouts     = "mgi_genepheno_2016-06.rpt.gz"
	fileOrthologues   = "mgi_human_orthologs_2016.rpt"
	fileGRCh37        = "genes_grch37.loc"
	fileGRCh38        = "genes_grch38.loc"
)

// The names of the evidence that several datasets have.
const (
	evidenceGO    = "GO"
	evidenceMouse = "mouse phenotypes"
)

// fetch returns the paths of intact copies of files in the manifest.
func fetch(ctx context.Context, names ...string) ([]string, error) {
	sources, err := store.Sources(names...)
	if err != nil {
		return nil, err
	}
	cache, err := store.Open()
	if err != nil {
		return nil, err
	}
	if err := cache.Fetch(ctx, sources...); err != nil {
		return nil, err
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = cache.Path(name)
	}
	return paths, nil
}

// readSource fetches a file of the manifest and parses it.
func readSource[T any](ctx context.Context, name string, parse func(io.Reader) (T, error)) (content T, err error) {
	paths, err := fetch(ctx, name)
	if err != nil {
		return content, err
	}
	return format.ReadFile(paths[0], parse)
}

// eachSourceRow visits the rows of a table in the manifest, whose checksum vouches for its layout.
func eachSourceRow(ctx context.Context, name string, separator byte, visit func(row []string)) error {
	_, err := readSource(ctx, name, func(r io.Reader) (struct{}, error) {
		return struct{}{}, format.Rows(r, separator, func(row []string) error {
			visit(row)
			return nil
		})
	})
	return err
}

// humanGenes returns a function that reads HGNC's registry when first called with
// success. That may be long after loading, so it outlives ctx.
func humanGenes(ctx context.Context) func() (*ident.Registry, error) {
	var once sync.Mutex
	var registry *ident.Registry
	return func() (*ident.Registry, error) {
		once.Lock()
		defer once.Unlock()
		if registry == nil {
			genes, err := readSource(context.WithoutCancel(ctx), fileHGNC, format.HGNC)
			if err != nil {
				return nil, err
			}
			registry = ident.NewRegistry(genes)
		}
		return registry, nil
	}
}

const entrezPrefix = "NCBIGene:"

func idOfGene(gene format.Gene) string {
	if gene.Entrez == "" {
		return gene.HGNC
	}
	return entrezPrefix + gene.Entrez
}

// codingGenes indexes HGNC's protein-coding genes, and then any others of those given.
func codingGenes(ctx context.Context, others []format.Name) (*Index, error) {
	registry := humanGenes(ctx)
	hgnc, err := registry()
	if err != nil {
		return nil, err
	}
	var genes indexBuilder
	for _, gene := range hgnc.Genes {
		if gene.Coding {
			genes.add(idOfGene(gene), gene.Symbol)
		}
	}
	for _, name := range others {
		if i, err := hgnc.FindName(name); err == nil {
			genes.add(idOfGene(hgnc.Genes[i]), hgnc.Genes[i].Symbol)
		} else {
			genes.add(entrezPrefix+strings.TrimPrefix(name.ID, entrezPrefix), strings.Trim(name.Label, "-"))
		}
	}
	return genes.index().ofGenes(registry), nil
}

// An indexBuilder numbers ids as they first appear.
type indexBuilder struct {
	ids, names []string
	position   map[string]int
}

// add returns the position of id. With no name, a new entry goes by its id.
func (b *indexBuilder) add(id, name string) int {
	if b.position == nil {
		b.position = map[string]int{}
	}
	if _, seen := b.position[id]; !seen {
		b.position[id], b.ids, b.names = len(b.ids), append(b.ids, id), append(b.names, cmp.Or(name, id))
	}
	return b.position[id]
}

func (b *indexBuilder) index() *Index { return (&Index{kind: kindAny}).like(b.ids, b.names) }

// positionsIn returns where each of x's entries is in another index, or [NoDisease].
func (x *Index) positionsIn(other *Index) []int {
	positions := slices.Repeat([]int{NoDisease}, x.Len())
	for i, id := range x.ids {
		if position, ok := other.position[id]; ok {
			positions[i] = position
		}
	}
	return positions
}

// readHPO returns the diseases that a release of HPO describes, and their annotations.
func readHPO(ctx context.Context, ontologyFile, annotationFile string) (*Index, *Annotations, error) {
	terms, err := readSource(ctx, ontologyFile, format.Ontology)
	if err != nil {
		return nil, nil, err
	}
	ontology, err := ontologyFrom(terms)
	if err != nil {
		return nil, nil, err
	}
	described, err := readSource(ctx, annotationFile, format.Annotations)
	if err != nil {
		return nil, nil, err
	}
	diseases, annotations, _, err := annotationsFrom(described, ontology)
	return diseases, annotations, err
}

func readNetwork(ctx context.Context, name string, genes *Index) (*Network, error) {
	graph, err := readSource(ctx, name, format.Network)
	if err != nil {
		return nil, err
	}
	network, _, err := networkFrom(graph, genes)
	return network, err
}

// occupiedSets places sets among the genes, and keeps those that have a member there.
func occupiedSets(listed []format.Set, genes *Index) (*Sets, error) {
	sets, _, err := setsFrom(listed, genes)
	if err != nil {
		return nil, err
	}
	kept := sets.members.Occupied()
	return &Sets{sets.subset(kept), sets.members.SelectRows(kept)}, nil
}

func readGO2023(ctx context.Context, genes *Index) (*Sets, error) {
	members := map[string][]string{}
	if err := eachSourceRow(ctx, fileGO2023, ',', func(row []string) { // Entrez id, term
		members[row[1]] = append(members[row[1]], row[0])
	}); err != nil {
		return nil, err
	}
	var sets []format.Set
	if err := eachSourceRow(ctx, fileGO2023Names, ',', func(row []string) {
		sets = append(sets, format.Set{Name: format.Name{ID: row[0], Label: row[1]}, Members: members[row[0]]})
	}); err != nil {
		return nil, err
	}
	return occupiedSets(sets, genes)
}

func readMouseOntology(ctx context.Context) (*Ontology, error) {
	var terms []format.Term
	if err := eachSourceRow(ctx, fileMouseOntology, '\t', func(row []string) { // id, parents, name
		parents := strings.FieldsFunc(row[1], func(r rune) bool { return r == ',' })
		terms = append(terms, format.Term{ID: row[0], Name: row[2], Parents: parents})
	}); err != nil {
		return nil, err
	}
	return ontologyFrom(terms)
}

// readKnockouts returns, for each mouse phenotype, the human genes whose
// orthologue's mutants show it or one below it.
func readKnockouts(ctx context.Context, genes *Index) (Evidence, error) {
	ontology, err := readMouseOntology(ctx)
	if err != nil {
		return Evidence{}, err
	}
	orthologues := map[string][]string{}
	if err := eachSourceRow(ctx, fileOrthologues, '\t', func(row []string) {
		entrez, mgi := row[1], row[4]
		orthologues[mgi] = append(orthologues[mgi], entrez)
	}); err != nil {
		return Evidence{}, err
	}
	shown := map[string][]int{} // by each human gene's orthologues
	if err := eachSourceRow(ctx, fileKnockouts, '\t', func(row []string) {
		phenotype, mgi := row[4], row[6]
		if term, known := ontology.position[phenotype]; known {
			for _, entrez := range orthologues[mgi] {
				shown[entrez] = append(shown[entrez], term)
			}
		}
	}); err != nil {
		return Evidence{}, err
	}
	listed := make([]format.Set, ontology.Len())
	for term, name := range ontology.entries() {
		listed[term].Name = name
	}
	for _, entrez := range slices.Sorted(maps.Keys(shown)) {
		for _, term := range ontology.Ancestors(shown[entrez]...) {
			listed[term].Members = append(listed[term].Members, entrez)
		}
	}
	sets, err := occupiedSets(listed, genes)
	return Evidence{Name: evidenceMouse, Year: 2016, Sets: sets}, err
}

// lociOf returns the reader of coordinates for a built-in dataset with the given genes.
func lociOf(builtin *Index) func(context.Context, *Index, Build) ([]Locus, error) {
	return func(ctx context.Context, genes *Index, build Build) ([]Locus, error) {
		listed, err := readSource(ctx, map[Build]string{GRCh37: fileGRCh37, GRCh38: fileGRCh38}[build], format.Loci)
		if err != nil {
			return nil, err
		}
		if slices.Equal(genes.ids, builtin.ids) { // they go by Entrez id already, so HGNC need not be read
			genes = genes.ofGenes(nil)
		}
		names := make([]format.Name, len(listed))
		for i, l := range listed {
			names[i].ID = entrezPrefix + l.Gene.ID
		}
		positions, _, err := genes.locateSome(names)
		if err != nil {
			return nil, fmt.Errorf("analysis: the coordinates of %s: %w", build, err)
		}
		loci := make([]Locus, len(listed))
		for i, l := range listed {
			loci[i] = Locus{positions[i], l.Chromosome, l.Start, l.End}
		}
		return loci, nil
	}
}

// sizes says how large a dataset is, for its first note.
func (d *Dataset) sizes() string {
	return fmt.Sprintf("%s, %s, %s and %s", counted(d.Diseases.Len(), "disease"), counted(d.Genes.Len(), "gene"),
		counted(len(d.Network.Edges()), "interaction"), counted(d.Links.Len(), "link"))
}
