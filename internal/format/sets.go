package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A Set is a named set of genes.
type Set struct {
	Name
	Members []string // as written: one that is no gene's name is for the caller to report
	Direct  bool     // the id is an ontology term, whose descendants' genes are still to be added
}

// GeneSets reads GMT, or GAF less its NOT rows.
func GeneSets(r io.Reader) ([]Set, error) {
	t, err := openTable(r)
	if err != nil {
		return nil, err
	}
	read := readGMT
	if t.hasRows(isGAF) {
		read = readGAF
	}
	sets, err := read(t)
	if err == nil && !slices.ContainsFunc(sets, func(s Set) bool { return len(s.Members) > 0 }) {
		return nil, faultf("no set has a gene; %s", gmtLayout)
	}
	return sets, err
}

// titledID matches Enrichr's "title (GO:0001523)".
var titledID = regexp.MustCompile(`^(.+) \(([A-Z]+:\d+)\)$`)

const gmtLayout = "GMT has one row for each set: its name, a description, then its genes"

func readGMT(t *table) ([]Set, error) {
	var sets []Set
	var ids namer
	members := map[string]string{} // one copy of each
	total := 0
	err := t.each(2, func(cells []string) error {
		if used(cells) == 1 { // a title, or a set of nothing
			return nil
		}
		name := Name{ID: cells[0]}
		if m := titledID.FindStringSubmatch(cells[0]); m != nil {
			name = Name{m[2], m[1]}
		} else if about := cells[1]; !strings.HasPrefix(about, "http") && !missing.MatchString(about) {
			name.Label = about
		}
		i, err := ids.number(name.ID, name.Label)
		if err != nil {
			return err
		}
		if int(i) < len(sets) {
			return fmt.Errorf("the set %q has a row already; %s", name.ID, gmtLayout)
		}
		set := Set{Name: ids.names[i], Members: make([]string, 0, len(cells)-2)}
		for _, cell := range cells[2:] {
			member, ok := members[cell]
			if !ok {
				symbol, weight, _ := strings.Cut(cell, ",") // Enrichr may add a weight
				if !isNumber(weight) && weight != "" {
					return fmt.Errorf("%.40q is not one gene; GMT has each gene in a cell of its own", cell)
				}
				member = label(Tidy(symbol))
				members[strings.Clone(cell)] = member
			}
			if member != "" {
				set.Members = append(set.Members, member)
			}
		}
		sets, total = append(sets, set), total+len(set.Members)
		return cmp.Or(checkLimit(total, maxMembers, "members of sets"), checkLimit(len(members), maxNames, "different identifiers"))
	})
	return sets, err
}

// Columns of GAF 2.
const (
	gafID        = 1
	gafSymbol    = 2
	gafQualifier = 3
	gafTerm      = 4
	gafAspect    = 8
)

func isGAF(cells []string) bool {
	return len(cells) >= 13 && strings.Contains(cells[gafTerm], ":") && len(cells[gafAspect]) == 1
}

func readGAF(t *table) ([]Set, error) {
	var sets []Set
	terms, genes, total := namer{standard: TermID}, namer{}, 0
	err := t.eachWhole(gafAspect+1, func(cells []string) error {
		if qualifier := keyword(cells[gafQualifier]); qualifier == "NOT" || strings.HasPrefix(qualifier, "NOT|") {
			return nil
		}
		i, err := terms.number(cells[gafTerm], "")
		if err != nil {
			return err
		}
		gene, err := genes.name(cells[gafSymbol], "")
		if err != nil { // the symbol is lost, but the id still names the gene
			if gene, err = genes.name(cells[gafID], ""); err != nil {
				return errors.New("the row names no gene")
			}
		}
		if int(i) == len(sets) {
			sets = append(sets, Set{Name: terms.names[i], Direct: true})
		}
		sets[i].Members = append(sets[i].Members, gene.ID)
		total++
		return checkLimit(total, maxMembers, "members of sets")
	})
	return sets, err
}
