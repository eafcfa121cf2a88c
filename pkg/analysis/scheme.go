package analysis

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Scheme says which links an evaluation hides and looks for:
// [CrossValidation], [LeaveOneOut] or [HeldOut].
type Scheme interface {
	folds(d *Dataset) ([]fold, error)
}

// A fold is some cases, and the links that are hidden while they are scored.
type fold struct {
	hidden []int32 // places in the list of links, ascending
	cases  []Case
}

// CrossValidation divides the diseases that have links into folds, and hides all
// links of one fold at a time.
type CrossValidation struct {
	Folds int    // with more folds than diseases, each disease is a fold
	Seed  uint64 // shuffles the diseases; with zero they are dealt out in order
}

func (s CrossValidation) folds(d *Dataset) ([]fold, error) {
	if s.Folds < 2 {
		return nil, fmt.Errorf("analysis: cross-validation needs at least 2 folds, not %d", s.Folds)
	}
	cases := d.cases(d.Links)
	if s.Seed != 0 {
		rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	}
	folds := make([]fold, min(s.Folds, len(cases)))
	for i, c := range cases {
		f := &folds[i%len(folds)]
		f.cases = append(f.cases, c)
		for k := range c.Targets {
			f.hidden = append(f.hidden, d.Links.byDisease.Start[c.Query.Disease()]+int32(k))
		}
	}
	for _, f := range folds {
		slices.Sort(f.hidden)
	}
	return folds, nil
}

// LeaveOneOut hides one link at a time. The disease's other genes stay known.
type LeaveOneOut struct {
	PolygenicOnly bool // skip the links of diseases that have one gene
}

func (s LeaveOneOut) folds(d *Dataset) ([]fold, error) {
	var folds []fold
	for place, link := range d.Links.All() {
		if s.PolygenicOnly && d.Links.byDisease.Count(link.Disease) < 2 {
			continue
		}
		folds = append(folds, fold{[]int32{int32(place)}, []Case{{d.QueryFor(link.Disease), []int{link.Gene}}}})
	}
	return folds, nil
}

// HeldOut trains on all known links, and looks for those of one of the dataset's HoldOuts.
type HeldOut struct {
	Name string // the first hold-out, if empty
}

func (s HeldOut) folds(d *Dataset) ([]fold, error) {
	var names []string
	for _, h := range d.HoldOuts {
		if s.Name == "" || s.Name == h.Name {
			return []fold{{cases: h.Cases}}, nil
		}
		names = append(names, h.Name)
	}
	if len(names) == 0 {
		return nil, errors.New("analysis: the dataset has no held-out links")
	}
	return nil, fmt.Errorf("analysis: the dataset has no hold-out %q; it has %s", s.Name, strings.Join(names, ", "))
}

// training returns what a method may see of d: no held-out links, and no
// evidence that is later than the known links.
func (d *Dataset) training() *Dataset {
	out := *d
	out.HoldOuts, out.extras = nil, extras{}
	out.Evidence = slices.DeleteFunc(slices.Clone(d.Evidence), func(e Evidence) bool { return d.precedes(e.Year) })
	if d.Phenotypes != nil && d.precedes(d.Phenotypes.Year) {
		out.Phenotypes = nil
	}
	return &out
}

func (d *Dataset) precedes(year int) bool { return d.Year != 0 && d.Year < year }

// hiding returns d without the links at the given places.
func (d *Dataset) hiding(places []int32) *Dataset {
	all := d.Links.All()
	hidden := make([]Link, len(places))
	for i, place := range places {
		hidden[i] = all[place]
	}
	return d.WithLinks(d.Links.Without(hidden))
}

// A Shard is part Index, from 1, of a job that is cut into Count parts.
type Shard struct{ Index, Count int }

// Range returns the shard's run of n items, which is empty if there is no such shard.
func (s Shard) Range(n int) (from, to int) {
	if !within(s.Index-1, s.Count) {
		return 0, 0
	}
	return n * (s.Index - 1) / s.Count, n * s.Index / s.Count
}
