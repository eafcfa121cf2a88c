package table

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// A table of more than longTable rows displays its first and last few.
const longTable, shownFirst, shownLast = 60, 25, 5

// HTML is how a notebook shows the table: cut, if it is long.
func (t *Table) HTML() string {
	if t.err != nil {
		return "<pre>" + html.EscapeString(t.err.Error()) + "</pre>"
	}
	if t.Len() <= longTable {
		return t.html(-1)
	}
	return t.ends().html(shownFirst) + "<p>" + t.size() + "</p>\n"
}

// String is how fmt prints the table: aligned, and cut if it is long.
func (t *Table) String() string {
	if t.err != nil {
		return t.err.Error()
	}
	if t.Len() <= longTable {
		return strings.TrimSuffix(t.text(-1), "\n")
	}
	return t.ends().text(shownFirst) + t.size()
}

func (t *Table) size() string { return fmt.Sprintf("%d rows × %d columns", t.Len(), len(t.columns)) }

func (t *Table) ends() *Table {
	rows := sequence(shownFirst)
	for row := t.Len() - shownLast; row < t.Len(); row++ {
		rows = append(rows, row)
	}
	return t.take(rows)
}

// grid returns the header and the rows as people read them, with a row of
// ellipses before row gap unless that is negative.
func (t *Table) grid(gap int) [][]string {
	grid := [][]string{t.Names()}
	for range t.Len() {
		grid = append(grid, make([]string, len(t.columns)))
	}
	for k, c := range t.columns {
		grid[0][k] = oneLine(c.name)
		decimals := c.decimals()
		for row := range c.size {
			grid[row+1][k] = readable(c.Value(row), decimals)
		}
	}
	if gap >= 0 {
		grid = slices.Insert(grid, gap+1, slices.Repeat([]string{"…"}, len(t.columns)))
	}
	return grid
}

// decimals is the number of places that lines up a column of floats: as many as
// its values use, up to four, and fewer where all of them are large.
func (c Column) decimals() int {
	used, least := 0, math.Inf(1)
	for i, v := range c.floats {
		if size := math.Abs(v); !c.isMissing(i) && size > 0 {
			_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', 4, 64), ".")
			used, least = max(used, len(strings.TrimRight(fraction, "0"))), min(least, size)
		}
	}
	switch {
	case least >= 100:
		return min(used, 1)
	case least >= 1:
		return min(used, 2)
	}
	return used
}

func readable(cell any, decimals int) string {
	v, ok := cell.(float64)
	if !ok {
		return oneLine(exact(cell))
	}
	if size := math.Abs(v); size != 0 && size < 0.001 || size >= 1e15 {
		return strconv.FormatFloat(v, 'e', 2, 64)
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

func (t *Table) text(gap int) string {
	grid, widths := t.grid(gap), make([]int, len(t.columns))
	for _, row := range grid {
		for k, cell := range row {
			widths[k] = max(widths[k], uniseg.StringWidth(cell))
		}
	}
	var b strings.Builder
	for _, row := range grid {
		for k, cell := range row {
			if pad := strings.Repeat(" ", widths[k]-uniseg.StringWidth(cell)); t.columns[k].kind.numeric() {
				row[k] = pad + cell
			} else {
				row[k] = cell + pad
			}
		}
		b.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
	return b.String()
}

func (t *Table) html(gap int) string {
	var b strings.Builder
	// The classes keep a notebook's MathJax from reading text between dollar signs.
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore">` + "\n<thead>\n")
	for i, row := range t.grid(gap) {
		tag := "td"
		if i == 0 {
			tag = "th"
		}
		b.WriteString("<tr>")
		for k, cell := range row {
			side := "left"
			if t.columns[k].kind.numeric() {
				side = "right"
			}
			fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, side, html.EscapeString(cell))
		}
		b.WriteString("</tr>\n")
		if i == 0 {
			b.WriteString("</thead>\n<tbody>\n")
		}
	}
	return b.String() + "</tbody>\n</table>\n"
}

func (t *Table) markdown() string {
	var b strings.Builder
	for i, row := range t.grid(-1) {
		for _, cell := range row {
			b.WriteString("| ")
			for _, r := range cell {
				if strings.ContainsRune("\\`*_[]<>|&~$", r) {
					b.WriteByte('\\')
				}
				b.WriteRune(r)
			}
			b.WriteString(" ")
		}
		b.WriteString("|\n")
		if i > 0 {
			continue
		}
		for _, c := range t.columns {
			if c.kind.numeric() {
				b.WriteString("| --: ")
			} else {
				b.WriteString("| --- ")
			}
		}
		b.WriteString("|\n")
	}
	return b.String()
}
