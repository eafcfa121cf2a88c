package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/phenowalk/phenowalk/pkg/table"
)

// A Chart says which columns of a table to draw. Categories and series keep the
// order of their first rows. A row with a missing or infinite number is left out.
type Chart struct {
	Title string

	X, Y      string // the columns along each axis
	Series    string // optional: the column that tells lines, bars or points apart
	Low, High string // optional: the ends of an interval around each value
	Label     string // for Scatter, optional: the column that names each point
	Value     string // for Heatmap: the column that colours each cell

	XLabel, YLabel string // default to the names of numeric columns
	LogX, LogY     bool   // a value that is not positive is then left out
}

// A point is one row of the table. On an axis of categories, x or y is a position.
type point struct {
	x, y, low, high float64
	series, row     int
}

// data is a table, read as a chart says.
type data struct {
	points         []point
	xs, ys, series []string // the categories
}

// axes says which of a chart's axes hold categories.
type axes struct{ xNamed, yNamed bool }

func (ch Chart) read(t *table.Table, kind axes) (data, error) {
	if t == nil || ch.X == "" || ch.Y == "" {
		return data{}, errors.New("a chart needs a table, and its columns X and Y")
	}
	for _, name := range []string{ch.X, ch.Y, ch.Series, ch.Low, ch.High, ch.Label, ch.Value} {
		if err := t.Select(name).Err(); name != "" && err != nil {
			return data{}, err
		}
	}
	var d data
	coordinates := func(column string, named, log bool, names *[]string) []float64 {
		if column == "" {
			return slices.Repeat([]float64{math.NaN()}, t.Len())
		}
		values, position := t.Floats(column), map[string]int{}
		for i, v := range values {
			if named {
				name := t.Row(i).Text(column)
				if _, seen := position[name]; !seen {
					position[name], *names = len(*names), append(*names, printable(name, 64))
				}
				values[i] = float64(position[name])
			} else if math.IsInf(v, 0) || log && v <= 0 {
				values[i] = math.NaN()
			}
		}
		return values
	}
	xs, ys := coordinates(ch.X, kind.xNamed, ch.LogX, &d.xs), coordinates(ch.Y, kind.yNamed, ch.LogY, &d.ys)
	log := ch.LogY && !kind.yNamed || ch.LogX && kind.yNamed
	lows, highs := coordinates(ch.Low, false, log, nil), coordinates(ch.High, false, log, nil)
	series := make([]float64, t.Len())
	if ch.Series != "" {
		series = coordinates(ch.Series, true, false, &d.series)
	} else {
		d.series = []string{""}
	}
	for i := range xs {
		if !math.IsNaN(xs[i] + ys[i]) {
			d.points = append(d.points, point{xs[i], ys[i], lows[i], highs[i], int(series[i]), i})
		}
	}
	if len(d.points) == 0 {
		return data{}, fmt.Errorf("no row has values to draw in %q and %q", ch.X, ch.Y)
	}
	return d, nil
}

func (p point) hasInterval() bool { return !math.IsNaN(p.low + p.high) }

// frame makes the plot's axes and grid. Intervals lie along y, unless y holds categories.
func (ch Chart) frame(d data, kind axes, fromZero bool) *plot.Plot {
	p := newPlot()
	var xs, ys []float64
	for _, pt := range d.points {
		xs, ys = append(xs, pt.x), append(ys, pt.y)
		if pt.hasInterval() && kind.yNamed {
			xs = append(xs, pt.low, pt.high)
		} else if pt.hasInterval() {
			ys = append(ys, pt.low, pt.high)
		}
	}
	if p.X.Label.Text = printable(ch.XLabel, 80); kind.xNamed {
		nameAxis(&p.X, d.xs)
	} else {
		numberAxis(&p.X, printable(cmp.Or(ch.XLabel, ch.X), 80), xs, ch.LogX, fromZero)
	}
	if p.Y.Label.Text = printable(ch.YLabel, 80); kind.yNamed {
		nameAxis(&p.Y, d.ys)
		p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	} else {
		numberAxis(&p.Y, printable(cmp.Or(ch.YLabel, ch.Y), 80), ys, ch.LogY, fromZero)
	}
	p.Add(painter(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		rule := draw.LineStyle{Color: faint, Width: 0.5}
		for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
			if !kind.xNamed && c.ContainsX(x(tick.Value)) {
				c.StrokeLine2(rule, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
			}
		}
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			if !kind.yNamed && c.ContainsY(y(tick.Value)) {
				c.StrokeLine2(rule, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
			}
		}
	}))
	return p
}

func nameAxis(axis *plot.Axis, names []string) {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: name}
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
	axis.Tick.Length, axis.Width = 0, 0
}

func numberAxis(axis *plot.Axis, label string, values []float64, log, fromZero bool) {
	low, high := slices.Min(values), slices.Max(values)
	axis.Label.Text = label
	if log {
		axis.Min, axis.Max, axis.Scale, axis.Tick.Marker = low/1.1, high*1.1, plot.LogScale{}, plot.TickerFunc(logTicks)
		return
	}
	if fromZero || low > 0 && low < high/5 {
		low, high = min(low, 0), max(high, 0)
	}
	pad := cmp.Or(high-low, math.Abs(high), 1) / 25
	axis.Min, axis.Max, axis.Tick.Marker = low-pad, high+pad, plot.TickerFunc(roundTicks)
	if low == 0 {
		axis.Min = 0
	}
}

// roundTicks marks three to seven multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/7)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	for i := range 8 {
		if v := (math.Ceil(low/step) + float64(i)) * step; v <= high {
			label := strconv.FormatFloat(v, 'f', decimals, 64)
			if len(label) > 8 {
				label = strconv.FormatFloat(v, 'g', 6, 64)
			}
			ticks = append(ticks, plot.Tick{Value: v, Label: label})
		}
	}
	return ticks
}

// logTicks marks powers of ten, and their doubles and halves if there is room.
func logTicks(low, high float64) (ticks []plot.Tick) {
	decades, factors := math.Log10(high)-math.Log10(low), []float64{1}
	if decades < 0.7 {
		return roundTicks(low, high)
	} else if decades < 2.5 {
		factors = []float64{1, 2, 5}
	}
	for power := math.Floor(math.Log10(low)); power <= math.Log10(high); power += math.Ceil(decades / 7) {
		for _, factor := range factors {
			if v := factor * math.Pow(10, power); low <= v && v <= high {
				ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 6, 64)})
			}
		}
	}
	return ticks
}

// The usual size of a panel.
const panelWidth, panelHeight vg.Length = 310, 200
