package ident

import (
	"cmp"
	"slices"
	"strings"
)

// Nearest returns the places of up to limit names that text may be a slip for,
// the likeliest first: those a few edits away, then those that hold all its
// words, each perhaps mistyped. Text and names are compared as they are.
func Nearest(text string, names []string, limit int) []int {
	type match struct{ place, distance int }
	var matches []match
	words := strings.Fields(text)
	for place, name := range names {
		if d := edits(text, name, slack(text)); d <= slack(text) {
			matches = append(matches, match{place, d})
		} else if len(text) > 3 && holdsWords(name, words) {
			matches = append(matches, match{place, slack(text) + len(name)})
		}
	}
	strayStart := func(m match) int {
		return edits(text[:min(1, len(text))], names[m.place][:min(1, len(names[m.place]))], 0)
	}
	slices.SortStableFunc(matches, func(a, b match) int { // the first letter is seldom the slip
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(strayStart(a), strayStart(b)))
	})
	var places []int
	for _, m := range matches {
		if len(places) < limit && (m.distance == matches[0].distance || matches[0].distance > slack(text)) {
			places = append(places, m.place)
		}
	}
	return places
}

// slack is the number of edits by which a text of this length may be mistyped.
func slack(text string) int { return min((len(text)+2)/4, 3) }

func holdsWords(name string, words []string) bool {
	for _, word := range words {
		found := false
		for other := range strings.FieldsSeq(name) {
			if found = word == other || len(word) > 4 && edits(word, other, 1) <= 1; found {
				break
			}
		}
		if !found {
			return false
		}
	}
	return len(words) > 0
}

// edits counts the insertions, deletions, changes and swaps of neighbours that
// turn a into b. Past limit, it returns limit+1.
func edits(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return min(len(a)+len(b), limit+1)
	}
	if limit == 0 || max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	rest := min(edits(a[1:], b[1:], limit-1), edits(a[1:], b, limit-1), edits(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, edits(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

// Either joins choices as "a, b or c".
func Either(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
