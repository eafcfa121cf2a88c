package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Options vary a built-in dataset. The zero value leaves it as it is.
type Options struct {
	// Extended swaps in the extended protein network of Xie et al., and Mouse
	// their mouse phenotypes, genes and links. Only "paper" and "example" have them.
	Extended, Mouse bool

	// NoSelfLoops drops the edges from a gene to itself, as Li et al. do.
	NoSelfLoops bool

	// OMIMOnly leaves Orphanet and DECIPHER out of "current". Evaluations need
	// that: an entry for a group of diseases would reveal their hidden links.
	OMIMOnly bool
}

// A builtin is one of the datasets that [Load] knows.
type builtin struct {
	name  string
	files []string // in the manifest
	load  func(context.Context, Options) (*Dataset, error)
}

func builtins() []builtin {
	return []builtin{
		{"example", nil, loadExample},
		{"paper", filesOfPaper, loadPaper},
		{"2016", filesOf2016, load2016},
		{"current", filesOfCurrent, loadCurrent},
	}
}

// Datasets lists the names that [Load] takes.
func Datasets() []string {
	var names []string
	for _, b := range builtins() {
		names = append(names, b.name)
	}
	return names
}

func builtinNamed(name string) (builtin, error) {
	i := slices.Index(Datasets(), name)
	if i < 0 {
		return builtin{}, fmt.Errorf("analysis: there is no dataset %q; choose from %s", name, strings.Join(Datasets(), ", "))
	}
	return builtins()[i], nil
}

// Load returns a built-in dataset:
//
//   - "example": synthetic and small, generated with no download;
//   - "paper": the inputs of Xie et al. 2015 and Li et al. 2016;
//   - "2016": what was known in 2016, with the links found since as hold-outs;
//   - "current": today's knowledge, for real questions.
//
// Real files are downloaded on first use into $PHENOWALK_CACHE, by default the
// user's cache folder, and checked against their SHA-256. If $PHENOWALK_MIRROR
// names a folder or an address, they come from there alone.
func Load(ctx context.Context, name string) (*Dataset, error) {
	return LoadWith(ctx, name, Options{})
}

// LoadWith is [Load] with options.
func LoadWith(ctx context.Context, name string, o Options) (*Dataset, error) {
	b, err := builtinNamed(name)
	if err != nil {
		return nil, err
	}
	if o.Extended && o.Mouse {
		return nil, fmt.Errorf("analysis: the extended network is human, so it does not go with the mouse data")
	}
	if (o.Extended || o.Mouse) && name != "paper" && name != "example" {
		return nil, fmt.Errorf("analysis: only paper and example have an extended network and mouse data, not %s", name)
	}
	d, err := b.load(ctx, o)
	if err != nil {
		return nil, err
	}
	d.Name, d.extras.files = name, b.files
	if o.NoSelfLoops {
		d.Network = d.Network.WithoutSelfLoops()
	}
	return d, nil
}

// Fetch downloads whichever of a built-in dataset's files the cache lacks, so
// that loading it needs no network, and returns the paths of them all.
func Fetch(ctx context.Context, name string) ([]string, error) {
	b, err := builtinNamed(name)
	if err != nil || len(b.files) == 0 {
		return nil, err
	}
	return fetch(ctx, b.files...)
}
