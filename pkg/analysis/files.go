package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/task"
)

// Files are paths to the user's own data, each of which replaces that part of a
// built-in dataset. Their layouts are told by content; docs/inputs.md lists them.
//
// With a network, links, and either a similarity or an ontology with annotations,
// no built-in dataset is loaded. The ids then only have to agree between the
// files, so the genes may be of any species, or be miRNAs or drugs.
type Files struct {
	Network     string // its genes become the dataset's
	NetworkInfo string // STRING's protein.info; by default, the one beside the network
	Links       string
	TestLinks   string // become the only hold-out, less those known already
	Similarity  string
	Ontology    string
	Annotations string // also give the similarity, unless that is given too
}

// complete reports whether the files make a dataset by themselves.
func (f Files) complete() bool {
	return f.Network != "" && f.Links != "" && f.comparesDiseases()
}

func (f Files) comparesDiseases() bool {
	return f.Similarity != "" || f.Ontology != "" && f.Annotations != ""
}

// apply returns the built-in dataset with the files in place of its parts.
func (f Files) apply(ctx context.Context, builtin func() (*Dataset, error)) (*Dataset, error) {
	if f == (Files{}) {
		return builtin()
	}
	own, err := f.read(ctx) // first, so that a faulty file costs no download
	if err != nil {
		return nil, err
	}
	if f.complete() {
		builtin = emptyDataset
	}
	base, err := builtin()
	if err != nil {
		return nil, err
	}
	return own.replaceIn(*base)
}

// ownData holds the files as read.
type ownData struct {
	Files
	network, similarity *format.Graph
	links, testLinks    *format.LinkList
	ontology            *Ontology
	annotations         *format.Described
}

func (f Files) read(ctx context.Context) (*ownData, error) {
	if f.NetworkInfo != "" && f.Network == "" {
		return nil, errors.New("analysis: STRING's info file goes with a network, and none is given")
	}
	own := &ownData{Files: f}
	steps := []func() error{
		func() error { return readInto(ctx, &own.links, f.Links, format.Links) },
		func() error { return readInto(ctx, &own.testLinks, f.TestLinks, format.Links) },
		func() error { return readInto(ctx, &own.annotations, f.Annotations, format.Annotations) },
		func() error { return readInto(ctx, &own.ontology, f.Ontology, readOntology) },
		func() error { return readInto(ctx, &own.similarity, f.Similarity, format.Similarity) },
		func() error { return readInto(ctx, &own.network, f.Network, format.Network) },
	}
	faults := make([]error, len(steps)) // kept apart, so that the same fault is reported on every run
	err := task.Each(ctx, "", len(steps), func(i int) error {
		faults[i] = steps[i]()
		return nil
	})
	if err := cmp.Or(err, cmp.Or(faults...)); err != nil {
		return nil, err
	}
	return own, own.labelSTRING(ctx)
}

func readOntology(r io.Reader) (*Ontology, error) {
	terms, err := format.Ontology(r)
	if err != nil {
		return nil, err
	}
	return ownOntology(terms)
}

// ownOntology is ontologyFrom with errors fit to follow the file's name.
func ownOntology(terms []format.Term) (*Ontology, error) {
	o, err := ontologyFrom(terms)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "analysis: "))
	}
	return o, nil
}

// stringLinks matches the name of a STRING network, such as 9606.protein.links.detailed.v12.0.txt.gz.
var stringLinks = regexp.MustCompile(`^(\d+\.protein)\.[a-z.]*links[a-z.]*\.(v\d+\.\d+)`)

// labelSTRING gives a STRING network the symbols of its info file.
func (own *ownData) labelSTRING(ctx context.Context) error {
	path := own.NetworkInfo
	if m := stringLinks.FindStringSubmatch(filepath.Base(own.Network)); m != nil && path == "" {
		for _, ending := range []string{".txt.gz", ".txt"} {
			beside := filepath.Join(filepath.Dir(own.Network), m[1]+".info."+m[2]+ending)
			if _, err := os.Stat(beside); err == nil {
				path = beside
			}
		}
	}
	if path == "" {
		return nil
	}
	symbols, err := readInput(ctx, path, format.StringInfo)
	if err != nil {
		return err
	}
	if own.NetworkInfo = path; own.network.Label(symbols) == 0 {
		return fmt.Errorf("analysis: %s names none of the proteins of %s, such as %s", path, own.Network, own.network.Nodes[0].ID)
	}
	own.network.Remarks = append(own.network.Remarks, "symbols from "+filepath.Base(path))
	return nil
}

// readInto reads a file, if a path is given.
func readInto[T any](ctx context.Context, into *T, path string, read func(io.Reader) (T, error)) (err error) {
	if path != "" {
		*into, err = readInput(ctx, path, read)
	}
	return err
}

// readInput reads a user's file, open to interruption and with progress if it is large.
func readInput[T any](ctx context.Context, path string, read func(io.Reader) (T, error)) (T, error) {
	label, size := "", int64(0)
	if info, err := os.Stat(path); err == nil && info.Size() > 16<<20 {
		label, size = "reading "+filepath.Base(path), info.Size()
	}
	bar := task.Begin(label, size)
	defer bar.Done()
	return format.ReadFile(path, func(r io.Reader) (T, error) { return read(watchedReader{ctx, r, bar}) })
}

type watchedReader struct {
	ctx context.Context
	r   io.Reader
	bar task.Bar
}

func (w watchedReader) Read(p []byte) (int, error) {
	if err := task.Err(w.ctx); err != nil {
		return 0, err
	}
	n, err := w.r.Read(p)
	w.bar.Add(int64(n))
	return n, err
}
