package format

import "cmp"

// isBioGRID recognises TAB 1, and TAB 2 and 3.
func isBioGRID(t *table) bool {
	return t.hasColumns("officialsymbola", "officialsymbolb", "organismaid", "organismbid") ||
		t.hasColumns("officialsymbolinteractora", "officialsymbolinteractorb")
}

// readBioGRID takes physical and genetic interactions alike. It leaves the scores,
// which are each study's own. TAB 1 has no Entrez ids, so its symbols serve as ids.
func readBioGRID(t *table, b *graphBuilder) error {
	type columns struct{ entrez, symbol, taxon int }
	side := func(s string) columns {
		return columns{t.header.find("entrezgeneinteractor" + s), t.header.find("officialsymbol"+s, "officialsymbolinteractor"+s),
			t.header.find("organism"+s+"id", "organisminteractor"+s, "organismidinteractor"+s)}
	}
	name := func(cells []string, c columns) Name {
		entrez, symbol := given(at(cells, c.entrez)), given(cells[c.symbol])
		return Name{cmp.Or(entrez, symbol), symbol}
	}
	left, right, unnamed := side("a"), side("b"), 0
	err := t.eachWhole(max(left.symbol, right.symbol, left.taxon, right.taxon)+1, func(cells []string) error {
		from, to := name(cells, left), name(cells, right)
		if from.ID == "" || to.ID == "" {
			unnamed++
			return nil
		}
		return b.addWithin(from, to, Tidy(at(cells, left.taxon)), Tidy(at(cells, right.taxon)), 1)
	})
	t.remarks.leftOut(unnamed, "rows with an unnamed gene")
	return err
}

// given returns a cell, or nothing if it is a published table's mark for no value.
func given(cell string) string {
	if cell == "-" || cell == "N/A" {
		return ""
	}
	return cell
}
