package format

import (
	"io"
	"regexp"
	"slices"
	"strings"
)

var stringID = regexp.MustCompile(`^\d+\.[A-Za-z]|^\d{3,}\.\S`)

// isSTRING recognises protein.links, with or without its evidence columns.
func isSTRING(t *table) bool {
	rows := dataRows(t.head)
	named := slices.ContainsFunc(rows[len(rows)/2].cells, stringID.MatchString)
	return named && t.hasColumns("protein1", "protein2", "combinedscore")
}

// readSTRING divides the scores, which STRING gives in thousandths, by 1000. A
// node's label is its id without the taxon until [Graph.Label] gives a better one.
func readSTRING(t *table, b *graphBuilder) error {
	from, to, score := t.header.find("protein1"), t.header.find("protein2"), t.header.find("combinedscore")
	scale := 1000.0
	if t.mostly(score, isFraction) && t.mostly(score, func(cell string) bool { w, _ := t.weight(cell); return w <= 1 }) {
		scale = 1
	}
	err := t.eachWhole(max(from, to, score)+1, func(cells []string) error {
		weight, err := t.weight(cells[score])
		if err != nil {
			return err
		}
		taxonFrom, _, _ := cut(cells[from], '.')
		taxonTo, _, _ := cut(cells[to], '.')
		return b.addWithin(Name{ID: cells[from]}, Name{ID: cells[to]}, taxonFrom, taxonTo, weight/scale)
	})
	for i, node := range b.nodes.names {
		_, b.nodes.names[i].Label, _ = strings.Cut(node.ID, ".")
	}
	return err
}

// StringInfo reads STRING's protein.info: the symbol of each protein id.
func StringInfo(r io.Reader) (map[string]string, error) {
	t, err := openTable(r)
	if err != nil {
		return nil, err
	}
	if !t.hasColumns("stringproteinid", "preferredname") && !t.hasColumns("proteinexternalid", "preferredname") {
		return nil, faultf("this is not STRING's protein.info file, which has the columns string_protein_id and preferred_name")
	}
	id, symbol := t.header.find("stringproteinid", "proteinexternalid"), t.header.find("preferredname")
	symbols := map[string]string{}
	return symbols, t.eachWhole(max(id, symbol)+1, func(cells []string) error {
		symbols[label(cells[id])] = label(cells[symbol])
		return checkLimit(len(symbols), maxNames, "different identifiers")
	})
}

// Label gives the nodes the labels that their ids have, and returns how many had one.
func (g *Graph) Label(labels map[string]string) int {
	n := 0
	for i, node := range g.Nodes {
		if text := labels[node.ID]; text != "" {
			g.Nodes[i].Label = text
			n++
		}
	}
	return n
}
