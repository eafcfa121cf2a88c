// Package report writes items as a folder: one self-contained page, each table
// and figure as a file, the scorecard, and a manifest of what they were made from.
package report

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/phenowalk/phenowalk/internal/atomicfile"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/version"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/papers"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// A Report is sections of items.
type Report struct {
	Title     string
	Synthetic bool // its data are, so the page says so in place of a scorecard
	Sections  []Section
	Manifest  Manifest
	PDF       bool // write figures as PDF, besides SVG and PNG
}

// A Section is items under one heading. Each item, and each of its parts, needs
// an ID that is unique in the report, as it names the files.
type Section struct {
	Title, Intro string
	Items        []*papers.Item
}

// A Manifest says what a report was made from. It holds no date, so that equal runs give equal files.
type Manifest struct {
	Version    string   `json:"version"` // filled in by Write
	Data       string   `json:"data"`
	Seed       uint64   `json:"seed"`
	Parameters any      `json:"parameters"`
	Inputs     []Input  `json:"inputs"`
	Files      []string `json:"files"` // filled in by Write
}

// An Input is a file that results were computed from.
type Input struct {
	Name    string `json:"name"`
	Bytes   int64  `json:"bytes"`
	SHA256  string `json:"sha256"`
	Address string `json:"address,omitempty"`
	Terms   string `json:"terms,omitempty"`
}

// AddInputs records the sources that the manifest does not have yet.
func (m *Manifest) AddInputs(sources ...analysis.Source) {
	for _, source := range sources {
		if !slices.Contains(m.Inputs, Input(source)) {
			m.Inputs = append(m.Inputs, Input(source))
		}
	}
}

func (r Report) items() (items []*papers.Item) {
	for _, section := range r.Sections {
		items = append(items, section.Items...)
	}
	return items
}

// An output is a file that has yet to be rendered.
type output struct {
	Name, Label string
	write       func(io.Writer) error
}

func tableFile(name string, t *table.Table) output {
	return output{name, "TSV", func(w io.Writer) error { return t.Write(w, table.TSV) }}
}

// A bundle is the files of one table or figure.
type bundle struct {
	ID    string
	Files []output
}

func (r Report) bundles(item *papers.Item) (bundles []bundle) {
	formats := [][2]string{{"svg", "SVG"}, {"png", "PNG"}}
	if r.PDF {
		formats = append(formats, [2]string{"pdf", "PDF"})
	}
	for _, it := range append([]*papers.Item{item}, item.Parts...) {
		b := bundle{ID: it.ID}
		if it.Table != nil {
			b.Files = append(b.Files, tableFile("tables/"+it.ID+".tsv", it.Table))
		}
		for _, format := range formats {
			if it.Figure != nil {
				b.Files = append(b.Files, output{"figures/" + it.ID + "." + format[0], format[1], func(w io.Writer) error { return it.Figure.Write(w, format[0]) }})
			}
		}
		if bundles = append(bundles, b); it.Facts != nil {
			bundles = append(bundles, bundle{it.ID + "-text", []output{tableFile("tables/"+it.ID+"-text.tsv", it.Facts)}})
		}
	}
	return bundles
}

// Write renders everything, and only then replaces the report's files in the
// folder, so a run that fails or is interrupted leaves the earlier report whole.
func (r Report) Write(ctx context.Context, folder string) error {
	outputs := []output{tableFile("scorecard.tsv", papers.Scorecard(r.items()...)), tableFile("claims.tsv", papers.Claims(r.items()...))}
	for _, item := range r.items() {
		for _, b := range r.bundles(item) {
			outputs = append(outputs, b.Files...)
		}
	}
	manifest := r.Manifest
	manifest.Version, manifest.Inputs = version.String(), append([]Input{}, manifest.Inputs...)
	outputs = append(outputs, output{Name: "manifest.json", write: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(manifest)
	}}, output{Name: "index.html", write: r.writePage})
	for _, o := range outputs {
		if slices.Contains(manifest.Files, o.Name) {
			return fmt.Errorf("report: two items would write %s", o.Name)
		}
		manifest.Files = append(manifest.Files, o.Name)
	}

	files := make([]atomicfile.File, len(outputs))
	if err := task.Each(ctx, "drawing the report", len(outputs), func(i int) error {
		var content bytes.Buffer
		if err := outputs[i].write(&content); err != nil {
			return fmt.Errorf("report: %s: %w", outputs[i].Name, err)
		}
		files[i] = atomicfile.File{Name: outputs[i].Name, Content: content.Bytes()}
		return nil
	}); err != nil {
		return err
	}
	return atomicfile.WriteFolder(folder, files)
}
