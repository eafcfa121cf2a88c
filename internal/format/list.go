package format

import (
	"io"
	"slices"
	"strings"
)

// List reads a list of genes: one on each line, several on a line, or the gene
// column of a table.
func List(r io.Reader) ([]string, error) {
	t, err := openTable(r)
	if err != nil {
		return nil, err
	}
	if t.width() == 1 {
		t.splitAtTabs()
	}
	columns := listColumns(t)
	var items namer
	err = t.each(0, func(cells []string) error {
		if t.header.names != nil {
			if err := t.checkWidth(cells, t.width()); err != nil {
				return err
			}
		}
		for i, cell := range cells {
			if columns != nil && !slices.Contains(columns, i) {
				continue
			}
			if _, listed := items.numbers[cell]; listed && !strings.Contains(cell, ",") { // as often, in a table of variants
				continue
			}
			cell, _, commented := strings.Cut(" "+cell, " #")
			if commented && spreadsheetError.MatchString(cells[i]) {
				return CheckID(cells[i])
			}
			for _, item := range splitList(cell) {
				if missing.MatchString(item) {
					continue
				}
				if _, err := items.number(item, ""); err != nil {
					return err
				}
			}
			if commented {
				break
			}
		}
		return nil
	})
	if err == nil && items.names == nil {
		return nil, errNoData
	}
	var list []string
	for _, item := range items.names {
		list = append(list, item.ID)
	}
	return list, err
}

// splitAtTabs reads the table anew with tabs alone between cells, so that a name may hold spaces and commas.
func (t *table) splitAtTabs() {
	t.separator = '\t'
	t.head = (&table{lines: t.preview(), separator: '\t'}).firstRows()
}

var geneColumnKeys = []string{"symbol", "genesymbol", "hgncsymbol", "approvedsymbol", "gene", "genes", "generefgene", "geneid", "genename"}

// listColumns starts the table below any header, and finds the columns that hold
// genes. It returns none if all do.
func listColumns(t *table) []int {
	if !slices.ContainsFunc(geneColumnKeys, func(key string) bool { return t.width() > 1 && t.hasColumnsAsWide(key) }) {
		t.findHeader()
	}
	if t.header.names != nil {
		if i := t.header.find(geneColumnKeys...); i >= 0 {
			return []int{i}
		}
		if columns := t.header.matching(geneKey); columns != nil {
			return columns[:1]
		}
	}
	if len(t.head) < 2 && t.header.names == nil {
		return nil
	}
	var symbols, numbers []int // a score or a description may stand beside each gene
	for i := range t.width() {
		if t.mostly(i, isDigits) {
			numbers = append(numbers, i)
		} else if t.mostly(i, func(cell string) bool { return !isNumber(cell) && !strings.Contains(cell, " ") }) {
			symbols = append(symbols, i)
		}
	}
	switch {
	case t.header.names == nil && (len(symbols) == t.width() || len(numbers) == t.width() || t.width() == 1):
		return nil
	case symbols != nil:
		return symbols[:1]
	}
	return append(numbers, 0)[:1]
}

// hasColumnsAsWide is hasColumns for a key that a title or a comment may hold
// too: the header is as wide as the rows below it.
func (t *table) hasColumnsAsWide(key string) bool {
	trial := &table{lines: t.preview(), separator: t.separator, head: t.head}
	return trial.hasColumns(key) && len(trial.header.names) >= t.width() && t.separator != ' ' && t.hasColumns(key)
}
