package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A header names a table's columns. It is empty if the table has none.
type header struct {
	names []string // as written
	keys  []string // in lower case, letters and digits only
}

func newHeader(cells []string) header {
	h := header{names: slices.Clone(cells[:used(cells)])}
	for i, name := range h.names {
		h.names[i] = strings.TrimLeft(name, "# ")
		h.keys = append(h.keys, keyOf(name))
	}
	return h
}

func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, Tidy(name))
}

// find returns the column that has the first of the keys present, or -1.
func (h header) find(keys ...string) int {
	for _, key := range keys {
		if i := slices.Index(h.keys, key); i >= 0 {
			return i
		}
	}
	return -1
}

// matching lists the columns whose keys match.
func (h header) matching(pattern *regexp.Regexp) []int {
	var columns []int
	for i, key := range h.keys {
		if pattern.MatchString(key) {
			columns = append(columns, i)
		}
	}
	return columns
}

// isRepeatedBy recognises the header further down, where files were joined.
func (h header) isRepeatedBy(cells []string) bool {
	return len(h.names) > 0 && cells[0] == h.names[0] && slices.Equal(cells[:used(cells)], h.names)
}

// cellsOf returns a row's cells, less a comment mark that stands apart.
func (t *table) cellsOf(r row) []string {
	if t.separator == ' ' && r.cells[0] == "#" {
		return r.cells[1:]
	}
	return r.cells
}

// hasColumns looks for a published layout's header: a row, perhaps a comment,
// with all the keys. If there is one, the table starts below it.
func (t *table) hasColumns(keys ...string) bool {
	for i, r := range t.head {
		if len(r.cells) < len(keys) || len(r.cells) > 100 {
			continue
		}
		h := newHeader(t.cellsOf(r))
		if !slices.ContainsFunc(keys, func(key string) bool { return h.find(key) < 0 }) {
			t.header = h
			t.startAt(i + 1)
			return true
		}
	}
	return false
}

// hasRows looks for a published layout with no header: most rows pass the
// test. If they do, the table starts at the first of them.
func (t *table) hasRows(test func(cells []string) bool) bool {
	passes := func(r row) bool { return !r.comment && test(r.cells) }
	if n := count(t.head, passes); n == 0 || 2*n < len(dataRows(t.head)) {
		return false
	}
	first := slices.IndexFunc(t.head, passes)
	for first > 0 && t.continues(first-1) && !t.head[first-1].comment && headingScore(t.head[first-1].cells) < 2 {
		first-- // a faulty first row is data all the same
	}
	t.startAt(first)
	return true
}

// continues reports whether row i of the head runs on into the next: there is no
// blank line between them, and it is not much narrower.
func (t *table) continues(i int) bool {
	r, below := t.head[i], t.head[i+1]
	return r.line+1 == below.line && 2*filled(r.cells) > filled(below.cells)
}

// startAt consumes the rows before row i of the head.
func (t *table) startAt(i int) {
	if i == 0 {
		return
	}
	for t.number < t.head[i-1].line {
		t.next()
	}
	t.preamble, t.head = t.head[:i], dataRows(t.head[i:])
}

// findHeader starts a table of the user's own making below its titles and its
// header, if it has any.
func (t *table) findHeader() {
	first := t.belowTitles()
	i := t.namedHeader()
	if i < 0 && t.standsOverNumbers(first) {
		i = first
		t.remarks.addf("line %d read as a header", t.head[i].line)
	}
	if i >= 0 {
		t.header, first = newHeader(t.cellsOf(t.head[i])), i+1
	}
	t.startAt(first)
	t.head = dataRows(t.head)
	if titles := dataRows(t.preamble[:max(0, first-min(1, len(t.header.names)))]); len(titles) > 0 {
		t.remarks.addf("lines above the table skipped: %d", len(titles))
	}
}

// belowTitles returns the first row of the head that is no comment or title.
// Titles do not fit the table, and are either set off by a blank line or a lone phrase.
func (t *table) belowTitles() int {
	first, width := 0, t.width()
	for i, r := range t.head[:max(0, min(len(t.head)-1, headRows))] {
		switch {
		case r.comment:
			if i == first {
				first++
			}
		case used(r.cells) == width:
			return first
		case t.head[i+1].line > r.line+1, i == first && filled(r.cells) == 1 && len(strings.Fields(r.cells[0])) > width:
			first = i + 1
		}
	}
	return first
}

// namedHeader returns the row of the head that is most like a header, or -1.
func (t *table) namedHeader() int {
	best, most, width := -1, 1, t.width()
	for i, r := range t.head {
		cells := t.cellsOf(r)
		score := headingScore(cells)
		below := slices.IndexFunc(t.head[i+1:], func(r row) bool { return !r.comment }) + i + 1
		asWide := func(other row) bool { return used(other.cells) == used(cells) }
		switch {
		case score <= most:
		case below > i && score <= headingScore(t.head[below].cells): // gene1, gene2, ... are data
		case r.comment && (below != i+1 || used(cells) != used(t.head[below].cells)):
		case score < 3 && count(cells, isHeading) == 1 && filled(cells) > 2 && newHeader(cells).matching(weightKey) == nil:
		case score < 3 && count(cells, isHeading) < filled(cells) && slices.ContainsFunc(dataRows(t.head[:i]), asWide): // such as "Fabry disease"
		case score < 3 && used(cells) < width: // a title such as "Genes"
		case score < 3 && i > 0 && !t.head[i-1].comment && t.continues(i-1) && len(cells) > 1: // amid the data
		default:
			best, most = i, score
		}
	}
	return best
}

// standsOverNumbers recognises a header in words of the user's own: it has a word
// above a column of numbers, and none of its cells comes back as data.
func (t *table) standsOverNumbers(i int) bool {
	if i+1 >= len(t.head) {
		return false
	}
	cells, below := t.head[i].cells, dataRows(t.head[i+1:])
	if len(below) == 0 || slices.ContainsFunc(cells, func(cell string) bool {
		return isNumber(cell) || cell != "" && slices.ContainsFunc(below, func(r row) bool { return slices.Contains(r.cells, cell) })
	}) {
		return false
	}
	for column, cell := range cells {
		isWord := wordOnly.MatchString(cell) && !missing.MatchString(cell) && (column > 1 || cell != strings.ToUpper(cell)) // not a symbol
		if isWord && count(below, func(r row) bool { return isNumber(at(r.cells, column)) }) == len(below) {
			return true
		}
	}
	return false
}

var (
	wordOnly = regexp.MustCompile(`^\pL[\pL _.()-]*$`)

	// heading matches the keys of common column names, such as "Gene symbol A".
	heading = regexp.MustCompile(`^(gene|protein|node|vertex|interactor|partner|mirna|microrna|drug|compound|bait|prey|source|target|from|to|` +
		`disease|disorder|phenotype|condition|trait|omim|mim|hpo|term|class|query|patient|sample|case|seed|candidate|` +
		`symbol|name|id|identifier|entrez|ensembl|uniprot|hgnc|ncbi|official|approved|preferred|number|list|` +
		`weight|score|combined|similarity|confidence|edge|interaction|type|qualifier|frequency|aspect|s)+[ab]?(\d*)$`)
	notHeading = regexp.MustCompile(`^(ID\d|IDS|Id\d|Ids|[Ss]+[ABab]?\d*|[Tt][Oo].+|[A-Za-z]+[:_ ]?\d{3,})$`) // genes and ids that read like one
)

func isHeading(cell string) bool {
	return len(cell) < 40 && heading.MatchString(keyOf(cell)) && !notHeading.MatchString(cell) && !spreadsheetError.MatchString(cell)
}

// headingScore gives two points for each usual column name, and one if it is numbered.
func headingScore(cells []string) int {
	score := 0
	for _, cell := range cells[:min(len(cells), 100)] {
		if isHeading(cell) {
			score += 2
			if unicode.IsDigit(rune(cell[len(cell)-1])) {
				score--
			}
		}
	}
	return score
}
