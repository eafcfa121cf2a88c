package analysis

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/ident"
)

const (
	fileMimMiner       = "mimminer_diseases.tsv"
	fileMimMinerTop15  = "mimminer_top15.sif"
	fileMimMinerStrong = "mimminer_over05.tsv"
	fileHPRDGenes      = "hprd_genes.tsv"
	fileHPRDEdges      = "hprd_edges.tsv"
	fileExtendedGenes  = "extended_genes.tsv"
	fileExtendedEdges  = "extended_edges.tsv"
	fileLinks2007      = "omim_2007_links.tsv"
	fileLinks2010      = "morbidmap_2010.txt"
	fileLinks2014      = "morbidmap_2014-12.txt"
	fileClasses        = "goh2007_classes.csv"
	fileHPO2014        = "hp_2014-08-20.obo"
	fileHPOA2014       = "hpo_annotation_2014.tab.gz"
)

var filesOfPaper = []string{
	fileMimMiner, fileMimMinerTop15, fileMimMinerStrong, fileHPRDGenes, fileHPRDEdges, fileExtendedGenes, fileExtendedEdges,
	fileLinks2007, fileLinks2010, fileLinks2014, fileClasses, fileHPO2014, fileHPOA2014,
	fileMouseOntology, fileMouseLinks, fileMouseGenes, fileMouseNetwork,
	fileHGNC, fileGO2023, fileGO2023Names, fileGRCh37, fileGRCh38,
}

func loadPaper(ctx context.Context, o Options) (*Dataset, error) {
	if o.Mouse {
		return loadMouse(ctx)
	}
	name := "paper"
	if o.Extended {
		name = "paper-extended"
	}
	d, err := snapshot(ctx, name, filesOfPaper, func(ctx context.Context) (*Dataset, error) { return buildPaper(ctx, o.Extended) })
	if err != nil {
		return nil, err
	}
	genes := d.Genes.ofGenes(humanGenes(ctx))
	d.Genes = genes
	d.extras = extras{classes: readClasses, processes: readGO2023, loci: lociOf(genes),
		links: func(ctx context.Context, diseases, among *Index, year int) (*Links, error) {
			listed, err := readMorbidMap(ctx, map[int]string{2010: fileLinks2010, 2014: fileLinks2014}[year], genes)
			if err != nil {
				return nil, err
			}
			links, _, err := linksBetween(listed, diseases, among)
			return links, err
		}}
	return d, nil
}

// buildPaper keeps diseases and genes in the order of their files, which the
// files of edges and links count on, and which decides the folds.
func buildPaper(ctx context.Context, extended bool) (*Dataset, error) {
	d := &Dataset{Year: 2007}
	var err error
	if d.Diseases, d.Similarity, err = readMimMiner(ctx); err != nil {
		return nil, err
	}
	if d.Genes, d.Network, err = readHPRD(ctx, extended); err != nil {
		return nil, err
	}
	var links []Link
	if err := eachSourceRow(ctx, fileLinks2007, ' ', func(row []string) {
		const genesPerDisease = 5 // what gives the papers' 1393 links
		for _, gene := range row[1:min(len(row), 1+genesPerDisease)] {
			links = append(links, Link{fromOne(row[0]), fromOne(gene)})
		}
	}); err != nil {
		return nil, err
	}
	if d.Links, err = NewLinks(d.Diseases.Len(), d.Genes.Len(), links); err != nil {
		return nil, err
	}

	listed, err := readMorbidMap(ctx, fileLinks2014, d.Genes)
	if err != nil {
		return nil, err
	}
	later, _, err := linksBetween(listed, d.Diseases, d.Genes)
	if err != nil {
		return nil, err
	}
	d.HoldOuts = []HoldOut{d.holdOut("2014", later)}

	described, annotations, err := readHPO(ctx, fileHPO2014, fileHPOA2014)
	if err != nil {
		return nil, err
	}
	d.Phenotypes = annotations.Select(d.Diseases.positionsIn(described))
	d.Phenotypes.Year = 2014
	d.Notes = []string{"paper: " + d.sizes() + " of 2007; of mimMiner, only the strongest scores"}
	return d, nil
}

// fromOne reads a position that a file counts from one. Anything else is out of range.
func fromOne(text string) int {
	n, _ := strconv.Atoi(text)
	return n - 1
}

func readMimMiner(ctx context.Context) (*Index, *Similarity, error) {
	var titles indexBuilder
	if err := eachSourceRow(ctx, fileMimMiner, '\t', func(row []string) { titles.add(omimPrefix+row[1], row[2]) }); err != nil {
		return nil, nil, err
	}
	var pairs []Edge
	for _, name := range []string{fileMimMinerStrong, fileMimMinerTop15} {
		graph, err := readSource(ctx, name, format.Similarity)
		if err != nil {
			return nil, nil, err
		}
		for _, e := range graph.Edges {
			pairs = append(pairs, Edge{titles.position[graph.Nodes[e.A].ID], titles.position[graph.Nodes[e.B].ID], e.Weight})
		}
	}
	similarity, err := NewSimilarity(len(titles.ids), pairs)
	return titles.index().ofDiseases(), similarity, err
}

// A protein is a node of HPRD or of the extended network, as it was named in 2007.
type protein struct{ hprd, uniProt, symbol string }

func readProteins(ctx context.Context, name string) ([]protein, error) {
	var proteins []protein
	err := eachSourceRow(ctx, name, '\t', func(row []string) {
		cell := func(i int) string { return strings.Trim(append(row, "", "")[i], "-") }
		proteins = append(proteins, protein{hprd: cell(1), uniProt: cell(2), symbol: cell(4)})
	})
	return proteins, err
}

// readHPRD returns HPRD's network or the extended one, whose first genes are HPRD's.
func readHPRD(ctx context.Context, extended bool) (*Index, *Network, error) {
	registry := humanGenes(ctx)
	hgnc, err := registry()
	if err != nil {
		return nil, nil, err
	}
	proteins, err := readProteins(ctx, fileHPRDGenes)
	if err != nil {
		return nil, nil, err
	}
	var genes indexBuilder
	addProteins(&genes, proteins, hgnc)
	edgeFile := fileHPRDEdges
	if extended {
		if proteins, err = readProteins(ctx, fileExtendedGenes); err != nil {
			return nil, nil, err
		}
		addProteins(&genes, proteins[len(genes.ids):], hgnc)
		edgeFile = fileExtendedEdges
	}
	var edges []Edge
	if err := eachSourceRow(ctx, edgeFile, '\t', func(row []string) {
		edges = append(edges, Edge{fromOne(row[0]), fromOne(row[1]), 1})
	}); err != nil {
		return nil, nil, err
	}
	network, err := NewNetwork(len(genes.ids), edges)
	return genes.index().ofGenes(registry), network, err
}

// addProteins gives each protein an entry: that of its gene today, if no other
// has it, or else its own. UniProt ids go first, as some symbols have changed hands.
func addProteins(genes *indexBuilder, proteins []protein, hgnc *ident.Registry) {
	today := make([]format.Name, len(proteins))
	taken := map[string]bool{}
	for _, name := range slices.Concat(genes.ids, genes.names) {
		taken[name] = true
	}
	claim := func(i int, name format.Name) {
		if today[i].ID == "" && !taken[name.ID] {
			if taken[name.Label] {
				name.Label = ""
			}
			today[i], taken[name.ID], taken[name.Label] = name, true, true
		}
	}
	claimGene := func(i int, text string) (known bool) {
		gene, err := hgnc.Find(text)
		if err == nil {
			claim(i, format.Name{ID: idOfGene(hgnc.Genes[gene]), Label: hgnc.Genes[gene].Symbol})
		}
		return err == nil
	}
	byUniProt := make([]bool, len(proteins))
	for i, p := range proteins {
		byUniProt[i] = claimGene(i, p.uniProt)
	}
	for i, p := range proteins {
		if !byUniProt[i] {
			claimGene(i, p.symbol)
		}
	}
	for i, p := range proteins {
		claim(i, format.Name{ID: "HPRD:" + p.hprd, Label: p.symbol})
		claim(i, format.Name{ID: fmt.Sprint("protein:", len(genes.ids)+1), Label: p.symbol})
		genes.add(today[i].ID, today[i].Label)
	}
}

// readMorbidMap returns the links whose first symbol is one of HPRD's of 2007,
// which is the matching that gives the papers' counts, with the ids of genes.
func readMorbidMap(ctx context.Context, name string, genes *Index) ([]format.Link, error) {
	proteins, err := readProteins(ctx, fileHPRDGenes)
	if err != nil {
		return nil, err
	}
	ids := map[string]string{}
	for i, p := range proteins {
		ids[p.symbol] = genes.ID(i)
	}
	listed, err := readSource(ctx, name, format.Links)
	if err != nil {
		return nil, err
	}
	var links []format.Link
	for _, link := range listed.Links {
		if id, known := ids[link.Gene.ID]; known {
			links = append(links, format.Link{Disease: link.Disease, Gene: format.Name{ID: id}})
		}
	}
	return links, nil
}

var mimNumber = regexp.MustCompile(`\b\d{6}\b`)

// readClasses returns the 21 classes of Goh et al., in alphabetical order. The
// file's MIM column is the gene's, unless the disorder's name has no number.
func readClasses(ctx context.Context, diseases *Index) (*Sets, error) {
	members := map[string][]int{}
	var names []string
	if err := eachSourceRow(ctx, fileClasses, ',', func(row []string) {
		disorder, mim, class := row[1], row[3], strings.TrimSuffix(row[5], " disorder")
		if class == "Class" || class == "Unclassified" {
			return
		}
		class = strings.ToUpper(class[:1]) + strings.ReplaceAll(class[1:], ",", ", ")
		names = append(names, class)
		if disease, known := diseases.position[omimPrefix+mimNumber.FindString(disorder+" "+mim)]; known {
			members[class] = append(members[class], disease)
		}
	}); err != nil {
		return nil, err
	}
	var classes indexBuilder
	var lists [][]int
	slices.Sort(names)
	for _, class := range slices.Compact(names) {
		classes.add(class, class)
		lists = append(lists, members[class])
	}
	return NewSets(classes.index(), diseases.Len(), lists)
}
