package format

import (
	"io"
	"strings"
)

// A Gene is an entry of HGNC's registry of human genes.
type Gene struct {
	HGNC, Symbol, Entrez, Ensembl string
	UniProt, Previous, Aliases    []string
	Coding                        bool // for a protein
}

// HGNC reads the approved genes of HGNC's complete set.
func HGNC(r io.Reader) ([]Gene, error) {
	t, err := openTable(r)
	if err != nil {
		return nil, err
	}
	if !t.hasColumns("hgncid", "symbol") {
		return nil, faultf("this is not HGNC's complete set, which has the columns hgnc_id and symbol")
	}
	find := t.header.find
	id, symbol, status, group := find("hgncid"), find("symbol"), find("status"), find("locusgroup")
	entrez, ensembl, uniprot, previous, aliases := find("entrezid"), find("ensemblgeneid"), find("uniprotids"), find("prevsymbol"), find("aliassymbol")
	var genes []Gene
	err = t.eachWhole(max(id, symbol)+1, func(cells []string) error {
		one := func(i int) string { return strings.Clone(at(cells, i)) }
		list := func(i int) []string { return strings.FieldsFunc(one(i), func(r rune) bool { return r == '|' }) }
		if !strings.Contains(at(cells, status), "Withdrawn") {
			genes = append(genes, Gene{one(id), one(symbol), one(entrez), one(ensembl),
				list(uniprot), list(previous), list(aliases), at(cells, group) == "protein-coding gene"})
		}
		return nil
	})
	return genes, err
}
