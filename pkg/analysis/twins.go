package analysis

import (
	"slices"
	"strings"
	"unicode"

	"github.com/phenowalk/phenowalk/internal/format"
)

// findTwins maps the ids of other catalogues' diseases to those of OMIM's entries
// for the same disease. Two entries are twins if they have the same name; or the
// same words in their names, unless each has genes and they share none; or the
// same genes, if no other entry of either side has just those.
func findTwins(named []format.Name, links []format.Link) map[string]string {
	genesOf := map[string][]string{}
	for _, link := range links {
		genesOf[link.Disease.ID] = append(genesOf[link.Disease.ID], link.Gene.ID)
	}
	twins := map[string]string{}

	sameGenes := map[string][]string{}
	for id, genes := range genesOf {
		slices.Sort(genes)
		key := strings.Join(slices.Compact(slices.Clone(genes)), " ")
		sameGenes[key] = append(sameGenes[key], id)
	}
	for _, ids := range sameGenes {
		if omim := slices.IndexFunc(ids, isOMIM); len(ids) == 2 && omim >= 0 && !isOMIM(ids[1-omim]) {
			twins[ids[1-omim]] = ids[omim]
		}
	}

	sameWords := map[string][]format.Name{}
	for _, disease := range named {
		if isOMIM(disease.ID) {
			sameWords[wordsOf(disease.Label)] = append(sameWords[wordsOf(disease.Label)], disease)
		}
	}
	for _, disease := range named {
		genes, alike := genesOf[disease.ID], sameWords[wordsOf(disease.Label)]
		twin := slices.IndexFunc(alike, func(omim format.Name) bool {
			theirs := genesOf[omim.ID]
			return strings.EqualFold(omim.Label, disease.Label) || genes == nil || theirs == nil ||
				slices.ContainsFunc(genes, func(gene string) bool { return slices.Contains(theirs, gene) })
		})
		if twin >= 0 && !isOMIM(disease.ID) {
			twins[disease.ID] = alike[twin].ID
		}
	}
	return twins
}

// wordsOf is the same for "Tyrosinemia type 1" and "Tyrosinemia, 1".
func wordsOf(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"and", "disease", "of", "syndrome", "the", "type", "with"}, word)
	})
	slices.Sort(words)
	return strings.Join(words, " ")
}
