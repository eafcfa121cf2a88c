package analysis

import (
	"fmt"
	"sync"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/ident"
)

// An Index numbers genes, diseases, terms or sets from zero. Each has a unique
// id and a name for people to read.
type Index struct {
	ids, names []string
	position   map[string]int

	kind     kind
	former   map[string]string               // retired ids, each with its successor or none
	registry func() (*ident.Registry, error) // of human genes, or nil

	// These are built by the first search that needs them.
	spellings  func() spellings
	registered func() (registered, error)
}

// A kind says what an index holds, and so which spellings mean the same entry.
type kind string

const (
	kindAny     kind = "entry"
	kindGene    kind = "gene"
	kindDisease kind = "disease"
	kindTerm    kind = "term"
)

// NewIndex numbers ids in their order. With nil names, the ids serve as names.
func NewIndex(ids, names []string) (*Index, error) {
	if names == nil {
		names = ids
	}
	if len(names) != len(ids) {
		return nil, fmt.Errorf("analysis: %d names for %d ids", len(names), len(ids))
	}
	x := Index{ids: ids, names: names, position: make(map[string]int, len(ids)), kind: kindAny}
	for i, id := range ids {
		if x.position[id] = i; len(x.position) <= i {
			return nil, fmt.Errorf("analysis: the id %q is given twice", id)
		}
	}
	return x.searchable(), nil
}

// searchable returns a copy of x with search tables of its own.
func (x Index) searchable() *Index {
	x.spellings, x.registered = sync.OnceValue(x.spell), sync.OnceValues(x.register)
	return &x
}

// ofGenes returns x as an index of genes. The registry, which may be nil, is
// loaded only when a search finds none of x's own ids and names.
func (x *Index) ofGenes(registry func() (*ident.Registry, error)) *Index {
	out := *x
	out.kind, out.registry = kindGene, registry
	return out.searchable()
}

// ofDiseases returns x as an index of diseases.
func (x *Index) ofDiseases() *Index {
	out := *x
	out.kind = kindDisease
	return out.searchable()
}

// ofTerms returns x as an index of terms, with the successors of retired ids.
func (x *Index) ofTerms(former map[string]string) *Index {
	out := *x
	out.kind, out.former = kindTerm, former
	return out.searchable()
}

// Len returns the number of entries.
func (x *Index) Len() int { return len(x.ids) }

// ID returns entry i's id.
func (x *Index) ID(i int) string { return x.ids[i] }

// Name returns entry i's name: for a gene, its symbol.
func (x *Index) Name(i int) string { return x.names[i] }

// describe gives an entry's name and, if it is another, its id.
func (x *Index) describe(i int) string {
	if x.names[i] == x.ids[i] || x.names[i] == "" {
		return x.ids[i]
	}
	return x.names[i] + " (" + x.ids[i] + ")"
}

// entries returns the ids and names, as a file would give them.
func (x *Index) entries() []format.Name {
	names := make([]format.Name, x.Len())
	for i := range names {
		names[i] = format.Name{ID: x.ids[i], Label: x.names[i]}
	}
	return names
}

// subset returns the index of the given entries, which are distinct.
func (x *Index) subset(entries []int) *Index {
	var ids, names []string
	for _, entry := range entries {
		ids, names = append(ids, x.ids[entry]), append(names, x.names[entry])
	}
	return x.like(ids, names)
}

// like returns an index of x's kind with other entries, whose ids are distinct.
func (x *Index) like(ids, names []string) *Index {
	out := *x
	out.ids, out.names, out.position = ids, names, make(map[string]int, len(ids))
	for i, id := range ids {
		out.position[id] = i
	}
	return out.searchable()
}
