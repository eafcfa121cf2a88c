package plots

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/phenowalk/phenowalk/pkg/table"
)

// Bars draws a group of upright bars for each category in X, one for each
// series, with a whisker from Low to High if those are given.
func Bars(t *table.Table, ch Chart) *Figure {
	kind := axes{xNamed: true}
	d, err := ch.read(t, kind)
	if err != nil {
		return failed(err)
	}
	for i, name := range d.xs {
		d.xs[i] = wrapped(lettering(8), name, 64)
	}
	styles, places := looks(d.series, false, false), d.places(func(pt point) float64 { return pt.x })
	p := ch.frame(d, kind, true)
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		height := func(v float64) vg.Length { return y(min(max(v, p.Y.Min), p.Y.Max)) }
		for i, pt := range d.points {
			at := places[i]
			fill(c, styles[pt.series].colour, box(x(at.centre-0.45*at.width), height(0), x(at.centre+0.45*at.width), height(pt.y)))
			if pt.hasInterval() {
				c.StrokeLine2(draw.LineStyle{Color: ink, Width: 0.6}, x(at.centre), height(pt.low), x(at.centre), height(pt.high))
			}
		}
	}))
	width := vg.Length(len(d.xs))*max(widest(lettering(8), d.xs)+6, 4*vg.Length(len(d.series))) + 45
	return newFigure(p, ch.Title, max(panelWidth, width), panelHeight, styles)
}

// A place is where a point stands within its category, in units of categories.
type place struct{ centre, width float64 }

// places sets the points of each category side by side, in the order of their series.
func (d data) places(category func(point) float64) []place {
	present, most := map[float64][]int{}, 1
	for _, pt := range d.points {
		series := append(present[category(pt)], pt.series)
		slices.Sort(series)
		present[category(pt)] = slices.Compact(series)
		most = max(most, len(present[category(pt)]))
	}
	places, width := make([]place, len(d.points)), 0.8/float64(most)
	for i, pt := range d.points {
		series := present[category(pt)]
		places[i] = place{category(pt) + width*(float64(slices.Index(series, pt.series))-float64(len(series)-1)/2), width}
	}
	return places
}

// Intervals lists the categories in Y down the page, and marks each series' X
// with a line from Low to High. Without a Series, a category that names a method has its colour.
func Intervals(t *table.Table, ch Chart) *Figure {
	kind := axes{yNamed: true}
	d, err := ch.read(t, kind)
	if err != nil {
		return failed(err)
	}
	styles, places := looks(d.series, false, true), d.places(func(pt point) float64 { return pt.y })
	p := ch.frame(d, kind, false)
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		for i := 1; i < len(d.ys); i++ {
			c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.5}, c.Min.X, y(float64(i)-0.5), c.Max.X, y(float64(i)-0.5))
		}
		for i, pt := range d.points {
			style, level := styles[pt.series], y(places[i].centre)
			if own, ok := reservedFor(d.ys[int(pt.y)]); ok && ch.Series == "" {
				style.colour = own
			}
			if style.dashes = nil; pt.hasInterval() {
				c.StrokeLines(style.stroke(), c.ClipLinesX([]vg.Point{{X: x(pt.low), Y: level}, {X: x(pt.high), Y: level}})...)
			}
			c.DrawGlyph(style.glyph(), vg.Point{X: x(pt.x), Y: level})
		}
	}))
	return d.sideways(p, ch.Title, max(15, vg.Length(6/places[0].width)), styles)
}

// Stacked lists the categories in Y down the page, and lays each one's X end to
// end, in shades from dark to light. It suits series that have an order.
func Stacked(t *table.Table, ch Chart) *Figure {
	kind := axes{yNamed: true}
	ch.LogX = false
	d, err := ch.read(t, kind)
	if err != nil {
		return failed(err)
	}
	styles, ends := make([]look, len(d.series)), make([]float64, len(d.ys))
	for s, name := range d.series {
		styles[s] = look{name: name, colour: ramp(1 - float64(s)/float64(max(1, len(styles)-1)))}
	}
	for i, pt := range d.points {
		start := ends[int(pt.y)]
		ends[int(pt.y)] += pt.x
		d.points[i].low, d.points[i].high = start, start+pt.x
	}
	p := ch.frame(d, kind, true)
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		for _, pt := range d.points {
			fill(c, styles[pt.series].colour, box(x(pt.low), y(pt.y-0.38), x(pt.high), y(pt.y+0.38)))
		}
	}))
	return d.sideways(p, ch.Title, 14, styles)
}

// sideways sizes a figure whose categories run down the page.
func (d data) sideways(p *plot.Plot, title string, row vg.Length, legend []look) *Figure {
	return newFigure(p, title, max(panelWidth, widest(lettering(8), d.ys)+240), vg.Length(len(d.ys))*row+36, legend)
}
