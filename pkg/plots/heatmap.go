package plots

import (
	"cmp"
	"errors"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/phenowalk/phenowalk/pkg/table"
)

// Heatmap colours the cell of each row's categories X and Y by its Value: a
// number, or text, whose kinds go from light to dark in alphabetical order. A
// cell with no row or no value stays blank.
func Heatmap(t *table.Table, ch Chart) *Figure {
	if ch.Value == "" {
		return failed(errors.New("a heatmap needs the column Value"))
	}
	kind := axes{xNamed: true, yNamed: true}
	d, err := ch.read(t, kind)
	if err != nil {
		return failed(err)
	}
	shade, written := numberShades, len(d.xs) <= 6 && len(d.ys) <= 12 // few cells have room for their numbers
	if t.Select(ch.Value).Columns()[0].Kind() == table.String {
		shade, written = textShades, false
	}
	colours, legend := shade(t, ch.Value)
	p := ch.frame(d, kind, false)
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		fill(c, rgb(0xf6f6f6), c.Rectangle)
		for _, pt := range d.points {
			if colours[pt.row] != nil {
				fill(c, colours[pt.row], box(x(pt.x-0.5), y(pt.y-0.5), x(pt.x+0.5), y(pt.y+0.5)))
			}
			if colours[pt.row] != nil && written {
				style := lettering(7.5)
				if red, _, _, _ := colours[pt.row].RGBA(); red < 0x4800 {
					style.Color = white
				}
				write(c, style, vg.Point{X: x(pt.x), Y: y(pt.y)}, strconv.FormatFloat(t.Row(pt.row).Float(ch.Value), 'g', 3, 64))
			}
		}
		rule := draw.LineStyle{Color: white, Width: 0.7}
		for i := range d.xs {
			c.StrokeLine2(rule, x(float64(i)-0.5), c.Min.Y, x(float64(i)-0.5), c.Max.Y)
		}
		for i := range d.ys {
			c.StrokeLine2(rule, c.Min.X, y(float64(i)-0.5), c.Max.X, y(float64(i)-0.5))
		}
	}))
	columns, rows := vg.Length(len(d.xs)), vg.Length(len(d.ys))
	cell, below := max(11, min(36, 240/columns)), vg.Length(10)
	if names := widest(lettering(8), d.xs); names > cell-3 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, text.XRight, text.YCenter
		below = names
	}
	width, height := widest(lettering(8), d.ys)+columns*cell+24, rows*max(10.5, min(26, 160/rows))+below+24
	return newFigure(p, ch.Title, max(width, 200), height, legend)
}

func numberShades(t *table.Table, column string) ([]color.Color, []look) {
	values, colours := t.Floats(column), make([]color.Color, t.Len())
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsNaN(v - v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if low > high {
		return colours, nil
	}
	span := cmp.Or(high-low, 1)
	for i, v := range values {
		if !math.IsNaN(v) {
			colours[i] = ramp(min(1, max(0, (v-low)/span)))
		}
	}
	var legend []look
	for _, tick := range roundTicks(low, low+span) {
		legend = append(legend, look{name: tick.Label, colour: ramp((tick.Value - low) / span)})
	}
	if len(legend) > 0 {
		legend[len(legend)-1].name += "   " + printable(column, 40)
	}
	return colours, legend
}

func textShades(t *table.Table, column string) ([]color.Color, []look) {
	values, colours := t.Strings(column), make([]color.Color, t.Len())
	kinds := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(values))), func(v string) bool { return v == "" })
	legend := make([]look, len(kinds))
	for k, name := range kinds {
		legend[k] = look{name: printable(name, 64), colour: ramp((float64(k) + 0.7) / (float64(len(kinds)) - 0.3))}
	}
	for i, v := range values {
		if k, ok := slices.BinarySearch(kinds, v); ok {
			colours[i] = legend[k].colour
		}
	}
	return colours, legend
}
