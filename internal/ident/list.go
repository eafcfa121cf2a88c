package ident

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/format"
	"github.com/phenowalk/phenowalk/internal/tabular"
	"github.com/phenowalk/phenowalk/internal/words"
)

// A List is some names that a person gave, placed in an index.
type List struct {
	Positions []int    // of each name, or Missing
	Notes     []string // on the names read as others, and on those left out
}

// Found returns the distinct positions in ascending order, or nil.
func (l List) Found() []int {
	found := slices.Compact(slices.Sorted(slices.Values(l.Positions)))
	if found = slices.DeleteFunc(found, func(i int) bool { return i == Missing }); len(found) == 0 {
		return nil
	}
	return found
}

// maxExplained is the number of names left out or refused that get a reason or suggestions.
const maxExplained = 10

// List places the names that [Index.Separate] returned.
//
// A gene that is unknown or ambiguous is left out, as is an unknown id, which may
// be newer than the index or of another ontology. Any other name that fits no one
// entry is an error, and so is a bare number among the symbols of genes.
func (x *Index) List(names []string) (List, error) {
	if err := x.checkNumbers(names); err != nil {
		return List{}, err
	}
	var renamed, leftOut, unexplained []string
	var faults []error
	positions := slices.Repeat([]int{Missing}, len(names))
	for k, name := range names {
		m, err := x.Match(name)
		switch _, failed := errors.AsType[registryError](err); {
		case failed:
			return List{}, err
		case err == nil:
			positions[k] = m.Position
			if m.Renamed {
				renamed = append(renamed, x.ReadAs(name, m.Position))
			}
		case !x.mayLeaveOut(err):
			if len(faults) < maxExplained {
				faults = append(faults, err)
			}
		case len(leftOut) < maxExplained || IsAmbiguous(err):
			leftOut = append(leftOut, "left out: "+err.Error())
		default:
			unexplained = append(unexplained, name)
		}
	}
	list := List{Positions: positions}
	if renamed != nil {
		list.Notes = []string{"read " + strings.Join(renamed, ", ")}
	}
	list.Notes = append(list.Notes, leftOut...)
	if unexplained != nil {
		list.Notes = append(list.Notes, "also left out: "+strings.Join(unexplained, ", "))
	}
	return list, errors.Join(faults...)
}

// A GeneList is distinct genes in ascending order.
type GeneList struct {
	Genes   []int
	Weights []float64 // or nil
	Notes   []string
}

// WeightedGenes places genes that a person gave, with a weight for each name or
// with none. A gene given twice keeps its larger weight. It is an error if none is left.
func (x *Index) WeightedGenes(names []string, weights []float64) (GeneList, error) {
	if len(weights) == 0 {
		names = x.Separate(names)
	} else if len(weights) != len(names) {
		return GeneList{}, fmt.Errorf("%d weights are given for %d genes", len(weights), len(names))
	} else if k := slices.IndexFunc(weights, func(w float64) bool { return !(w >= 0) }); k >= 0 {
		return GeneList{}, fmt.Errorf("%s has the weight %v; it must be finite and not negative", names[k], weights[k])
	}
	list, err := x.List(names)
	if err != nil {
		return GeneList{}, err
	}
	genes := GeneList{Genes: list.Found(), Notes: list.Notes}
	if genes.Genes == nil {
		summary := "none of the genes is in the network, whose genes are such as " + x.Sample()
		return GeneList{}, errors.New(words.Note(summary, list.Notes))
	}
	if len(weights) > 0 {
		genes.Weights = make([]float64, len(genes.Genes))
	}
	for k, weight := range weights {
		if i, found := slices.BinarySearch(genes.Genes, list.Positions[k]); found {
			genes.Weights[i] = max(genes.Weights[i], weight)
		}
	}
	return genes, nil
}

func (x *Index) mayLeaveOut(err error) bool {
	absent, isAbsent := errors.AsType[*AbsentError](err)
	if x.Kind == Genes {
		return isAbsent || IsAmbiguous(err)
	}
	if !isAbsent {
		return false
	}
	isMistypedID := strings.HasPrefix(strings.ToUpper(absent.Text), "HP") && !format.IsTermID(absent.Text)
	return format.IsTermID(absent.Text) || onlyID.MatchString(absent.Text) && !isMistypedID
}

// checkNumbers refuses the bare numbers of a list that is not one of Entrez ids.
func (x *Index) checkNumbers(names []string) error {
	if x.Kind != Genes || areEntrezIDs(NamesOf(names)) {
		return nil
	}
	numbers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !x.isBareNumber(name) })
	if len(numbers) == 0 {
		return nil
	}
	example := numbers[0]
	if !isNumber(example) {
		example = "672"
	}
	return fmt.Errorf("the list has numbers among its genes (%s): write an Entrez id as %s, and give weights in a "+
		"file with the columns gene and weight", words.Examples(numbers), EntrezID(example))
}

// isBareNumber reports whether a name is a number, and not one of the index's own ids.
func (x *Index) isBareNumber(name string) bool {
	if !tabular.IsNumber(name) {
		return false
	}
	_, own := x.Position(name)
	return !own
}

// maxPartsOfName is one more than the most commas that a name in a list may hold.
const maxPartsOfName = 5

// Separate drops blank texts, and splits any that is several names typed as one.
// A name may itself hold commas and spaces, so the longest that fits is taken. A
// minus before a name stays with it.
func (x *Index) Separate(texts []string) []string {
	var names []string
	for _, text := range texts {
		if _, exact := x.Position(text); exact {
			names = append(names, text)
			continue
		}
		parts := strings.FieldsFunc(format.Tidy(text), isSeparator)
		parts = slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
		for len(parts) > 0 {
			n := min(len(parts), maxPartsOfName)
			if k := slices.IndexFunc(parts[1:n], hasMinus); k >= 0 {
				n = 1 + k
			}
			for n > 1 && !x.isName(parts[:n]) {
				n--
			}
			item := strings.TrimSpace(strings.Join(parts[:n], ","))
			names = append(names, x.splitAtSpaces(item)...)
			parts = parts[n:]
		}
	}
	return names
}

// isName reports whether some parts, with commas between them, name one entry.
// Several ids never do, so a list of them does not wait for the names to be indexed.
func (x *Index) isName(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return !x.isOwnID(part) }) &&
		x.knows(strings.Join(parts, ","))
}

func (x *Index) isOwnID(text string) bool {
	id := strings.TrimPrefix(strings.TrimSpace(text), "-")
	_, exact := x.Position(id)
	return exact && onlyID.MatchString(id)
}

// splitAtSpaces splits an item whose words are genes, or ids.
func (x *Index) splitAtSpaces(item string) []string {
	fields := strings.Fields(item)
	if len(fields) == 1 || x.knows(item) {
		return []string{item}
	}
	isID := func(word string) bool { return onlyID.MatchString(strings.TrimPrefix(word, "-")) }
	isDate := len(fields) == 2 && format.CheckID(item) != nil // as "1 Sep"
	if x.Kind == Genes && !isDate && slices.ContainsFunc(fields, x.knows) {
		return fields
	}
	if !slices.ContainsFunc(fields, func(word string) bool { return !isID(word) }) {
		return fields
	}
	return []string{item}
}

// knows reports whether a name, less any minus before it, fits an entry or several.
func (x *Index) knows(name string) bool {
	_, err := x.Match(strings.TrimPrefix(strings.TrimSpace(name), "-"))
	return err == nil || IsAmbiguous(err)
}

func isSeparator(r rune) bool { return strings.ContainsRune(",;|\t\r\n", r) }

func hasMinus(name string) bool { return strings.HasPrefix(strings.TrimSpace(name), "-") }

// BySign sorts names into those without a minus before them, and those with one, which is cut off.
func BySign(names []string) (plain, negated []string, err error) {
	for _, name := range names {
		switch rest, minus := strings.CutPrefix(name, "-"); {
		case !minus:
			plain = append(plain, name)
		case rest == "" || rest[0] == ' ':
			return nil, nil, fmt.Errorf("in %q the dash may be a bullet or a minus; "+
				"drop it if the term is present, or the space after it if the term is absent", name)
		default:
			negated = append(negated, rest)
		}
	}
	return plain, negated, nil
}
