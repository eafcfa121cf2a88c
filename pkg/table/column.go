package table

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// A Kind is the type of a column's values.
type Kind int

// The kinds of column.
const (
	String Kind = iota
	Int
	Float
	Bool
)

// A Column is a named list of values of one kind.
type Column struct {
	name    string
	kind    Kind
	size    int
	texts   []string  // of a String column
	ints    []int     // of an Int or Bool column
	floats  []float64 // of a Float column
	missing []bool    // nil if only NaNs are missing
}

// Strings makes a column of text.
func Strings(name string, values []string) Column {
	return Column{name: name, kind: String, size: len(values), texts: slices.Clone(values)}
}

// Ints makes a column of integers.
func Ints(name string, values []int) Column {
	return Column{name: name, kind: Int, size: len(values), ints: slices.Clone(values)}
}

// Floats makes a column of floats.
func Floats(name string, values []float64) Column {
	return Column{name: name, kind: Float, size: len(values), floats: slices.Clone(values)}
}

// Bools makes a column of booleans.
func Bools(name string, values []bool) Column {
	c := Column{name: name, kind: Bool, size: len(values), ints: make([]int, len(values))}
	for i, v := range values {
		if v {
			c.ints[i] = 1
		}
	}
	return c
}

// Values makes a column of the narrowest kind that holds all values: integers
// among floats become floats, and any other mixture becomes text. A nil is missing.
func Values(name string, values []any) Column {
	cells := make([]any, len(values))
	c := Column{name: name, size: len(values), missing: make([]bool, len(values))}
	seen := false
	for i, v := range values {
		var kind Kind
		cells[i], kind = plain(v)
		switch c.missing[i] = cells[i] == nil; {
		case v == nil:
		case !seen || kind == c.kind:
			c.kind, seen = kind, true
		case kind.numeric() && c.kind.numeric():
			c.kind = Float
		default:
			c.kind = String
		}
	}
	for _, cell := range cells {
		switch c.kind {
		case String:
			c.texts = append(c.texts, exact(cell))
		case Float:
			c.floats = append(c.floats, number(cell))
		default:
			n, _ := cell.(int)
			if cell == true {
				n = 1
			}
			c.ints = append(c.ints, n)
		}
	}
	return c
}

func (k Kind) numeric() bool { return k == Int || k == Float }

// plain turns any value into nil, a string, an int, a float64 or a bool.
func plain(v any) (any, Kind) {
	if s, ok := v.(fmt.Stringer); ok {
		return fmt.Sprint(s), String
	}
	switch r := reflect.ValueOf(v); {
	case v == nil:
		return nil, String
	case r.CanInt():
		return int(r.Int()), Int
	case r.CanUint() && r.Uint() <= math.MaxInt:
		return int(r.Uint()), Int
	case r.CanFloat() && math.IsNaN(r.Float()):
		return nil, Float
	case r.CanFloat():
		return r.Float(), Float
	case r.Kind() == reflect.Bool:
		return r.Bool(), Bool
	}
	return fmt.Sprint(v), String
}

// Name returns the column's name.
func (c Column) Name() string { return c.name }

// Kind returns the type of the column's values.
func (c Column) Kind() Kind { return c.kind }

// Len returns the number of values.
func (c Column) Len() int { return c.size }

// Value returns value i as a string, int, float64 or bool, or nil if it is missing.
func (c Column) Value(i int) any {
	switch {
	case c.isMissing(i):
		return nil
	case c.kind == String:
		return c.texts[i]
	case c.kind == Float:
		return c.floats[i]
	case c.kind == Bool:
		return c.ints[i] != 0
	}
	return c.ints[i]
}

func (c Column) isMissing(i int) bool {
	return i < 0 || i >= c.size || c.missing != nil && c.missing[i] || c.kind == Float && math.IsNaN(c.floats[i])
}

// take returns the given rows; row -1 is missing.
func (c Column) take(rows []int) Column {
	out := Column{name: c.name, kind: c.kind, size: len(rows), missing: make([]bool, len(rows)),
		texts: pick(c.texts, rows), ints: pick(c.ints, rows), floats: pick(c.floats, rows)}
	for i, row := range rows {
		out.missing[i] = c.isMissing(row)
	}
	return out
}

func pick[T any](values []T, rows []int) []T {
	if len(values) == 0 {
		return nil
	}
	out := make([]T, len(rows))
	for i, row := range rows {
		if row >= 0 {
			out[i] = values[row]
		}
	}
	return out
}

// compare orders two values that are not missing.
func (c Column) compare(i, j int) int {
	switch c.kind {
	case String:
		return cmp.Compare(c.texts[i], c.texts[j])
	case Float:
		return cmp.Compare(c.floats[i], c.floats[j])
	}
	return cmp.Compare(c.ints[i], c.ints[j])
}

// number reads a cell as a float: NaN if it is missing or is text of another sort.
func number(cell any) float64 {
	switch v := cell.(type) {
	case float64:
		return v
	case int:
		return float64(v)
	case bool:
		if v {
			return 1
		}
		return 0
	case string:
		if x, err := strconv.ParseFloat(v, 64); err == nil {
			return x
		}
	}
	return math.NaN()
}

// exact writes a cell so that it reads back the same.
func exact(cell any) string {
	switch v := cell.(type) {
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case bool:
		return strconv.FormatBool(v)
	case float64:
		if size := math.Abs(v); size >= 1 && size < 1e15 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return ""
}
