package format

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// omimPhenotype matches "Title, 114480 (3)": the MIM number, and how the link was mapped.
	omimPhenotype = regexp.MustCompile(`(\d{6}) \(\d\)`)
	mappingKey    = regexp.MustCompile(`\([1-4]\)`)
)

func isMorbid(cells []string) bool {
	return len(cells) >= 4 && mappingKey.MatchString(cells[0]) && isDigits(Tidy(cells[2]))
}

// omimDisease reads one phenotype, and fails if it has no MIM number of its own.
func omimDisease(phenotype string) (Name, bool) {
	phenotype = Tidy(phenotype)
	m := omimPhenotype.FindStringSubmatchIndex(phenotype)
	if m == nil {
		return Name{}, false
	}
	return Name{"OMIM:" + phenotype[m[2]:m[3]], strings.Trim(phenotype[:m[0]], " ,?{}[]")}, true
}

func firstSymbol(symbols string) string {
	symbol, _, _ := strings.Cut(symbols, ",")
	return strings.TrimSpace(symbol)
}

const unnumbered = "phenotypes without a MIM number"

// readMorbidMap names each gene by its first symbol.
func readMorbidMap(t *table, b *linkBuilder) error {
	phenotype, symbols, skipped := 0, 1, 0
	if t.header.names != nil {
		phenotype, symbols = t.header.find("phenotype"), t.header.find("genesymbols", "genelocusandotherrelatedsymbols")
	}
	err := t.eachWhole(max(phenotype, symbols)+1, func(cells []string) error {
		disease, ok := omimDisease(cells[phenotype])
		if !ok {
			skipped++
			return nil
		}
		return b.add(disease, Name{ID: firstSymbol(at(cells, symbols))}, "")
	})
	t.remarks.leftOut(skipped, unnumbered)
	return err
}

func readGenemap(t *table, b *linkBuilder) error {
	phenotypes, entrez := t.header.find("phenotypes"), t.header.find("entrezgeneid")
	approved, symbols := t.header.find("approvedsymbol", "approvedgenesymbol"), t.header.find("genesymbols", "genelocusandotherrelatedsymbols")
	skipped := 0
	err := t.each(max(phenotypes, entrez)+1, func(cells []string) error {
		symbol := cmp.Or(at(cells, approved), firstSymbol(at(cells, symbols)))
		for phenotype := range strings.SplitSeq(cells[phenotypes], ";") {
			if disease, ok := omimDisease(phenotype); ok {
				if err := b.add(disease, Name{cmp.Or(cells[entrez], symbol), symbol}, ""); err != nil {
					return err
				}
			} else if phenotype != "" {
				skipped++
			}
		}
		return nil
	})
	t.remarks.leftOut(skipped, unnumbered)
	return err
}
