package plots

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Figure is one or more panels under a shared legend.
type Figure struct {
	Title string // above everything
	Note  string // in small print below

	// Width and Height are those of the panels together, in points; titles, legend and note add to the height.
	Width, Height vg.Length

	panels []panel
	legend []look
	err    error
}

// A panel is a plot and its place, in shares of the figure's width and height from the top left.
type panel struct {
	plot       *plot.Plot
	x, y, w, h vg.Length
}

func newFigure(p *plot.Plot, title string, width, height vg.Length, legend []look) *Figure {
	named := slices.DeleteFunc(slices.Clone(legend), func(l look) bool { return l.name == "" })
	return &Figure{Title: title, Width: width, Height: height, panels: []panel{{p, 0, 0, 1, 1}}, legend: named}
}

func failed(err error) *Figure {
	return &Figure{Width: 400, Height: 30, Note: "plots: " + err.Error(), err: fmt.Errorf("plots: %w", err)}
}

// Err returns the mistake, if any, that kept the figure from being drawn.
func (f *Figure) Err() error { return f.err }

// Plot hands out the gonum plot of the first panel, to restyle or add to.
func (f *Figure) Plot() *plot.Plot {
	if len(f.panels) == 0 {
		return newPlot()
	}
	return f.panels[0].plot
}

// Plots hands out the gonum plot of every panel.
func (f *Figure) Plots() []*plot.Plot {
	plots := make([]*plot.Plot, len(f.panels))
	for i, p := range f.panels {
		plots[i] = p.plot
	}
	return plots
}

// Grid sets figures in rows of so many columns, under one legend. Their titles
// become those of the panels, lettered from A. Give the figures their series in
// the same order, so that the legend fits them all.
func Grid(columns int, figures ...*Figure) *Figure {
	if columns < 1 || len(figures) == 0 || slices.Contains(figures, nil) {
		return failed(errors.New("a grid needs a column and figures, none of them nil"))
	}
	const gap, titleHeight = 14, 18
	grid, letter := &Figure{}, 'A'
	for row := range slices.Chunk(figures, columns) {
		var x, height vg.Length
		for _, f := range row {
			height = max(height, f.Height+titleHeight)
		}
		for _, f := range row {
			if f.err != nil {
				return f
			}
			for _, p := range f.panels {
				copied := *p.plot
				if len(f.panels) == 1 {
					copied.Title.Text, copied.Title.Padding = fmt.Sprintf("%c   %s", letter, printable(f.Title, 80)), 6
					letter++
				}
				grid.panels = append(grid.panels, panel{&copied, x + p.x*f.Width, grid.Height + p.y*height, p.w * f.Width, p.h * height})
			}
			for _, l := range f.legend {
				if !slices.ContainsFunc(grid.legend, func(have look) bool { return have.name == l.name }) {
					grid.legend = append(grid.legend, l)
				}
			}
			x += f.Width + gap
		}
		grid.Width, grid.Height = max(grid.Width, x-gap), grid.Height+height+gap
	}
	grid.Height -= gap
	for i, p := range grid.panels {
		grid.panels[i] = panel{p.plot, p.x / grid.Width, p.y / grid.Height, p.w / grid.Width, p.h / grid.Height}
	}
	return grid
}

const margin, legendRow, swatch vg.Length = 10, 13, 16

// Size returns the size of the whole figure, in points.
func (f *Figure) Size() (width, height vg.Length) {
	_, title := f.block(f.Title, bold(11))
	_, note := f.block(f.Note, lettering(8))
	_, legend := f.legendPlaces()
	return f.Width + 2*margin, f.Height + 2*margin + title + legend + note
}

// block wraps text to the figure's width, and returns the height that it needs.
func (f *Figure) block(label string, style text.Style) (string, vg.Length) {
	if label = wrapped(style, printable(label, 600), f.Width); label == "" {
		return "", 0
	}
	return label, style.Rectangle(label).Size().Y + 6
}

// legendPlaces flows the legend's entries into rows, measured from its top left.
func (f *Figure) legendPlaces() (places []vg.Point, height vg.Length) {
	var at vg.Point
	for _, l := range f.legend {
		width := swatch + 4 + lettering(8.5).Width(l.name)
		if at.X > 0 && at.X+width > f.Width {
			at = vg.Point{Y: at.Y - legendRow}
		}
		places, height = append(places, at), legendRow+8-at.Y
		at.X += width + 11
	}
	return places, height
}

// Draw draws the figure on a gonum canvas, which should be of the figure's [Figure.Size].
func (f *Figure) Draw(c draw.Canvas) {
	fill(c, white, c.Rectangle)
	c = draw.Crop(c, margin, -margin, margin, -margin)

	style := bold(11)
	style.XAlign, style.YAlign = text.XLeft, text.YTop
	title, height := f.block(f.Title, style)
	c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y}, title)
	c.Max.Y -= height

	style = lettering(8)
	style.XAlign, style.YAlign, style.Color = text.XLeft, text.YBottom, muted
	note, height := f.block(f.Note, style)
	c.FillText(style, c.Min, note)
	c.Min.Y += height

	places, height := f.legendPlaces()
	for i, l := range f.legend {
		l.drawKey(c, places[i].Add(vg.Point{X: c.Min.X, Y: c.Max.Y - legendRow/2}))
	}
	c.Max.Y -= height

	size := c.Size()
	for _, p := range f.panels {
		left, top := c.Min.X+p.x*size.X, c.Max.Y-p.y*size.Y
		copied := *p.plot // gonum writes to a plot as it draws, and a figure may be drawn twice at once
		copied.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: box(left, top, left+p.w*size.X, top-p.h*size.Y)})
	}
}

func (l look) drawKey(c draw.Canvas, at vg.Point) {
	centre := at.Add(vg.Point{X: swatch / 2})
	if l.line {
		c.StrokeLine2(l.stroke(), at.X, at.Y, at.X+swatch, at.Y)
	}
	if l.shape != nil {
		c.DrawGlyphNoClip(l.glyph(), centre)
	} else if !l.line {
		fill(c, l.colour, around(centre, vg.Point{X: swatch - 2, Y: 8}))
	}
	style := lettering(8.5)
	style.XAlign = text.XLeft
	write(c, style, at.Add(vg.Point{X: swatch + 4}), l.name)
}
