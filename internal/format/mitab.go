package format

import (
	"cmp"
	"regexp"
	"strings"
)

// Columns of PSI-MITAB 2.5 to 2.8. Interactor B's column follows A's.
const (
	mitabID       = 0
	mitabOtherIDs = 2
	mitabAliases  = 4
	mitabTaxon    = 9
	mitabNegative = 35
)

func isMITAB(cells []string) bool {
	return strings.HasPrefix(at(cells, mitabTaxon), "taxid:") && strings.Contains(cells[mitabID], ":")
}

// readMITAB leaves the confidence scores, which are each database's own.
func readMITAB(t *table, b *graphBuilder) error {
	taxon := func(cell string) string {
		cell = strings.TrimPrefix(cell, "taxid:")
		return cell[:len(cell)-len(strings.TrimLeft(cell, "-0123456789"))]
	}
	negative, single := 0, 0
	err := t.eachWhole(mitabTaxon+2, func(cells []string) error {
		from, to := mitabName(cells), mitabName(cells[1:])
		switch {
		case strings.EqualFold(at(cells, mitabNegative), "true"):
			negative++
			return nil
		case from.ID == "" || to.ID == "":
			single++
			return nil
		case from.Label == to.Label && from.ID != to.ID: // some exports put one end's name on both
			from.Label, to.Label = "", ""
		}
		return b.addWithin(from, to, taxon(cells[mitabTaxon]), taxon(cells[mitabTaxon+1]), 1)
	})
	t.remarks.leftOut(negative, "negative interactions")
	t.remarks.leftOut(single, "rows with one interactor")
	return err
}

var isoform = regexp.MustCompile(`-(\d+|PRO_\d+)$`)

// mitabName names interactor A by an id that gene registries know, if it has one.
// Isoforms and chains count as their protein.
func mitabName(cells []string) Name {
	var entrez, uniprot, ensembl, other, symbol, short string
	for _, column := range []int{mitabID, mitabOtherIDs, mitabAliases} {
		for entry := range strings.SplitSeq(given(cells[column]), "|") {
			database, rest, _ := strings.Cut(entry, ":")
			value, role, _ := strings.Cut(strings.TrimSuffix(rest, ")"), "(")
			value = strings.Trim(value, `"`)
			isEntrez := database == "entrez gene/locuslink" || database == "entrezgene/locuslink"
			switch {
			case isEntrez && isDigits(value) && column != mitabAliases:
				entrez = cmp.Or(entrez, value)
			case database == "uniprotkb" && column == mitabID:
				uniprot = cmp.Or(uniprot, value)
			case database == "ensembl" && strings.Contains(value, "G0") && column != mitabAliases:
				ensembl = cmp.Or(ensembl, value)
			case column == mitabID:
				other = cmp.Or(other, strings.ReplaceAll(entry, `"`, ""))
			case role == "gene name", role == "" && isEntrez && column == mitabOtherIDs:
				symbol = cmp.Or(symbol, value)
			case role == "display_short", role == "" && column == mitabAliases && !strings.Contains(cells[column], "|"):
				short = cmp.Or(short, value)
			}
		}
	}
	if strings.Contains(uniprot, "-") {
		uniprot = isoform.ReplaceAllString(uniprot, "")
	}
	return Name{cmp.Or(entrez, uniprot, ensembl, other), cmp.Or(symbol, short)}
}
