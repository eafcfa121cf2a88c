package format

import "cmp"

// isHPRD recognises a row of BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt: symbol, HPRD
// id and RefSeq id of each protein, then the experiments and their papers.
func isHPRD(cells []string) bool {
	return len(cells) >= 7 && isDigits(Tidy(cells[1])) && isDigits(Tidy(cells[4])) && !isNumber(cells[2]) && !isNumber(cells[3]) && !isNumber(cells[5])
}

func readHPRD(t *table, b *graphBuilder) error {
	name := func(cells []string) Name { return Name{ID: cmp.Or(given(cells[0]), "HPRD:"+cells[1])} }
	return t.eachWhole(6, func(cells []string) error { return b.add(name(cells), name(cells[3:]), 1) })
}
