package format

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/bulk"
	"github.com/phenowalk/phenowalk/internal/task"
)

// isMatrix recognises rows of a label and its values, and starts the table at the
// first of them. The header, if there is one, holds the columns' labels.
func isMatrix(t *table) bool {
	width := t.width()
	top := slices.IndexFunc(t.head, func(r row) bool {
		return !r.comment && used(r.cells) >= max(2, width-1) && (r.cells[0] == "" || filled(r.cells) > 2 || width < 4)
	})
	if width < 3 || top < 0 {
		return false
	}
	first, below := t.head[top], dataRows(t.head[top+1:])
	holdsValues := func(r row) bool { return len(r.cells) >= width && 4*count(r.cells[1:width], isNumber) >= 3*(width-1) }
	if len(below) == 0 || 2*count(below, holdsValues) < len(below) {
		return width > maxMatrixSide
	}
	labels := map[string]bool{}
	for _, cell := range first.cells {
		labels[columnLabel(cell)] = true
	}
	labelled := 2*count(below, func(r row) bool { return labels[columnLabel(r.cells[0])] }) > len(below)
	switch {
	case width == 3 && (!labelled || len(below) != 2 || isFraction(first.cells[used(first.cells)-1])):
		return false // an edge list between numbers
	case labelled && (used(first.cells) < width || !isNumber(first.cells[0])) || !holdsValues(first) && headingScore(first.cells) < 2 || first.cells[0] == "":
		t.header = header{names: first.cells[used(first.cells)-(width-1) : used(first.cells)]}
		t.startAt(top + 1)
	case holdsValues(first) && (width > 5 || len(below) < width):
		t.startAt(top)
	default:
		return false
	}
	t.head = dataRows(t.head)
	return true
}

// columnLabel is the form in which a column's label is matched to a row's. R
// writes the column OMIM:100050 as OMIM.100050, and 100050 as X100050.
func columnLabel(cell string) string {
	if number, ok := strings.CutPrefix(cell, "X"); ok && isDigits(number) {
		cell = number
	}
	return strings.ToLower(rName.Replace(DiseaseID(Tidy(cell))))
}

var rName = strings.NewReplacer(":", ".", " ", ".", "-", ".")

func readMatrix(t *table) (*Graph, error) {
	side, layout := len(t.header.names), "matrix"
	if side == 0 {
		side, layout = t.width()-1, "mimMiner matrix"
	}
	if side > maxMatrixSide {
		return nil, faultf("the matrix has %d columns; the limit is %d, so give it as an edge list", side, maxMatrixSide)
	}
	nodes := namer{standard: DiseaseID}
	values := bulk.Make[float32](side * side)
	var waiting []waitingRow
	var waitingBytes int
	var fault error
	for line, ok := t.next(); ok && fault == nil; line, ok = t.next() {
		rows := len(nodes.names)
		r := waitingRow{text: line, line: t.number, values: values[rows*side : min(rows+1, side)*side]}
		name, _, plain := t.plainName(line)
		if !plain {
			if r.cells, fault = t.split(line, nil); fault != nil {
				fault = atLine(t.number, fault)
				break
			}
			if used(r.cells) == 0 || isComment(r.cells[0]) {
				continue
			}
			name = r.cells[0]
		}
		waiting, waitingBytes = append(waiting, r), waitingBytes+len(line)
		if i, err := nodes.number(name, ""); err != nil {
			fault = atLine(t.number, err)
		} else if int(i) != rows {
			fault = atLine(t.number, fmt.Errorf("%q has a row already", name))
		}
		if fault == nil && (waitingBytes > maxWaitingBytes || rows == side) {
			fault, waiting, waitingBytes = t.readRows(waiting, side), nil, 0
		}
	}
	if err := cmp.Or(t.readRows(waiting, side), fault, t.finish()); err != nil {
		return nil, err
	}
	if len(nodes.names) != side {
		return nil, faultf("the matrix has %d rows and %d columns of values; it must be square, with a label at the start of each row", len(nodes.names), side)
	}
	g := &Graph{Layout: layout, Nodes: nodes.names, Dense: values}
	return g, g.orderColumns(t.header.names)
}

// maxWaitingBytes is enough text to share among the cores, and little to hold if its rows are faulty.
const maxWaitingBytes = 4 << 20

// A waitingRow is a line of a matrix whose values have yet to be read.
type waitingRow struct {
	text   string
	cells  []string // if it has been split
	line   int
	values []float32
}

// readRows reads rows on all cores, and returns the fault of the first that has one.
func (t *table) readRows(rows []waitingRow, side int) error {
	faults := make([]error, len(rows))
	err := task.Each(context.Background(), "", len(rows), func(i int) error {
		r := rows[i]
		if r.cells == nil {
			if t.plainRow(r.text, r.values) {
				return nil
			}
			r.cells, _ = t.split(r.text, nil) // which takes no further line and cannot fail, as no quote is open
		}
		faults[i] = atLine(r.line, t.anyRow(r.cells[1:max(1, used(r.cells))], r.values, side))
		return nil
	})
	return cmp.Or(err, cmp.Or(faults...))
}

// plainName cuts off a first cell that is bare or simply quoted, from a line with no other quotes.
func (t *table) plainName(line string) (name, rest string, ok bool) {
	name, rest, _ = cut(line, t.separator)
	if name = trimmed(name); len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		name = trimmed(name[1 : len(name)-1])
	}
	return name, rest, name != "" && !strings.ContainsAny(name, "\"\t") && !isComment(name) && !strings.Contains(rest, `"`)
}

// plainRow is the quick way through a row of plain decimals; it fails on any other.
func (t *table) plainRow(line string, row []float32) bool {
	_, rest, ok := t.plainName(line)
	mark := t.decimalMark()
	if !ok || len(row) == 0 || mark == t.separator {
		return false
	}
	for i := range row {
		value, n := plainDecimal(rest, mark)
		if n == 0 || n < len(rest) && rest[n] != t.separator { // an exponent, say, or many digits
			cell, _, _ := cut(rest, t.separator)
			var err error
			if value, err = t.weight(cell); err != nil {
				return false
			}
			n = len(cell)
		}
		row[i], rest = float32(value), rest[min(n+1, len(rest)):]
	}
	return rest == ""
}

func (t *table) anyRow(cells []string, row []float32, side int) error {
	if len(row) == 0 {
		return fmt.Errorf("the matrix has more rows than its %d columns of values; it must be square, with a label at the start of each row", side)
	}
	if len(cells) != side {
		return fmt.Errorf("the row has %d values where the matrix has %d columns", len(cells), side)
	}
	for i, cell := range cells {
		value, err := t.weight(cell)
		if err != nil {
			return fmt.Errorf("column %d: %w", i+2, err)
		}
		row[i] = float32(value)
	}
	return nil
}

// orderColumns puts the columns, which have these labels, in the order of the rows.
func (g *Graph) orderColumns(labels []string) error {
	if slices.EqualFunc(labels, g.Nodes[:len(labels)], func(label string, node Name) bool { return columnLabel(label) == columnLabel(node.ID) }) {
		return nil
	}
	column := map[string]int{}
	for i, text := range labels {
		column[columnLabel(text)] = i
	}
	var order []int
	for _, node := range g.Nodes {
		i, ok := column[columnLabel(node.ID)]
		if !ok {
			return faultf("the matrix has a row for %q and no column of that name", node.ID)
		}
		delete(column, columnLabel(node.ID))
		order = append(order, i)
	}
	before := make([]float32, len(order))
	for row := range slices.Chunk(g.Dense, len(order)) {
		copy(before, row)
		for j, i := range order {
			row[j] = before[i]
		}
	}
	return nil
}
