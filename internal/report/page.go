package report

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/version"
	"github.com/phenowalk/phenowalk/pkg/papers"
)

//go:embed page.html
var page string

// A tally counts scores by their verdicts.
type tally struct{ Matches, Differs, NeedsInput int }

func tallyOf(items ...*papers.Item) (t tally) {
	for _, item := range items {
		for _, s := range item.Scores {
			switch s.Verdict {
			case papers.Matches:
				t.Matches++
			case papers.Differs:
				t.Differs++
			default:
				t.NeedsInput++
			}
		}
	}
	return t
}

func (t tally) Total() int { return t.Matches + t.Differs + t.NeedsInput }

// Headline says in a sentence how much of the papers the report reproduces.
func (r Report) Headline() string {
	switch t := tallyOf(r.items()...); {
	case r.Synthetic:
		return "These results are from synthetic data: they say nothing about biology, and are not scored against the papers."
	case t.Total() == 0:
		return "The papers print no number for these items, so there is nothing to score."
	default:
		return fmt.Sprintf("Of %d published numbers, %d match, %d differ and %d need the full mimMiner matrix.", t.Total(), t.Matches, t.Differs, t.NeedsInput)
	}
}

// A cause is one note of the scorecard, with the numbers and items that it explains.
type cause struct {
	Note    string
	Numbers int
	IDs     []string
}

func (r Report) causes() (causes []cause) {
	for _, rows := range papers.Scorecard(r.items()...).Group("note").Tables() {
		if note := rows.Row(0).Text("note"); note != "" {
			causes = append(causes, cause{note, rows.Len(), slices.Compact(rows.Strings("id"))})
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return b.Numbers - a.Numbers })
	return causes
}

func (r Report) writePage(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"body":    func(item *papers.Item) template.HTML { return template.HTML(item.HTML()) }, // an item escapes its own text
		"bundles": r.bundles,
		"causes":  r.causes,
		"claims":  func() [][]string { return papers.Claims(r.items()...).Records()[1:] },
		"tally":   tallyOf,
		"tallies": func(items []*papers.Item) tally { return tallyOf(items...) },
		"slug":    func(text string) string { return strings.ReplaceAll(text, " ", "-") },
		"version": version.String,
	}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}
