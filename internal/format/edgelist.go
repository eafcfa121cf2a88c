package format

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// buildList reads a graph of the user's own making: an edge list, or SIF.
func (b *graphBuilder) buildList(t *table) (*Graph, error) {
	if isSIF(t) {
		return b.build(t, "SIF", readSIF)
	}
	t.findHeader()
	return b.build(t, "edge list", readEdgeList)
}

func readEdgeList(t *table, b *graphBuilder) error {
	weight, err := t.weightColumn()
	if err != nil {
		return err
	}
	from, to := t.endColumns(weight)
	width := t.width()
	if len(t.head) > 0 && to >= width {
		return atLine(t.head[0].line, errors.New("an edge needs two identifiers, with a tab, a comma, a semicolon or spaces between them"))
	}
	if weight >= 0 && t.header.names != nil {
		t.remarks.addf("weights from the column %q", t.header.names[weight])
	} else if weight >= 0 {
		t.remarks.addf("weights from column %d", weight+1)
	}
	return t.each(max(width, to+1), func(cells []string) error {
		if err := t.checkWidth(cells, width); err != nil {
			return err
		}
		value := 1.0
		if weight >= 0 {
			if value, err = t.weight(cells[weight]); err != nil {
				return err
			}
		}
		return b.add(Name{ID: cells[from]}, Name{ID: cells[to]}, value)
	})
}

var (
	weightKey    = regexp.MustCompile(`weight|score|similarity|confidence|strength|^(w|sim|value)$`)
	notWeightKey = regexp.MustCompile(`^[pq](val|adj|$)|fdr|pubmed|pmid|year|date|tax|organism|species|dist|rank|index|id$|^$`)
)

// weightColumn finds the column of weights, or returns -1.
func (t *table) weightColumn() (int, error) {
	if i := t.header.find("weight", "combinedscore"); i >= 0 {
		return i, nil
	}
	candidates := t.header.matching(weightKey)
	hasFraction := func(i int) bool { return slices.ContainsFunc(t.column(i), isFraction) }
	if candidates == nil {
		from, to := t.endColumns(-1)
		for i := range t.width() {
			isEnd := i == from || i == to
			switch {
			case !t.mostly(i, func(cell string) bool { return isNumber(cell) || missing.MatchString(cell) && cell != "-" }):
			case t.header.names != nil && (isEnd || notWeightKey.MatchString(t.header.keys[i])):
			case !isEnd:
				candidates = append(candidates, i)
			case t.width() <= 3 && hasFraction(i) && count([]int{0, 1, 2}, hasFraction) == 1:
				return i, nil // as in "A 0.5 B"
			}
		}
	}
	switch len(candidates) {
	case 0:
		return -1, nil
	case 1:
		if i := candidates[0]; t.header.names == nil && i > 2 && !hasFraction(i) {
			return 0, faultf(`column %d may or may not hold weights; add a header, and name it "weight" if it does`, i+1)
		}
		return candidates[0], nil
	}
	return 0, faultf(`columns %d and %d could both hold the weights; in a header, name one of them "weight"`, candidates[0]+1, candidates[1]+1)
}

// endColumns finds the two columns of identifiers: a pair such as gene1 and gene2,
// or else the first two that can be.
func (t *table) endColumns(weight int) (from, to int) {
	for i, key := range t.header.keys {
		for k, mark := range key {
			if second, ok := map[rune]string{'1': "2", 'a': "b"}[mark]; ok && len(key) < 40 && !notEndKey.MatchString(key) {
				if j := t.header.find(key[:k] + second + key[k+1:]); j >= 0 && i != weight && j != weight {
					return min(i, j), max(i, j)
				}
			}
		}
	}
	for _, pair := range [][2]string{{"source", "target"}, {"from", "to"}, {"bait", "prey"}} {
		if i, j := t.header.find(pair[0]), t.header.find(pair[1]); i >= 0 && j >= 0 {
			return min(i, j), max(i, j)
		}
	}
	var columns []int
	for i := 0; len(columns) < 2; i++ {
		unnamed := i < len(t.header.keys) && (t.header.keys[i] == "" || notEndKey.MatchString(t.header.keys[i]))
		if blank := i < t.width() && len(t.column(i)) == 0; i != weight && !unnamed && !blank {
			columns = append(columns, i)
		}
	}
	return columns[0], columns[1]
}

var notEndKey = regexp.MustCompile(`^(interaction|relation|type|interactiontype)$|tax|organism|species`)

var relation = regexp.MustCompile(`^(pp|pd|pr|rc|cr|gl|pm|mp|ppi)$|^(interact|bind|activat|inhibit|controls|in-complex|regulat|cataly)`)

// isSIF recognises rows of a node, a relation, and the nodes so related. A
// relation is a usual one, or else repeats more than the nodes after it.
func isSIF(t *table) bool {
	if t.namedHeader() >= 0 {
		return false
	}
	first, relations, third := t.column(0), t.column(1), t.column(2)
	distinct := func(cells []string) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }
	isNode := func(cell string) bool { return slices.Contains(first, cell) || slices.Contains(third, cell) }
	switch {
	case len(third) == 0:
		return false
	case t.mostly(1, func(cell string) bool { return relation.MatchString(strings.ToLower(cell)) }):
	case t.mostly(1, isNumber), t.mostly(2, isNumber) && !t.mostly(0, isNumber), slices.ContainsFunc(relations, isNode), distinct(relations) >= distinct(third):
		return false
	}
	if i := slices.IndexFunc(t.head, func(r row) bool { return !r.comment && used(r.cells) != 1 }); i > 0 && t.head[i].line > t.head[i-1].line+1 {
		t.startAt(i) // titles
	}
	return true
}

func readSIF(t *table, b *graphBuilder) error {
	return t.each(1, func(cells []string) error {
		switch cells = cells[:used(cells)]; len(cells) {
		case 1:
			_, err := b.nodes.number(cells[0], "")
			return err
		case 2:
			return errors.New("a SIF row needs a node, a relation and another node")
		}
		for _, target := range cells[2:] {
			if isFraction(target) {
				return errors.New("SIF has no weights; use an edge list with a header, such as source, interaction, target, weight")
			}
			if err := b.add(Name{ID: cells[0]}, Name{ID: target}, 1); err != nil {
				return err
			}
		}
		return nil
	})
}
