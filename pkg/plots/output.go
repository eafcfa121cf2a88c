package plots

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/phenowalk/phenowalk/internal/atomicfile"
)

const (
	pngDPI  = 192
	maxSide = 6000 // points; a square PNG of that side takes a gigabyte to draw
)

// Write writes the figure as "svg", "png" or "pdf".
func (f *Figure) Write(w io.Writer, format string) error {
	if f.err != nil {
		return f.err
	}
	content, err := f.render(format)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

// Save writes the figure to a file, whole or not at all, in the format that its extension names.
func (f *Figure) Save(path string) error {
	var content bytes.Buffer
	if err := f.Write(&content, strings.TrimPrefix(filepath.Ext(path), ".")); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content.Bytes())
}

// SVG is how a notebook shows the figure. A figure that failed shows its error.
func (f *Figure) SVG() string { return string(f.display("svg")) }

// PNG is the figure for a notebook that shows no SVG.
func (f *Figure) PNG() []byte { return f.display("png") }

// String describes the figure in a line.
func (f *Figure) String() string {
	if f.err != nil {
		return f.err.Error()
	}
	return strings.TrimSuffix("Figure: "+f.Title, ": ")
}

func (f *Figure) display(format string) []byte {
	content, err := f.render(format)
	if err != nil {
		content, _ = failed(err).render(format) // a line of text always draws
	}
	return content
}

func (f *Figure) render(format string) (content []byte, err error) {
	defer func() { // gonum panics on what it cannot draw, such as a restyled log axis that reaches zero
		if r := recover(); r != nil {
			err = fmt.Errorf("plots: %v", r)
		}
	}()
	width, height := f.Size()
	if drawable := f.Width > 0 && f.Height > 0 && max(width, height) <= maxSide; !drawable {
		return nil, fmt.Errorf("plots: cannot draw a figure of %.0f by %.0f points; the limit is %d a side", width, height, maxSide)
	}
	var canvas vg.CanvasWriterTo
	switch format = strings.ToLower(format); format {
	case "svg":
		canvas = vgsvg.New(width, height)
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}
	case "pdf":
		canvas = outlined{vgpdf.New(width, height)}
	default:
		return nil, fmt.Errorf("plots: unknown format %q; use svg, png or pdf", format)
	}
	f.Draw(draw.New(canvas))
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, fmt.Errorf("plots: %w", err)
	}
	if format == "svg" { // name the fonts of the same metrics, for readers who lack ours
		const family = `style="font-family:Liberation Sans`
		return bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")), nil
	}
	return out.Bytes(), nil
}

// outlined draws text as shapes, as gonum's PDF canvas has neither bold nor Greek letters.
type outlined struct{ *vgpdf.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, label string) {
	const em = 1000
	scale := face.Font.Size / (64 * em)
	var buffer sfnt.Buffer
	for i, r := range label {
		origin := at.Add(vg.Point{X: face.Width(label[:i]+string(r)) - face.Width(string(r))})
		glyph, _ := face.Face.GlyphIndex(&buffer, r) // on failure, the font's sign for a missing glyph
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		var path vg.Path
		for _, s := range segments {
			point := func(k int) vg.Point {
				return origin.Add(vg.Point{X: vg.Length(s.Args[k].X) * scale, Y: -vg.Length(s.Args[k].Y) * scale})
			}
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(point(0))
			case sfnt.SegmentOpLineTo:
				path.Line(point(0))
			case sfnt.SegmentOpQuadTo:
				quadTo(&path, point(0), point(1))
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(point(0), point(1), point(2))
			}
		}
		if len(path) > 0 {
			c.Fill(path)
		}
	}
}

// quadTo adds a quadratic curve as a cubic one, which every canvas draws alike.
func quadTo(path *vg.Path, control, end vg.Point) {
	start := (*path)[len(*path)-1].Pos
	path.CubeTo(between(start, control, 2.0/3), between(end, control, 2.0/3), end)
}

func between(a, b vg.Point, share vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(share)) }
