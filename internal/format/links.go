package format

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/bulk"
)

// A LinkList holds disease-gene links as a file lists them, so perhaps twice.
type LinkList struct {
	Layout  string
	Links   []Link
	Remarks Remarks
}

// A Link ties a disease to a gene.
type Link struct {
	Disease, Gene Name
	Comment       string // mim2gene_medgen's comment, or genes_to_disease's association type
}

// Links reads disease-gene links: two columns, genes_to_disease.txt,
// mim2gene_medgen, a morbid map or genemap2.txt. Disease ids are written as
// [DiseaseID] does.
func Links(r io.Reader) (*LinkList, error) {
	t, err := openTable(r)
	if err != nil {
		return nil, err
	}
	b := &linkBuilder{diseases: namer{standard: DiseaseID}}
	layout, read := "two columns", readLinkColumns
	switch {
	case t.hasColumns("ncbigeneid", "genesymbol", "diseaseid"):
		layout, read = "genes_to_disease", readGenesToDisease
	case t.hasColumns("mimnumber", "geneid", "type"):
		layout, read = "mim2gene_medgen", readMedGen
	case t.hasColumns("phenotypes", "entrezgeneid"):
		layout, read = "genemap2", readGenemap
	case t.hasColumns("phenotype", "mimnumber", "cytolocation"), t.hasRows(isMorbid):
		layout, read = "morbid map", readMorbidMap
	}
	if err := read(t, b); err != nil {
		return nil, err
	}
	if b.links.Len() == 0 {
		return nil, faultf("the file, read as %s, has no link between a disease and a gene", layout)
	}
	return &LinkList{layout, b.links.Slice(), t.remarks}, nil
}

type linkBuilder struct {
	diseases, genes namer
	links           bulk.List[Link]
}

func (b *linkBuilder) add(disease, gene Name, comment string) error {
	disease, err := b.diseases.name(disease.ID, disease.Label)
	if err != nil {
		return err
	}
	gene, err = b.genes.name(gene.ID, gene.Label)
	b.links.Add(Link{disease, gene, label(comment)})
	return cmp.Or(err, checkLimit(b.links.Len(), maxRecords, "links"))
}

func readGenesToDisease(t *table, b *linkBuilder) error {
	gene, symbol, disease := t.header.find("ncbigeneid"), t.header.find("genesymbol"), t.header.find("diseaseid")
	kind := t.header.find("associationtype")
	return t.eachWhole(max(gene, symbol, disease)+1, func(cells []string) error {
		return b.add(Name{ID: cells[disease]}, Name{strings.TrimPrefix(cells[gene], "NCBIGene:"), cells[symbol]}, at(cells, kind))
	})
}

func readMedGen(t *table, b *linkBuilder) error {
	disease, gene, kind, comment := t.header.find("mimnumber"), t.header.find("geneid"), t.header.find("type"), t.header.find("comment")
	return t.eachWhole(max(disease, gene, kind)+1, func(cells []string) error {
		if keyOf(cells[kind]) != "phenotype" || cells[gene] == "-" {
			return nil
		}
		return b.add(Name{ID: cells[disease]}, Name{ID: cells[gene]}, at(cells, comment))
	})
}

var (
	diseaseKey = regexp.MustCompile(`disease|disorder|phenotype|condition|trait|mim|orpha|mondo|database`)
	geneKey    = regexp.MustCompile(`gene|symbol|protein|rna|drug|compound|target|entrez|ensembl|uniprot|hgnc|candidate|seed`)
	titleKey   = regexp.MustCompile(`name|title|label|symbol|description`)
	diseaseRef = regexp.MustCompile(`(?i)^(o?mim|orpha|orphanet|mondo|doid|decipher|mesh)[:_ ]?\w?\d+$`)
)

// A subject is the columns that name one thing; title is -1 if there is only the id.
type subject struct{ id, title int }

func (s subject) of(cells []string) Name { return Name{at(cells, s.id), at(cells, s.title)} }

// subjectOf picks an id and a title from the columns that a header gives to one thing.
func (t *table) subjectOf(columns []int) subject {
	isTitle := func(i int) bool { return titleKey.MatchString(t.header.keys[i]) }
	s := subject{-1, -1}
	for _, i := range slices.Backward(columns) {
		switch {
		case len(t.column(i)) == 0 && len(columns) > 1, weightKey.MatchString(t.header.keys[i]):
		case isTitle(i) || len(columns) > 1 && slices.Contains([]string{"gene", "disease"}, t.header.keys[i]) && !t.mostly(i, hasIDShape):
			s.title = i
		default:
			s.id = i
		}
	}
	if s.id < 0 {
		return subject{s.title, -1}
	}
	return s
}

func hasIDShape(cell string) bool { return isDigits(cell) || strings.Contains(cell, ":") }

// pairColumns finds the disease and what it is paired with, by the header or by
// the look of the ids. Otherwise the disease comes first.
func (t *table) pairColumns(otherKey *regexp.Regexp, isOther func(string) bool) (disease, other subject, err error) {
	others := t.header.matching(otherKey)
	diseases := slices.DeleteFunc(t.header.matching(diseaseKey), func(i int) bool { return slices.Contains(others, i) })
	disease, other = t.subjectOf(diseases), t.subjectOf(others)
	var free []int
	for i := range t.width() {
		unnamed := i < len(t.header.keys) && (t.header.keys[i] == "" || weightKey.MatchString(t.header.keys[i]))
		if !unnamed && len(t.column(i)) > 0 && !slices.Contains(diseases, i) && !slices.Contains(others, i) {
			free = append(free, i)
		}
	}
	take := func(s *subject, test func(string) bool) {
		if k := slices.IndexFunc(free, func(i int) bool { return t.mostly(i, test) }); s.id < 0 && k >= 0 {
			s.id = free[k]
			free = slices.Delete(free, k, k+1)
		}
	}
	take(&disease, diseaseRef.MatchString)
	take(&other, isOther)
	take(&disease, omimID.MatchString)
	for _, s := range []*subject{&disease, &other} {
		take(s, func(cell string) bool { return !isFraction(cell) })
	}
	switch {
	case len(t.head) == 0:
		err = errNoData
	case disease.id < 0 || other.id < 0:
		err = atLine(t.head[0].line, errors.New("the table needs two columns of identifiers, the disease first, with a tab, a comma, a semicolon or spaces between them"))
	case t.header.names == nil && slices.ContainsFunc(free, func(i int) bool { return !t.mostly(i, isNumber) }) && !t.mostly(other.id, isOther):
		err = faultf("the table has %d columns and no header; add one that names them, such as disease and gene", t.width())
	}
	return disease, other, err
}

var geneRef = regexp.MustCompile(`(?i)^(hgnc:|ncbigene:|ens[a-z]*g)\d+`)

// readLinkColumns reads a table of the user's own making. A link has no weight,
// but a score or label of zero says that there is none.
func readLinkColumns(t *table, b *linkBuilder) error {
	t.findHeader()
	disease, gene, err := t.pairColumns(geneKey, geneRef.MatchString)
	if err != nil {
		return err
	}
	width, absent := t.width(), 0
	score := slices.IndexFunc(t.header.keys, func(key string) bool {
		return weightKey.MatchString(key) || key == "label" || key == "association"
	})
	if t.header.names == nil && width == 3 {
		score = 3 - disease.id - gene.id
	}
	if !t.mostly(score, isNumber) {
		score = -1
	}
	err = t.each(width, func(cells []string) error {
		if err := t.checkWidth(cells, width); err != nil {
			return err
		}
		if value, err := t.weight(cmp.Or(at(cells, score), "1")); err != nil || value == 0 {
			absent++
			return err
		}
		name := gene.of(cells)
		if !strings.ContainsAny(name.ID, ",;|") || gene.title >= 0 {
			return b.add(disease.of(cells), name, "")
		}
		for _, id := range splitList(name.ID) {
			if err := b.add(disease.of(cells), Name{ID: id}, ""); err != nil {
				return err
			}
		}
		return nil
	})
	t.remarks.leftOut(absent, "rows with a score of zero")
	return err
}

// splitList splits a cell that lists several identifiers. A comma between digits,
// as in a drug's name or a large number, is not a break unless the list is all numbers.
func splitList(cell string) []string {
	var items []string
	start := 0
	numbers := strings.Trim(cell, "0123456789, ") == "" && !thousands.MatchString(cell)
	for i := range len(cell) + 1 {
		if i < len(cell) {
			inName := cell[i] == ',' && !numbers && i+1 < len(cell) && isDigits(cell[i+1:i+2]) && isDigits(strings.TrimSpace(cell[start:i]))
			if inName || !strings.ContainsRune(",;|", rune(cell[i])) {
				continue
			}
		}
		if item := strings.TrimSpace(cell[start:i]); item != "" {
			items = append(items, item)
		}
		start = i + 1
	}
	return items
}
