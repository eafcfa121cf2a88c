package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/ident"
)

// Find returns the position of the entry that text stands for: an id or a name,
// in any case.
//
// A human gene may also be given by a previous symbol, an alias, or its Entrez,
// Ensembl, UniProt or HGNC id; a disease as OMIM:114480, MIM114480, 114480 or
// ORPHA:558; a term by an id that it has replaced. Find never guesses: a name
// that two entries share is an error that lists both, and a mistyped one is an
// error with suggestions.
func (x *Index) Find(text string) (int, error) {
	i, _, err := x.match(text)
	if err != nil {
		return 0, fmt.Errorf("analysis: %w", err)
	}
	return i, nil
}

// match is Find, and also says whether the entry goes by another name than text,
// of which the user should be told.
func (x *Index) match(text string) (i int, followed bool, err error) {
	if i, ok := x.position[text]; ok {
		return i, false, nil
	}
	text = format.Tidy(text)
	known, key := x.spellings(), x.key(text)
	entries := known.ids[key]
	if entries == nil {
		entries = known.names[key]
	}
	if entries != nil {
		return x.choose(text, entries)
	}
	if err := format.CheckID(text); err != nil {
		return 0, false, err
	}
	if successor, retired := x.former[format.DiseaseID(format.TermID(text))]; retired {
		if i, ok := x.position[successor]; ok {
			return i, true, nil
		}
		return 0, false, &absentError{x, text, "is obsolete and has no replacement"}
	}
	if x.registry == nil {
		return 0, false, &absentError{index: x, text: text}
	}
	return x.matchRegistered(text)
}

// choose settles among the entries that are spelled like text.
func (x *Index) choose(text string, entries []int32) (i int, followed bool, err error) {
	only := func(keep func(i int32) bool) (int, bool) {
		kept := slices.DeleteFunc(slices.Clone(entries), func(i int32) bool { return !keep(i) })
		return int(append(kept, 0)[0]), len(kept) == 1
	}
	if len(entries) == 1 {
		return int(entries[0]), false, nil
	}
	if x.kind == kindDisease { // Orphanet lists many of OMIM's diseases under the same name
		if i, ok := only(func(i int32) bool {
			return !strings.HasPrefix(x.ids[i], "ORPHA:") && !strings.HasPrefix(x.ids[i], "DECIPHER:")
		}); ok {
			return i, true, nil
		}
	} else if i, ok := only(func(i int32) bool { return x.names[i] == text }); ok {
		return i, false, nil
	}
	ambiguous := &ident.AmbiguousError{Text: text}
	for _, i := range entries {
		ambiguous.Choices = append(ambiguous.Choices, x.describe(int(i)))
	}
	return 0, false, ambiguous
}

func (x *Index) matchRegistered(text string) (i int, followed bool, err error) {
	r, err := x.registered()
	if err != nil {
		return 0, false, registryError{err}
	}
	gene, err := r.Find(text)
	if errors.Is(err, ident.ErrUnknown) {
		return 0, false, &absentError{index: x, text: text}
	} else if err != nil {
		return 0, false, err
	}
	if i, ok := r.entry[gene]; ok {
		return i, !r.IsID(text), nil
	}
	reason := "is a gene, but not in the network"
	if symbol := r.Genes[gene].Symbol; !strings.EqualFold(symbol, text) {
		reason = "is the gene " + symbol + ", which is not in the network"
	}
	return 0, false, &absentError{x, text, reason}
}

// spellings map the keys of an index's ids and names to its entries.
type spellings struct {
	ids, names map[string][]int32
	nameKeys   []string
}

func (x *Index) spell() spellings {
	s := spellings{make(map[string][]int32, x.Len()), make(map[string][]int32, x.Len()), make([]string, x.Len())}
	for i := range int32(x.Len()) {
		id, name := x.key(x.ids[i]), x.key(x.names[i])
		s.ids[id], s.nameKeys[i] = append(s.ids[id], i), name
		if name != "" {
			s.names[name] = append(s.names[name], i)
		}
	}
	return s
}

// key is the form in which spellings are compared.
func (x *Index) key(text string) string {
	switch x.kind {
	case kindGene:
		return ident.GeneKey(text)
	case kindDisease:
		text = format.DiseaseID(text)
	case kindTerm:
		text = format.TermID(text)
	}
	return strings.Join(strings.FieldsFunc(strings.ToUpper(format.Tidy(text)), func(r rune) bool {
		return r == ',' || r == '-' || unicode.IsSpace(r)
	}), " ")
}

// registered ties the registry's genes to an index's entries.
type registered struct {
	*ident.Registry
	entry map[int]int
}

func (x *Index) register() (registered, error) {
	registry, err := x.registry()
	if err != nil {
		return registered{}, err
	}
	r := registered{registry, make(map[int]int, x.Len())}
	placed := make([]bool, x.Len())
	for _, texts := range [][]string{x.ids, x.names} { // an id outranks a name, which may be out of date
		for i, text := range texts {
			if placed[i] {
				continue
			}
			gene, err := registry.Find(text)
			if _, taken := r.entry[gene]; err == nil && !taken {
				r.entry[gene] = i
			}
			placed[i] = err == nil
		}
	}
	return r, nil
}

// A registryError is a failure to load the registry, which says nothing about the name sought.
type registryError struct{ error }

func (e registryError) Unwrap() error { return e.error }

// An absentError is a text that stands for none of an index's entries. It looks
// for suggestions only when its message is wanted.
type absentError struct {
	index  *Index
	text   string
	reason string // empty if the text is simply unknown
}

func (e *absentError) Error() string {
	if e.reason != "" {
		return fmt.Sprintf("%q %s", e.text, e.reason)
	}
	x := e.index
	message := fmt.Sprintf("%q is not a known %s", e.text, x.kind)
	var near []string
	if key := x.key(e.text); !strings.Contains(key, ":") && strings.ContainsFunc(key, unicode.IsLetter) { // ids that are alike mean nothing alike
		for _, i := range ident.Nearest(key, x.spellings().nameKeys, 5) {
			if near = append(near, x.describe(i)); x.kind == kindGene {
				near[len(near)-1] = x.names[i]
			}
		}
	}
	if near == nil {
		return message
	}
	return message + "; did you mean " + ident.Either(near) + "?"
}

// A mapping reports how a file's names were placed in an index.
type mapping struct {
	kind     kind
	found    int
	followed []string // as "old as new"
	missing  []string
}

// locate returns the position of each of a file's names, or -1. A gene whose id
// means nothing here is sought by its label.
func (x *Index) locate(names []format.Name) ([]int, mapping, error) {
	m := mapping{kind: x.kind}
	positions, seen := make([]int, len(names)), make(map[format.Name]int)
	for k, name := range names {
		i, ok := seen[name]
		if !ok {
			var followed bool
			var err error
			text := name.ID
			i, followed, err = x.match(text)
			if absent, ok := errors.AsType[*absentError](err); ok && absent.reason == "" && x.kind == kindGene && name.Label != "" {
				text = name.Label
				i, followed, err = x.match(text)
			}
			if failure, ok := errors.AsType[registryError](err); ok {
				return nil, m, failure.error
			}
			if ambiguous, ok := errors.AsType[*ident.AmbiguousError](err); ok {
				i, m.missing = -1, slices.Insert(m.missing, 0, text+": "+ident.Either(ambiguous.Choices)+"?")
			} else if err != nil {
				i, m.missing = -1, append(m.missing, text)
			} else if m.found++; followed {
				m.followed = append(m.followed, x.readAs(text, i))
			}
			seen[name] = i
		}
		positions[k] = i
	}
	return positions, m, nil
}

// readAs says that text was taken for entry i.
func (x *Index) readAs(text string, i int) string {
	if x.kind == kindGene {
		return text + " as " + x.names[i]
	}
	return text + " as " + x.ids[i]
}

// remarks says what was followed to another name and what was left out.
func (m mapping) remarks() []string {
	var remarks []string
	if m.followed != nil {
		remarks = append(remarks, fmt.Sprintf("%s read by the current name (%s)", counted(len(m.followed), string(m.kind)), examples(m.followed)))
	}
	if m.missing != nil {
		remarks = append(remarks, fmt.Sprintf("%s not found and left out (%s)", counted(len(m.missing), string(m.kind)), examples(m.missing)))
	}
	return remarks
}

// overlap is an error, with examples from each side, if none of the names was in x.
func (m mapping) overlap(x *Index) error {
	if m.found > 0 {
		return nil
	}
	return fmt.Errorf("the ids do not overlap: its %ss (%s) are not among those of the other data (%s)", m.kind, examples(m.missing), x.sample())
}

// sample lists the first few entries.
func (x *Index) sample() string {
	var first []string
	for i := range min(x.Len(), 4) {
		first = append(first, x.describe(i))
	}
	return examples(first)
}

// examples lists the first few of many.
func examples(items []string) string {
	if len(items) > 3 {
		return strings.Join(items[:3], ", ") + ", ..."
	}
	return strings.Join(items, ", ")
}

// counted writes "1 gene" or "2 genes".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
