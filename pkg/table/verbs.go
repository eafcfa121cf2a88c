package table

import (
	"slices"
	"strconv"
	"strings"
)

// Select keeps the named columns, in that order.
func (t *Table) Select(names ...string) *Table {
	if bad := t.require(names...); bad != nil {
		return bad
	}
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = t.columns[t.position(name)]
	}
	return New(columns...)
}

// Drop removes the named columns.
func (t *Table) Drop(names ...string) *Table {
	if bad := t.require(names...); bad != nil {
		return bad
	}
	return New(slices.DeleteFunc(t.Columns(), func(c Column) bool { return slices.Contains(names, c.name) })...)
}

// Rename gives a column another name.
func (t *Table) Rename(from, to string) *Table {
	if bad := t.require(from); bad != nil {
		return bad
	}
	columns := t.Columns()
	columns[t.position(from)].name = to
	return New(columns...)
}

// With adds columns at the right; one whose name is taken replaces its namesake.
func (t *Table) With(columns ...Column) *Table {
	if t.err != nil {
		return t
	}
	all := t.Columns()
	for _, c := range columns {
		if k := t.position(c.name); k >= 0 {
			all[k] = c
		} else {
			all = append(all, c)
		}
	}
	return New(all...)
}

// Derive adds or replaces a column, computed from each row.
func (t *Table) Derive(name string, value func(Row) any) *Table {
	values := make([]any, t.Len())
	if bad := t.visit(func(r Row) { values[r.index] = value(r) }); bad != nil {
		return bad
	}
	return t.With(Values(name, values))
}

// Filter keeps the rows for which keep is true.
func (t *Table) Filter(keep func(Row) bool) *Table {
	var rows []int
	if bad := t.visit(func(r Row) {
		if keep(r) {
			rows = append(rows, r.index)
		}
	}); bad != nil {
		return bad
	}
	return t.take(rows)
}

// visit calls do on each row, and fails if do asks for a column that t lacks.
func (t *Table) visit(do func(Row)) *Table {
	var asked []string
	for i := range t.Len() {
		do(Row{t, i, &asked})
	}
	return t.require(asked...)
}

// Where keeps the rows whose cell in the named column is one of the values.
func (t *Table) Where(name string, values ...any) *Table {
	if bad := t.require(name); bad != nil {
		return bad
	}
	wanted := map[string]bool{}
	for _, v := range values {
		cell, _ := plain(v)
		wanted[exact(cell)] = true
	}
	return t.Filter(func(r Row) bool { return wanted[r.Text(name)] })
}

// Head keeps the first n rows.
func (t *Table) Head(n int) *Table { return t.take(sequence(max(0, min(n, t.Len())))) }

// Sort orders the rows by the named columns, ascending, or descending for a
// name written "-name". Equal rows keep their order, and missing values go last.
func (t *Table) Sort(names ...string) *Table {
	keys, signs := make([]Column, len(names)), make([]int, len(names))
	for k, name := range names {
		signs[k] = 1
		if rest, ok := strings.CutPrefix(name, "-"); ok && !t.Has(name) {
			name, signs[k] = rest, -1
		}
		if bad := t.require(name); bad != nil {
			return bad
		}
		keys[k] = t.columns[t.position(name)]
	}
	rows := sequence(t.Len())
	slices.SortFunc(rows, func(i, j int) int {
		for k, c := range keys {
			switch a, b := c.isMissing(i), c.isMissing(j); {
			case a && b:
			case a:
				return 1
			case b:
				return -1
			default:
				if order := c.compare(i, j); order != 0 {
					return signs[k] * order
				}
			}
		}
		return i - j
	})
	return t.take(rows)
}

// Round keeps so many significant digits of every float. Digits before the
// decimal point are never lost.
func (t *Table) Round(digits int) *Table {
	columns := t.Columns()
	for k, c := range columns {
		if c.kind != Float {
			continue
		}
		columns[k].floats = make([]float64, c.size)
		for i, v := range c.floats {
			text := strconv.FormatFloat(v, 'g', max(1, digits), 64)
			if strings.Contains(text, "e+") {
				text = strconv.FormatFloat(v, 'f', 0, 64)
			}
			columns[k].floats[i] = number(text)
		}
	}
	return &Table{columns, t.err}
}

// Concat stacks tables, matching columns by name. A column that one lacks is missing there.
func Concat(tables ...*Table) *Table {
	var names []string
	for _, t := range tables {
		if bad := t.require(); bad != nil {
			return bad
		}
		for _, name := range t.Names() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	columns := make([]Column, len(names))
	for k, name := range names {
		var cells []any
		for _, t := range tables {
			if t.Has(name) {
				cells = append(cells, convert(t, name, func(cell any) any { return cell })...)
			} else {
				cells = append(cells, make([]any, t.Len())...)
			}
		}
		columns[k] = Values(name, cells)
	}
	return New(columns...)
}

func (t *Table) take(rows []int) *Table {
	out := &Table{err: t.err}
	for _, c := range t.columns {
		out.columns = append(out.columns, c.take(rows))
	}
	return out
}

func sequence(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}
