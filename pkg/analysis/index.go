package analysis

import "fmt"

// An Index numbers genes, diseases, terms or sets from zero. Each has a unique
// id and a name for people to read.
type Index struct {
	ids, names []string
	position   map[string]int
}

// NewIndex numbers ids in their order. With nil names, the ids serve as names.
func NewIndex(ids, names []string) (*Index, error) {
	if names == nil {
		names = ids
	}
	if len(names) != len(ids) {
		return nil, fmt.Errorf("analysis: %d names for %d ids", len(names), len(ids))
	}
	x := &Index{ids: ids, names: names, position: make(map[string]int, len(ids))}
	for i, id := range ids {
		if x.position[id] = i; len(x.position) <= i {
			return nil, fmt.Errorf("analysis: the id %q is given twice", id)
		}
	}
	return x, nil
}

// Len returns the number of entries.
func (x *Index) Len() int { return len(x.ids) }

// ID returns entry i's id.
func (x *Index) ID(i int) string { return x.ids[i] }

// Name returns entry i's name: for a gene, its symbol.
func (x *Index) Name(i int) string { return x.names[i] }

// Find returns the position of the entry that text stands for.
func (x *Index) Find(text string) (int, error) {
	if i, ok := x.position[text]; ok {
		return i, nil
	}
	return 0, fmt.Errorf("analysis: %q is not known", text)
}

// subset returns the index of the given entries, which are distinct.
func (x *Index) subset(entries []int) *Index {
	out := &Index{position: make(map[string]int, len(entries))}
	for i, entry := range entries {
		out.ids, out.names = append(out.ids, x.ids[entry]), append(out.names, x.names[entry])
		out.position[x.ids[entry]] = i
	}
	return out
}
