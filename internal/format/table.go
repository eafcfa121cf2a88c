package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// A table reads lines as rows of cells.
type table struct {
	*lines
	separator byte  // a space stands for any run of white space
	head      []row // the first rows of data, from which to judge the layout
	preamble  []row // what stands above the data: titles, comments, the header
	header    header
	remarks   Remarks

	decimalComma bool // some number in the head can only be read with one
}

// A row holds a line's cells, trimmed and unquoted.
type row struct {
	cells   []string
	line    int
	comment bool
}

const headRows = 200

// Rows visits the rows of a table whose layout the caller knows. Cells are
// trimmed and unquoted, and blank lines skipped; a separator of ' ' stands for
// any run of white space. The visitor may keep the strings, but not the slice.
func Rows(r io.Reader, separator byte, visit func(row []string) error) error {
	l, err := newLines(r)
	if err != nil {
		return err
	}
	t := &table{lines: l, separator: separator}
	var cells []string
	for line, ok := t.next(); ok; line, ok = t.next() {
		start := t.number
		if cells, err = t.split(line, cells[:0]); err == nil && filled(cells) > 0 {
			err = visit(cells)
		}
		if err != nil {
			return atLine(start, err)
		}
	}
	return t.finish()
}

// openTable judges a table's separator from its first lines, and consumes none.
func openTable(r io.Reader) (*table, error) {
	l, err := newLines(r)
	if err != nil {
		return nil, err
	}
	return tableOf(l)
}

func tableOf(l *lines) (*table, error) {
	t := &table{lines: l}
	for t.judgeSeparator(); len(dataRows(t.head)) == 0; t.judgeSeparator() {
		for l.rest != "" && l.number < maxLines { // blank lines and comments, so far
			l.next()
		}
		if l.blocks == nil || l.rest != "" {
			l.next()
			return nil, cmp.Or(l.finish(), errNoData)
		}
	}
	for _, r := range dataRows(t.head) {
		if strings.Contains(r.cells[0], "\x00") {
			return nil, atLine(r.line, errNotText)
		}
		t.decimalComma = t.decimalComma || slices.ContainsFunc(r.cells, t.showsDecimalComma)
	}
	return t, nil
}

func (t *table) judgeSeparator() {
	best := -1
	for _, separator := range []byte("\t;,| ") {
		head := (&table{lines: t.preview(), separator: separator}).firstRows()
		if fit := fitOf(separator, dataRows(head)); fit > best {
			best, t.separator, t.head = fit, separator, head
		}
		if len(dataRows(head)) == 0 && separator == '\t' {
			return
		}
	}
}

var (
	errNoData  = faultf("the file has no rows of data")
	errNotText = errors.New("this is not plain UTF-8 text; save the file as UTF-8")
)

func (t *table) firstRows() []row {
	var rows []row
	for data, size := 0, 0; data < headRows && (data < 8 || size < blockBytes); {
		line, ok := t.next()
		if !ok {
			break
		}
		r := row{line: t.number}
		r.cells, _ = t.split(line, nil) // a faulty row is reported when it is read
		if filled(r.cells) == 0 {
			continue
		}
		if r.comment = isComment(r.cells[0]); !r.comment {
			data, size = data+1, size+len(line)
		}
		rows = append(rows, r)
	}
	return rows
}

func dataRows(rows []row) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.comment })
}

// fitOf scores a separator by the rows that it splits alike.
func fitOf(separator byte, rows []row) int {
	width, alike := commonest(rows, func(r row) int { return len(r.cells) })
	split := count(rows, func(r row) bool { return len(r.cells) > 1 })
	switch {
	case separator == '\t' && 2*split >= len(rows) && split > 0: // a tab is rarely anything else
		return 4 * headRows
	case separator == ' ': // the last resort, as names hold spaces too
		return min(split, 2)
	case separator == ',' && count(rows, isSpacedWithDecimalComma) == split:
		return 0
	case 2*split < len(rows), split == 0:
		return 0
	case width < 2:
		return 3
	}
	return 3 + alike
}

// isSpacedWithDecimalComma recognises "A B 0,5" after it was split at the comma.
func isSpacedWithDecimalComma(r row) bool {
	if len(r.cells) != 2 || !isDigits(r.cells[1]) {
		return false
	}
	words := strings.Fields(r.cells[0])
	return len(words) == 3 && isDigits(words[2])
}

// isComment recognises a row to skip by its first cell. A spreadsheet's #N/A is none.
func isComment(first string) bool {
	if first == "" {
		return false
	}
	switch first[0] {
	case '#':
		return !spreadsheetError.MatchString(first)
	case '!':
		return true
	}
	return strings.HasPrefix(first, "```") || strings.HasPrefix(first, "sep=")
}

// split appends a line's cells to cells. A quoted cell may take in further lines.
func (t *table) split(line string, cells []string) ([]string, error) {
	if t.separator == ' ' && strings.IndexByte(line, '\t') >= 0 {
		line = strings.ReplaceAll(line, "\t", " ")
	}
	for more := true; more; {
		for line != "" && line[0] == ' ' {
			line = line[1:]
		}
		if line != "" && line[0] == '"' {
			end := closingQuote(line)
			runsOn := end < 0 && (len(cells) == 0 || !isComment(cells[0])) && t.quoteRunsOn(line)
			for joined := 0; end < 0 && runsOn; joined++ {
				further, ok := t.next()
				if !ok || joined == 100 || len(line) > maxLineBytes {
					return append(cells, line), errors.New("a quote is opened and not closed")
				}
				line += "\n" + further
				end = closingQuote(line)
			}
			if after, rest, found := cut(line[end+1:], t.separator); end > 0 && trimmed(after) == "" {
				cells = append(cells, trimmed(strings.ReplaceAll(line[1:end], `""`, `"`)))
				line, more = rest, found
				continue
			}
		}
		var cell string
		if cell, line, more = cut(line, t.separator); cell != "" || t.separator != ' ' {
			cells = append(cells, trimmed(cell))
		}
	}
	return cells, nil
}

// quoteRunsOn reports whether a quote that a line leaves open goes on in the next.
// In CSV it always does. Tab-separated files have stray quotes too, so there it
// has to close before another tab.
func (t *table) quoteRunsOn(open string) bool {
	if t.separator != '\t' {
		return t.separator == ',' || t.separator == ';'
	}
	ahead, _, _ := cut(t.rest[:min(len(t.rest), 4096)], '\t')
	end := closingQuote(`"` + ahead)
	return !strings.Contains(open, "\t") && end > 0 && (end == len(ahead) || ahead[end] == '\n')
}

func cut(line string, separator byte) (before, after string, found bool) {
	if i := strings.IndexByte(line, separator); i >= 0 {
		return line[:i], line[i+1:], true
	}
	return line, "", false
}

// trimmed is strings.TrimSpace, quick for a cell that needs none.
func trimmed(cell string) string {
	if n := len(cell); n == 0 || cell[0]-'!' < utf8.RuneSelf-'!' && cell[n-1]-'!' < utf8.RuneSelf-'!' {
		return cell
	}
	return strings.TrimSpace(cell)
}

// closingQuote finds the quote that closes the one at the start of text, or returns -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			if i+1 == len(text) || text[i+1] != '"' {
				return i
			}
			i++
		}
	}
	return -1
}

// each visits the rows of data, each padded with empty cells to at least width.
// The visitor may keep the strings, but not the slice.
func (t *table) each(width int, visit func(cells []string) error) error {
	var cells []string
	var err error
	rows := 0
	for line, ok := t.next(); ok; line, ok = t.next() {
		start := t.number
		if cells, err = t.split(line, cells[:0]); err != nil {
			return atLine(start, err)
		}
		if used(cells) == 0 || isComment(cells[0]) || t.header.isRepeatedBy(cells) {
			continue
		}
		for len(cells) < width {
			cells = append(cells, "")
		}
		if err := visit(cells); err != nil {
			return atLine(start, err)
		}
		rows++
	}
	if rows == 0 && t.err == nil {
		return errNoData
	}
	return t.finish()
}

// eachWhole is each for a published layout, whose rows have at least so many cells.
func (t *table) eachWhole(width int, visit func(cells []string) error) error {
	return t.each(0, func(cells []string) error {
		if len(cells) < width {
			return fmt.Errorf("the row has only %d of this layout's %d or more cells", len(cells), width)
		}
		return visit(cells)
	})
}

// checkWidth refuses a row with cells past the table's last column: a separator
// inside a name or a number has shifted them.
func (t *table) checkWidth(cells []string, width int) error {
	if used(cells) > width {
		return fmt.Errorf("the row has %d cells where the table has %d columns; a cell that holds %q needs quotes", used(cells), width, t.separator)
	}
	return nil
}

// width returns the number of columns: the header's, or that of most rows.
func (t *table) width() int {
	if len(t.header.names) > 0 {
		return len(t.header.names)
	}
	width, _ := commonest(dataRows(t.head), func(r row) int { return used(r.cells) })
	return width
}

// column returns the cells of column i in the head, less the empty ones.
func (t *table) column(i int) []string {
	var cells []string
	for _, r := range t.head {
		if cell := at(r.cells, i); cell != "" && !r.comment {
			cells = append(cells, cell)
		}
	}
	return cells
}

// mostly reports whether over half of column i's cells in the head pass the test.
func (t *table) mostly(i int, test func(string) bool) bool {
	cells := t.column(i)
	return 2*count(cells, test) > len(cells)
}

// at returns cell i, or nothing if the row or the table has no such column.
func at(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// used returns the number of cells up to the last that is not empty.
func used(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func filled(cells []string) int { return count(cells, func(cell string) bool { return cell != "" }) }

func count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// commonest returns the commonest key and its count. The larger key wins a tie.
func commonest[T any](items []T, key func(T) int) (best, times int) {
	counts := map[int]int{}
	for _, item := range items {
		counts[key(item)]++
	}
	for k, n := range counts {
		if n > times || n == times && k > best {
			best, times = k, n
		}
	}
	return best, times
}
