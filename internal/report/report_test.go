package report

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/phenowalk/phenowalk/internal/testenv"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/papers"
	"github.com/phenowalk/phenowalk/pkg/plots"
	"github.com/phenowalk/phenowalk/pkg/table"
)

const markup = `<b id="markup">bold</b>`

func sample() Report {
	t := table.NewBuilder("method", "auc50", strings.Repeat("wide_", 30)).Add(markup, 0.5, 1).Add("birw", 0.7, 2).Table()
	bars := plots.Bars(t, plots.Chart{Title: markup, X: "method", Y: "auc50"})
	item := &papers.Item{ID: "one", Title: markup, Caption: markup, Table: t, Figure: plots.Grid(3, bars, bars, bars),
		Parts:  []*papers.Item{{ID: "one-more", Title: markup, Table: t}},
		Claims: []papers.Claim{{Statement: markup, Verdict: "holds", Evidence: markup}},
		Scores: []papers.Score{
			{Row: markup, Column: "auc50", Published: "0.90", Ours: "0.50", Verdict: papers.Differs, Note: markup},
			{Row: "birw", Column: "auc50", Published: "0.70", Ours: "0.70", Verdict: papers.Matches}}}
	r := Report{Title: markup, PDF: true, Sections: []Section{{markup, markup, []*papers.Item{item}}}}
	r.Manifest.AddInputs(analysis.Source{Name: "a", SHA256: "00"}, analysis.Source{Name: "a", SHA256: "00"})
	return r
}

func written(t *testing.T, r Report) (folder string, read func(name string) string) {
	t.Helper()
	folder = t.TempDir()
	if err := r.Write(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	return folder, func(name string) string {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
}

func TestPageLinksToEveryFileAndKeepsTextAsText(t *testing.T) {
	_, read := written(t, sample())
	page := read("index.html")
	var manifest Manifest
	if err := json.Unmarshal([]byte(read("manifest.json")), &manifest); err != nil || len(manifest.Inputs) != 1 || len(manifest.Files) != 9 {
		t.Fatalf("got %+v, %v", manifest, err)
	}
	for _, name := range manifest.Files {
		if read(name) == "" || name != "index.html" && !strings.Contains(page, `href="`+name+`"`) {
			t.Errorf("%s is empty or not linked", name)
		}
	}
	if strings.Contains(page, "<b id") || regexp.MustCompile(`src="[^d]|https?:`).MatchString(page) {
		t.Error("the page holds unescaped text, or loads something from outside itself")
	}
	if !strings.Contains(page, "Of 2 published numbers, 1 match, 1 differ") {
		t.Error("the page lacks its headline")
	}
}

func TestAFailedReportLeavesTheEarlierOne(t *testing.T) {
	folder, read := written(t, sample())
	before, broken := read("tables/one.tsv"), sample()
	item := broken.Sections[0].Items[0]
	item.Table, item.Parts[0].Table = item.Table.Head(1), item.Table.Select("typo")
	if err := broken.Write(t.Context(), folder); err == nil || read("tables/one.tsv") != before {
		t.Errorf("got %v, and\n%s", err, read("tables/one.tsv"))
	}
}

func TestPageFitsALaptopAndAPhone(t *testing.T) {
	testenv.RequireTool(t, "chromium")
	folder, read := written(t, sample())
	frames := ""
	for _, width := range []int{1280, 360} {
		frames += fmt.Sprintf(`<iframe width="%d" srcdoc="%s"></iframe>`, width, html.EscapeString(read("index.html")))
	}
	probe := filepath.Join(folder, "probe.html")
	if err := os.WriteFile(probe, []byte(frames+`<script>onload = () => document.body.innerText = [...document.querySelectorAll("iframe")].map(
		({contentDocument: d}) => "overflow " + (d.documentElement.scrollWidth - d.documentElement.clientWidth) +
			" pictures " + [...d.images].filter(i => i.naturalWidth > 0).length).join(", ")</script>`), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "chromium", append(args, probe)...).Output()
	if err != nil || !strings.Contains(string(out), "overflow 0 pictures 1, overflow 0 pictures 1") {
		t.Errorf("got %.300s, %v", out, err)
	}
}
