package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Table is a list of columns of equal length and distinct names.
type Table struct {
	columns []Column
	err     error
}

// New makes a table of columns.
func New(columns ...Column) *Table {
	names := make(map[string]bool, len(columns))
	for _, c := range columns {
		if names[c.name] {
			return failed("two columns are named %q", c.name)
		}
		names[c.name] = true
		if first := columns[0]; c.size != first.size {
			return failed("column %q has %d values, but %q has %d", c.name, c.size, first.name, first.size)
		}
	}
	return &Table{columns: slices.Clone(columns)}
}

func failed(format string, args ...any) *Table {
	return &Table{err: fmt.Errorf("table: "+format, args...)}
}

// Err returns the first mistake in the calls that made the table.
func (t *Table) Err() error { return t.err }

// Len returns the number of rows.
func (t *Table) Len() int {
	if len(t.columns) == 0 {
		return 0
	}
	return t.columns[0].size
}

// Names lists the columns' names.
func (t *Table) Names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

// Columns lists the columns.
func (t *Table) Columns() []Column { return slices.Clone(t.columns) }

// Has reports whether there is a column of that name.
func (t *Table) Has(name string) bool { return t.position(name) >= 0 }

func (t *Table) position(name string) int {
	return slices.IndexFunc(t.columns, func(c Column) bool { return c.name == name })
}

// Strings returns a column as text, or nil if there is no such column.
func (t *Table) Strings(name string) []string { return convert(t, name, exact) }

// Floats returns a column as floats, with NaN for what is missing or not a
// number, or nil if there is no such column.
func (t *Table) Floats(name string) []float64 { return convert(t, name, number) }

// Ints returns a column as integers, with 0 for what is missing or not a
// number, or nil if there is no such column.
func (t *Table) Ints(name string) []int { return convert(t, name, integer) }

func integer(cell any) int {
	if n, ok := cell.(int); ok {
		return n
	}
	if x := number(cell); math.Abs(x) < math.MaxInt {
		return int(x)
	}
	return 0
}

func convert[T any](t *Table, name string, read func(any) T) []T {
	k := t.position(name)
	if k < 0 {
		return nil
	}
	out := make([]T, t.Len())
	for i := range out {
		out[i] = read(t.columns[k].Value(i))
	}
	return out
}

// A Row is one row of a table. A column that it lacks reads as missing.
type Row struct {
	table *Table
	index int
	asked *[]string // if set, collects the names that the table lacks
}

// Row returns row i, counting from zero.
func (t *Table) Row(i int) Row { return Row{table: t, index: i} }

// Rows lists the rows.
func (t *Table) Rows() []Row {
	rows := make([]Row, t.Len())
	for i := range rows {
		rows[i] = t.Row(i)
	}
	return rows
}

// Value returns a cell as a string, int, float64 or bool, or nil if it is missing.
func (r Row) Value(name string) any {
	if k := r.table.position(name); k >= 0 {
		return r.table.columns[k].Value(r.index)
	}
	if r.asked != nil && !slices.Contains(*r.asked, name) {
		*r.asked = append(*r.asked, name)
	}
	return nil
}

// Text returns a cell as text.
func (r Row) Text(name string) string { return exact(r.Value(name)) }

// Float returns a cell as a float, or NaN.
func (r Row) Float(name string) float64 { return number(r.Value(name)) }

// Int returns a cell as an integer, or 0.
func (r Row) Int(name string) int { return integer(r.Value(name)) }

// Bool reports whether a cell is true.
func (r Row) Bool(name string) bool { return r.Value(name) == true }

// require returns a failed table if t has failed or lacks one of the columns, else nil.
func (t *Table) require(names ...string) *Table {
	if t == nil {
		return failed("a table is nil")
	}
	if t.err != nil {
		return t
	}
	for _, name := range names {
		if !t.Has(name) {
			return failed("no column %q; there are %s", name, strings.Join(t.Names(), ", "))
		}
	}
	return nil
}

// A Builder makes a table row by row. Each column takes its kind as in [Values].
type Builder struct {
	names []string
	cells [][]any
	wrong *Table
}

// NewBuilder starts a table with the given columns.
func NewBuilder(names ...string) *Builder {
	return &Builder{names: slices.Clone(names), cells: make([][]any, len(names))}
}

// Add appends a row of one value for each column; nil is missing.
func (b *Builder) Add(values ...any) *Builder {
	if len(values) != len(b.names) {
		b.wrong = failed("a row of %d values for %d columns", len(values), len(b.names))
		return b
	}
	for k, v := range values {
		b.cells[k] = append(b.cells[k], v)
	}
	return b
}

// Table returns the rows added so far.
func (b *Builder) Table() *Table {
	if b.wrong != nil {
		return b.wrong
	}
	columns := make([]Column, len(b.names))
	for k, name := range b.names {
		columns[k] = Values(name, b.cells[k])
	}
	return New(columns...)
}
