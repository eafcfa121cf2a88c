package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/phenowalk/phenowalk/internal/vec"
)

func TestCIPHERIsTheSameWhetherItKeepsPathsOrSearchesAgain(t *testing.T) {
	ctx := t.Context()
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 0))
		d := randomDatasetOf(r, 90, 300, 200)
		links := d.Links.All()
		for _, gene := range r.Perm(300)[:searchWidth+9] { // a disease that one search cannot serve
			links = append(links, Link{7, gene})
		}
		d.Links = must(NewLinks(90, 300, links))
		var trials []trial
		for _, test := range must(plan(d, CrossValidation{Folds: 30}))[:vec.Lanes] {
			trials = append(trials, test.trial)
		}
		kept := must(newCloseness(ctx, d, levels-1, true)).correlator(vec.Lanes)(trials)
		alone := must(newCloseness(ctx, d, levels-1, false)).correlator(1)
		for lane, trial := range trials {
			closeTo(t, "searched again", alone(trials[lane:lane+1]).Data, kept.Lane(lane), 0)
			if lane == 0 {
				closeTo(t, "the formula", kept.Lane(lane), literalCIPHER(CIPHER{true}, d.hiding(trial.hidden), trial.Query), 1e-9)
			}
		}
	}
}

// On a chain, a hidden gene's closeness to what is left is far below the rounding error of its own link.
func TestCIPHERKeepsWhatIsLeftOfAGeneWhoseNearestLinkIsHidden(t *testing.T) {
	const genes = 16
	var chain []Edge
	for gene := range genes - 1 {
		chain = append(chain, Edge{gene, gene + 1, 1})
	}
	d := &Dataset{Diseases: numberedIndex("D", 4), Genes: numberedIndex("G", genes), Network: must(NewNetwork(genes, chain)),
		Similarity: must(NewSimilarity(4, []Edge{{0, 1, 0.75}, {0, 2, 0.25}})),
		Links:      must(NewLinks(4, genes, []Link{{0, 0}, {1, 12}, {2, 15}}))}
	hiding := trial{d.QueryFor(0), []int32{0}}
	got := must(newCloseness(t.Context(), d, levels-1, false)).correlator(1)([]trial{hiding}).Data
	if closeTo(t, "scores", got, literalCIPHER(CIPHER{true}, d.hiding(hiding.hidden), hiding.Query), 1e-12); math.Abs(got[0]) > 1 {
		t.Errorf("the hidden gene scores %v", got[0])
	}
}
