package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Kind is what a node stands for, which sets its shape and colour.
type Kind int

// The kinds of node.
const (
	Gene Kind = iota
	Disease
	Step // of a flow chart
)

// A Node is a labelled box.
type Node struct {
	Label    string
	Kind     Kind
	Emphasis bool // for the query or the answer
	Column   int  // nodes stand in columns, the lowest at the left
}

// An Edge joins the nodes at positions A and B.
type Edge struct {
	A, B   int
	Weight float64 // sets the width, relative to the heaviest edge; zero for a plain line
	Dashed bool
	Arrow  bool   // points at B
	Label  string // written where there is room
}

const (
	maxNodes                     = 300
	nodeGap, columnGap vg.Length = 14, 56
)

// Network draws nodes in their columns, reordered within each to keep edges short.
func Network(title string, nodes []Node, edges []Edge) *Figure {
	if len(nodes) == 0 || len(nodes) > maxNodes {
		return failed(fmt.Errorf("a network picture takes 1 to %d nodes, not %d", maxNodes, len(nodes)))
	}
	for _, e := range edges {
		if min(e.A, e.B) < 0 || max(e.A, e.B) >= len(nodes) {
			return failed(fmt.Errorf("the edge from %d to %d lies outside %d nodes", e.A, e.B, len(nodes)))
		}
	}
	g := layOut(nodes, slices.DeleteFunc(slices.Clone(edges), func(e Edge) bool { return e.A == e.B }))
	p := newPlot()
	p.HideAxes()
	p.X.Padding, p.Y.Padding = 0, 0
	p.Add(painter(func(c draw.Canvas, _ *plot.Plot) { g.draw(c) }))
	var legend []look
	for kind, name := range []string{Gene: "gene", Disease: "disease"} {
		if slices.ContainsFunc(nodes, func(n Node) bool { return n.Kind == Kind(kind) }) {
			legend = append(legend, look{name: name, colour: blend(Kind(kind).colour(), white, 0.7)})
		}
	}
	return newFigure(p, title, max(g.size.X, 200), g.size.Y, legend)
}

func (k Kind) colour() color.NRGBA {
	switch k {
	case Gene:
		return rgb(0x1f6fa8)
	case Disease:
		return rgb(0xa8600f)
	}
	return muted
}

func (n Node) style() text.Style {
	if !n.Emphasis {
		return lettering(8)
	}
	style := bold(8)
	style.Color = white
	return style
}

// A graph is a network that has been laid out around the origin.
type graph struct {
	nodes []placed
	edges []Edge
	size  vg.Point
}

type placed struct {
	Node
	at, size vg.Point
	row      int
	outward  vg.Length // the side, -1 or 1, on which arcs within its column bulge
}

func layOut(nodes []Node, edges []Edge) graph {
	g := graph{nodes: make([]placed, len(nodes)), edges: edges}
	var numbers []int
	for i, n := range nodes {
		n.Label = wrapped(n.style(), printable(n.Label, 90), 112)
		g.nodes[i] = placed{Node: n, size: n.style().Rectangle(n.Label).Size().Add(vg.Point{X: 12, Y: 6})}
		numbers = append(numbers, n.Column)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	columns := make([][]int, len(numbers))
	for i, n := range nodes {
		k := slices.Index(numbers, n.Column)
		columns[k], g.nodes[i].Column = append(columns[k], i), k
	}
	g.untangle(columns)
	widths, heights := make([]vg.Length, len(columns)), make([]vg.Length, len(columns))
	for k, column := range columns {
		for _, i := range column {
			widths[k], heights[k] = max(widths[k], g.nodes[i].size.X), heights[k]+g.nodes[i].size.Y+nodeGap
		}
	}
	g.size.Y = slices.Max(heights)
	for k, column := range columns {
		spare := min((g.size.Y-heights[k])/vg.Length(len(column)), 30)
		y := (heights[k] + spare*vg.Length(len(column))) / 2
		if g.nodes[column[0]].Kind == Step { // a flow chart hangs from the top
			spare, y = 0, g.size.Y/2
		}
		for _, i := range column {
			n := &g.nodes[i]
			n.size.X, n.outward = widths[k], vg.Length(min(2*k-1, 1))
			n.at = vg.Point{X: g.size.X + widths[k]/2, Y: y - (n.size.Y+nodeGap+spare)/2}
			y -= n.size.Y + nodeGap + spare
		}
		g.size.X += widths[k] + columnGap
	}
	left, right := vg.Length(0), g.size.X-columnGap
	for _, e := range edges {
		middle := g.route(e).at(0.5)
		left, right = min(left, middle.X), max(right, middle.X)
		g.size.Y = max(g.size.Y, 2*middle.Y+8, 8-2*middle.Y)
	}
	for i := range g.nodes {
		g.nodes[i].at.X -= (left + right) / 2
	}
	g.size.X = right - left + 8
	return g
}

// untangle swaps nodes within columns for as long as that shortens the edges.
func (g graph) untangle(columns [][]int) {
	level, neighbours := make([]float64, len(g.nodes)), make([][]int, len(g.nodes))
	for _, column := range columns {
		for row, i := range column {
			level[i] = float64(row) - float64(len(column)-1)/2
		}
	}
	for _, e := range g.edges {
		neighbours[e.A], neighbours[e.B] = append(neighbours[e.A], e.B), append(neighbours[e.B], e.A)
	}
	strain := func(i int) (sum float64) {
		for _, j := range neighbours[i] {
			sum += (level[i] - level[j]) * (level[i] - level[j])
		}
		return sum
	}
	for improved := true; improved; {
		improved = false
		for _, column := range columns {
			for a := range column {
				for b := range a {
					i, j := column[a], column[b]
					before := strain(i) + strain(j)
					if level[i], level[j] = level[j], level[i]; strain(i)+strain(j) < before {
						column[a], column[b], improved = j, i, true
					} else {
						level[i], level[j] = level[j], level[i]
					}
				}
			}
		}
	}
	for _, column := range columns {
		for row, i := range column {
			g.nodes[i].row = row
		}
	}
}

// A curve is quadratic.
type curve struct{ start, control, end vg.Point }

func (c curve) at(share vg.Length) vg.Point {
	return between(between(c.start, c.control, share), between(c.control, c.end, share), share)
}

// route runs straight between neighbouring boxes, and around any boxes in between.
func (g graph) route(e Edge) curve {
	a, b := g.nodes[e.A], g.nodes[e.B]
	towards := func(from, to vg.Length) vg.Length { return vg.Length(math.Copysign(0.5, float64(to-from))) }
	rows := vg.Length(max(a.row-b.row, b.row-a.row))
	var c curve
	switch {
	case a.Column != b.Column:
		side := towards(a.at.X, b.at.X)
		c.start, c.end = a.at.Add(vg.Point{X: side * a.size.X}), b.at.Sub(vg.Point{X: side * b.size.X})
	case rows == 1:
		side := towards(a.at.Y, b.at.Y)
		c.start, c.end = a.at.Add(vg.Point{Y: side * a.size.Y}), b.at.Sub(vg.Point{Y: side * b.size.Y})
	default:
		side := vg.Point{X: a.outward * a.size.X / 2}
		c.start, c.end = a.at.Add(side), b.at.Add(side)
		c.control = between(c.start, c.end, 0.5).Add(vg.Point{X: a.outward * min(12*rows, 80)})
		return c
	}
	straight := between(c.start, c.end, 0.5)
	for _, bend := range []vg.Length{0, 20, -20, 40, -40, 70, -70, 110, -110, 160, -160, 0} {
		if c.control = straight.Add(vg.Point{Y: bend}); !g.blocks(c) {
			break
		}
	}
	return c
}

// blocks reports whether a curve passes behind a box.
func (g graph) blocks(c curve) bool {
	for share := vg.Length(0.02); share < 0.99; share += 0.02 {
		at := c.at(share)
		for _, n := range g.nodes {
			if d := at.Sub(n.at); max(d.X, -d.X) < n.size.X/2 && max(d.Y, -d.Y) < n.size.Y/2 {
				return true
			}
		}
	}
	return false
}

func (g graph) draw(c draw.Canvas) {
	c.Push()
	defer c.Pop()
	c.Translate(c.Center())
	bounds, heaviest := around(vg.Point{}, c.Size()), 0.0
	for _, e := range g.edges {
		if e.Weight > heaviest && !math.IsInf(e.Weight, 1) {
			heaviest = e.Weight
		}
	}
	for _, e := range g.edges {
		line := draw.LineStyle{Color: muted, Width: 0.8}
		if e.Weight > 0 && e.Weight <= heaviest {
			line.Width = 0.5 + 2*vg.Length(e.Weight/heaviest)
		}
		if e.Dashed {
			line.Dashes = []vg.Length{3.5, 2.5}
		}
		route := g.route(e)
		var path vg.Path
		path.Move(route.start)
		quadTo(&path, route.control, route.end)
		c.SetLineStyle(line)
		c.Stroke(path)
		if back := route.control.Sub(route.end); e.Arrow {
			back = back.Scale(5 / vg.Length(math.Hypot(float64(back.X), float64(back.Y))))
			wing := vg.Point{X: -back.Y / 2, Y: back.X / 2}
			c.FillPolygon(muted, []vg.Point{route.end, route.end.Add(back).Add(wing), route.end.Add(back).Sub(wing)})
		}
	}
	var taken space
	for _, n := range g.nodes {
		n.draw(c)
		taken = append(taken, around(n.at, n.size))
	}
	for _, e := range g.edges {
		label, style := printable(e.Label, 30), lettering(7)
		for _, share := range []vg.Length{0.5, 0.35, 0.65, 0.25, 0.75} {
			at := g.route(e).at(share)
			if room := around(at, vg.Point{X: style.Width(label) + 3, Y: 8}); label != "" && taken.claim(room, bounds) {
				fill(c, white, room)
				write(c, style, at, label)
				break
			}
		}
	}
}

func (n placed) draw(c draw.Canvas) {
	r, radius := around(n.at, n.size), vg.Length(1.5)
	if n.Kind == Gene {
		radius = 7
	}
	corners := []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	steps := []vg.Point{{X: radius}, {Y: radius}, {X: -radius}, {Y: -radius}}
	var outline vg.Path
	outline.Move(corners[3].Add(steps[3]))
	for k, corner := range corners {
		outline.Line(corner.Sub(steps[(k+3)%4]))
		quadTo(&outline, corner, corner.Add(steps[k]))
	}
	outline.Close()
	if c.SetColor(blend(n.Kind.colour(), white, 0.82)); n.Emphasis {
		c.SetColor(n.Kind.colour())
	}
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: n.Kind.colour(), Width: 0.6})
	c.Stroke(outline)
	write(c, n.style(), n.at, n.Label)
}
