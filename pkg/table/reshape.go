package table

import (
	"math"
	"slices"
	"strconv"
)

// Groups are a table's rows, split by the values of key columns, in order of first appearance.
type Groups struct {
	table *Table
	keys  []string
	rows  [][]int
}

// Group splits the rows by the named columns.
func (t *Table) Group(keys ...string) Groups {
	if bad := t.require(keys...); bad != nil {
		return Groups{table: bad}
	}
	g := Groups{table: t, keys: keys}
	position := map[string]int{}
	for row, key := range t.keys(keys) {
		k, ok := position[key]
		if !ok {
			k, position[key] = len(g.rows), len(g.rows)
			g.rows = append(g.rows, nil)
		}
		g.rows[k] = append(g.rows[k], row)
	}
	return g
}

// keys gives each row a text that is equal only where the named cells are.
func (t *Table) keys(names []string) []string {
	keys := make([]string, t.Len())
	for _, name := range names {
		for row, text := range t.Strings(name) {
			keys[row] += strconv.Itoa(len(text)) + ":" + text
		}
	}
	return keys
}

// Tables returns each group as a table.
func (g Groups) Tables() []*Table {
	if g.table.err != nil {
		return []*Table{g.table}
	}
	tables := make([]*Table, len(g.rows))
	for k, rows := range g.rows {
		tables[k] = g.table.take(rows)
	}
	return tables
}

// A Summary reduces one column of each group to a number.
type Summary struct {
	Name   string                  // of the result
	Column string                  // to read; empty to read a zero for each row
	Reduce func([]float64) float64 // is given the values that are not missing, at least one
}

// Count is the number of rows, named "count".
func Count() Summary {
	return Summary{"count", "", func(v []float64) float64 { return float64(len(v)) }}
}

// Sum is a column's total, named "sum_column".
func Sum(column string) Summary { return Summary{"sum_" + column, column, sum} }

// Mean is a column's average, named "mean_column".
func Mean(column string) Summary {
	return Summary{"mean_" + column, column, func(v []float64) float64 { return sum(v) / float64(len(v)) }}
}

// Median is a column's middle value, named "median_column".
func Median(column string) Summary {
	return Summary{"median_" + column, column, func(v []float64) float64 {
		slices.Sort(v)
		return (v[(len(v)-1)/2] + v[len(v)/2]) / 2
	}}
}

// Min is a column's least value, named "min_column".
func Min(column string) Summary { return Summary{"min_" + column, column, slices.Min[[]float64]} }

// Max is a column's greatest value, named "max_column".
func Max(column string) Summary { return Summary{"max_" + column, column, slices.Max[[]float64]} }

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// Summarise returns one row for each group: its keys, then the summaries.
func (g Groups) Summarise(summaries ...Summary) *Table {
	out := g.heads()
	for _, s := range summaries {
		if s.Reduce == nil {
			return failed("the summary %q has no Reduce", s.Name)
		}
		values := make([]float64, g.table.Len())
		if s.Column != "" {
			if bad := g.table.require(s.Column); bad != nil {
				return bad
			}
			values = g.table.Floats(s.Column)
		}
		results := make([]float64, len(g.rows))
		for k, rows := range g.rows {
			results[k] = math.NaN()
			if present := slices.DeleteFunc(pick(values, rows), math.IsNaN); len(present) > 0 {
				results[k] = s.Reduce(present)
			}
		}
		out = out.With(Floats(s.Name, results))
	}
	return out
}

// heads returns each group's keys.
func (g Groups) heads() *Table {
	firsts := make([]int, len(g.rows))
	for k, rows := range g.rows {
		firsts[k] = rows[0]
	}
	return g.table.Select(g.keys...).take(firsts)
}

// Join pairs each row with every row of other that has the same keys, and drops
// rows that have none. A column of other whose name is taken gets "_right" added.
func (t *Table) Join(other *Table, keys ...string) *Table { return t.join(other, keys, false) }

// LeftJoin is [Table.Join], but keeps a row that has no partner, with missing values.
func (t *Table) LeftJoin(other *Table, keys ...string) *Table { return t.join(other, keys, true) }

func (t *Table) join(other *Table, keys []string, keepAll bool) *Table {
	for _, side := range []*Table{t, other} {
		if bad := side.require(keys...); bad != nil {
			return bad
		}
	}
	if len(keys) == 0 {
		return failed("a join needs a key column")
	}
	partners := map[string][]int{}
	for row, key := range other.keys(keys) {
		partners[key] = append(partners[key], row)
	}
	var left, right []int
	for row, key := range t.keys(keys) {
		matches := partners[key]
		if matches == nil && keepAll {
			matches = []int{-1}
		}
		for _, match := range matches {
			left, right = append(left, row), append(right, match)
		}
	}
	columns := t.take(left).columns
	for _, c := range other.Drop(keys...).take(right).columns {
		if t.Has(c.name) {
			c.name += "_right"
		}
		columns = append(columns, c)
	}
	return New(columns...)
}

// Pivot makes a long table wide: one row for each value of the keys, and one
// column for each value of the column names, filled from the column values.
func (t *Table) Pivot(names, values string, keys ...string) *Table {
	if bad := t.require(append([]string{names, values}, keys...)...); bad != nil {
		return bad
	}
	g := t.Group(keys...)
	groupOf := make([]int, t.Len())
	for k, rows := range g.rows {
		for _, row := range rows {
			groupOf[row] = k
		}
	}
	columns := g.heads().columns
	for _, rows := range t.Group(names).rows {
		name, source := t.Row(rows[0]).Text(names), slices.Repeat([]int{-1}, len(g.rows))
		for _, row := range rows {
			if earlier := source[groupOf[row]]; earlier >= 0 {
				return failed("rows %d and %d both fill one cell of column %q; add a key or summarise first", earlier, row, name)
			}
			source[groupOf[row]] = row
		}
		c := t.columns[t.position(values)].take(source)
		c.name = name
		columns = append(columns, c)
	}
	return New(columns...)
}

// Melt makes a wide table long, undoing [Table.Pivot]: every cell outside the
// keys becomes a row, with its column's name under names and itself under values.
func (t *Table) Melt(names, values string, keys ...string) *Table {
	if bad := t.require(keys...); bad != nil {
		return bad
	}
	var (
		rows   []int
		labels []string
		cells  []any
	)
	melted := t.Drop(keys...).columns
	for row := range t.Len() {
		for _, c := range melted {
			rows, labels, cells = append(rows, row), append(labels, c.name), append(cells, c.Value(row))
		}
	}
	return New(append(t.Select(keys...).take(rows).columns, Strings(names, labels), Values(values, cells))...)
}
