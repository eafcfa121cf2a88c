package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/phenowalk/phenowalk/internal/fusion"
)

// fixedScores is a method as a user would write one.
type fixedScores []float64

func (fixedScores) Name() string { return "fixed" }

func (s fixedScores) Fit(context.Context, *Dataset) (Model, error) {
	return ModelFunc(func(context.Context, Query) ([]float64, error) { return s, nil }), nil
}

// plain hides a method's batch form, so that it is fitted to each fold and scores one query at a time.
type plain struct{ Method }

func (p plain) Fit(ctx context.Context, d *Dataset) (Model, error) {
	model, err := p.Method.Fit(ctx, d)
	if err != nil {
		return nil, err
	}
	return ModelFunc(model.Score), nil
}

func everyMethod() []Method {
	methods := []Method{
		BiRW{Alpha: 0.5, Left: 2, Right: 5, C: -15}, BiRW{Alpha: 0.5, Left: 3, Right: 1, Printed: true},
		PRINCE{Alpha: 0.9},
	}
	for _, e := range catalogue() {
		methods = append(methods, e.Defaults.(Method))
	}
	return methods
}

// untrainedMethods work on datasets with too few links to learn from, and with no phenotypes.
func untrainedMethods() []Method {
	return slices.DeleteFunc(everyMethod(), func(m Method) bool {
		return m == NewFusion() || m == BestMatch{} || m == Phrank{}
	})
}

// conform runs a check on many small datasets with the methods that need no
// training, and on a few larger ones with fusion.
func conform(t *testing.T, check func(t rapid.TB, r *rand.Rand, d *Dataset, methods []Method)) {
	property(t, func(t *rapid.T, r *rand.Rand) {
		d, methods := randomDataset(r), untrainedMethods()
		if d.Phenotypes != nil {
			methods = append(methods, BestMatch{}, Phrank{})
		}
		check(t, r, d, methods)
	})
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 1))
		d := randomDatasetOf(r, 70, 60, 120)
		members := make([][]int, 12)
		for set := range members {
			members[set] = randomPositions(r, 60, 20)
		}
		d.Evidence = []Evidence{{Name: "sets", Sets: must(NewSets(numberedIndex("S", 12), 60, members))}}
		values := make([][]float64, 3)
		for i := range 3 * 60 {
			values[i%3] = append(values[i%3], math.Sqrt(r.NormFloat64()+1)) // some are missing
		}
		d.Evidence[0].Measures = must(NewMeasures([]string{"a", "b", "c"}, values))
		check(t, r, d, []Method{NewFusion()})
	}
}

// randomQuery is by disease, terms or seeds, or by several of them.
func randomQuery(r *rand.Rand, d *Dataset) Query {
	q := Query{ID: "Q", Seeds: randomPositions(r, d.Genes.Len(), 2)}.about(max(NoDisease,
		r.IntN(2*d.Diseases.Len())-d.Diseases.Len()))
	if d.Phenotypes != nil {
		q.Terms = randomPositions(r, d.Phenotypes.Ontology.Len(), 2)
	}
	return q
}

func randomScheme(r *rand.Rand, d *Dataset) Scheme {
	cases := []Case{{Query{ID: "all"}, []int{0}}}
	for range r.IntN(40) {
		cases = append(cases, Case{randomQuery(r, d), randomPositions(r, d.Genes.Len(), 3)})
	}
	d.HoldOuts = []HoldOut{{"later", cases}}
	schemes := []Scheme{CrossValidation{3 + r.IntN(4), r.Uint64()}, HeldOut{}, LeaveOneOut{}}
	if d.Links.Len() > fusion.MinLinks {
		schemes = schemes[:2] // a training for each link would be slow
	}
	return schemes[r.IntN(len(schemes))]
}

// sameRanks allows for two ways of computing to round a near tie differently.
func sameRanks(t rapid.TB, got, want *Result) {
	t.Helper()
	if !slices.EqualFunc(got.Outcomes, want.Outcomes, func(a, b Outcome) bool {
		tied := float64(a.FalseTied+a.TrueTied-b.FalseTied-b.TrueTied) / 2
		return a == b || tied != 0 && math.Abs(a.Rank()-b.Rank()) <= math.Abs(tied)
	}) {
		t.Fatalf("%s:\n got %v\nwant %v", want.Method, got.Outcomes, want.Outcomes)
	}
}

// The plain form never gets a hidden link, so this also shows the batch form to be blind to them.
func TestBatchesEqualThePlainForm(t *testing.T) {
	ctx := t.Context()
	conform(t, func(t rapid.TB, r *rand.Rand, d *Dataset, methods []Method) {
		d.Neighbours = max(0, r.IntN(8)-4)
		scheme := randomScheme(r, d)
		for i, together := range must(Evaluate(ctx, d, scheme, methods...)) {
			sameRanks(t, together, must(Evaluate(ctx, d, scheme, plain{methods[i]}))[0])
		}
	})
}

func TestResultsAreTheSameOnAnyThreadsAndShards(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx, d, scheme := t.Context(), loaded(t, "example", Options{}), CrossValidation{Folds: 2}
	want := must(Evaluate(ctx, d, scheme, everyMethod()...))
	runtime.GOMAXPROCS(5)
	var parts []Results
	for index := 1; index <= 3; index++ {
		parts = append(parts,
			must(EvaluateShard(ctx, loaded(t, "example", Options{}), scheme, Shard{index, 3}, everyMethod()...)))
	}
	if !reflect.DeepEqual(must(JoinResults(parts...)), want) {
		t.Error("three shards on five threads differ from one run on one thread")
	}
}

func TestScoresAreFiniteAndFollowTheirGenesInAnyOrder(t *testing.T) {
	ctx := t.Context()
	conform(t, func(t rapid.TB, r *rand.Rand, d *Dataset, methods []Method) {
		d.Neighbours = 100 // all of them, as a tie for the last place among the nearest goes by position
		q, newGene, oldDisease := randomQuery(r, d), r.Perm(d.Genes.Len()), r.Perm(d.Diseases.Len())
		shuffled := must(d.Restrict(oldDisease))
		edges, links := d.Network.Edges(), shuffled.Links.All()
		for i, e := range edges {
			edges[i] = Edge{newGene[e.B], newGene[e.A], e.Weight}
		}
		for i, l := range links {
			links[i].Gene = newGene[l.Gene]
		}
		shuffled.Network = must(NewNetwork(len(newGene), edges))
		shuffled.Links = must(NewLinks(len(oldDisease), len(newGene), links))
		oldGene := make([]int, len(newGene))
		for gene, place := range newGene {
			oldGene[place] = gene
		}
		shuffled.Genes, shuffled.Evidence = &Index{d.Genes.plain.Subset(oldGene)}, nil
		for _, e := range d.Evidence {
			shuffled.Evidence = append(shuffled.Evidence,
				Evidence{Sets: &Sets{Index: e.Sets.Index, members: e.Sets.members.SelectCols(oldGene)},
					Measures: measuresOf(e.Measures, oldGene)})
		}
		moved := Query{Terms: q.Terms}.about(slices.Index(oldDisease, q.Disease()))
		for _, gene := range q.Seeds {
			moved.Seeds = append(moved.Seeds, newGene[gene])
		}
		for _, m := range methods {
			if rwrh, ok := m.(RWRH); ok {
				rwrh.Neighbours = d.Neighbours
				m = rwrh
			}
			want, scores := must(must(m.Fit(ctx, d)).Score(ctx, q)), must(must(m.Fit(ctx, shuffled)).Score(ctx, moved))
			got := make([]float64, len(scores))
			for gene := range got {
				got[gene] = scores[newGene[gene]]
			}
			tolerance := 1e-7
			if m == NewFusion() {
				tolerance = 1e-5 // it scores in single precision
			}
			closeTo(t, m.Name(), got, want, tolerance) // which fails on a score that is not finite
		}
	})
}

// measuresOf returns the measures of the given genes, in that order.
func measuresOf(m *Measures, genes []int) *Measures {
	values := make([][]float64, len(m.plain.Names))
	for i := range values {
		for _, gene := range genes {
			values[i] = append(values[i], float64(*m.plain.Values.At(gene, i)))
		}
	}
	return must(NewMeasures(m.plain.Names, values))
}

func TestRankedFirstEqualsTheFullRanking(t *testing.T) {
	ctx, princes := t.Context(), []PRINCE{{0.9, -15}, {0.9, -5}, {0.9, 0}, {0.5, -20}}
	for c := -1.0; c > -30; c *= 1.5 { // steps that let one solution settle some of the next
		princes = append(princes, PRINCE{0.9, c}, PRINCE{0.9, c - 0.1})
	}
	check := func(t rapid.TB, d *Dataset, scheme Scheme) (firsts int) {
		for i, got := range must(RankedFirst(ctx, d, scheme, princes...)) {
			sameRanks(t, got, must(Evaluate(ctx, d, scheme, princes[i]))[0].Filter(Outcome.First))
			firsts += got.Links()
		}
		return firsts
	}
	property(t, func(t *rapid.T, r *rand.Rand) {
		d := randomDataset(r)
		check(t, d, randomScheme(r, d))
	})
	if check(t, loaded(t, "example", Options{}), LeaveOneOut{}) == 0 {
		t.Error("no gene of the example is ranked first")
	}
}

// spy records what Evaluate shows a method.
type spy struct {
	BiRW
	seen *[]*Dataset
}

func (s spy) Fit(ctx context.Context, d *Dataset) (Model, error) {
	*s.seen = append(*s.seen, d)
	return s.BiRW.Fit(ctx, d)
}

func TestMethodsSeeNothingHiddenOrLater(t *testing.T) {
	d := *loaded(t, "example", Options{})
	d.Evidence = []Evidence{
		{Name: "later", Year: d.Year + 1, Network: d.Network}, {Name: "as old", Year: d.Year, Network: d.Network},
	}
	var seen []*Dataset
	must(Evaluate(t.Context(), &d, CrossValidation{Folds: 4}, spy{NewBiRW(), &seen}))
	links := 0
	for _, shown := range seen {
		_, err := shown.LinksIn(t.Context(), 2014)
		if err == nil || shown.HoldOuts != nil || len(shown.Evidence) != 1 || shown.Evidence[0].Name != "as old" {
			t.Errorf("a method could reach later links or evidence: %+v", shown)
		}
		links += shown.Links.Len()
	}
	if len(seen) != 4 || links != 3*d.Links.Len() {
		t.Errorf("%d fits saw %d links; want 4 that each lack a fold of %d", len(seen), links, d.Links.Len())
	}
}

func TestAHoldOutRefusesALaterSimilarity(t *testing.T) {
	ctx, d := t.Context(), *loaded(t, "example", Options{})
	later := *d.Phenotypes
	later.Year = d.Year + 1
	resnik := must(later.Resnik(ctx))
	for name, s := range map[string]*Similarity{
		"by rows":    later.Similarity(Tanimoto),
		"normalised": must(must(resnik.Symmetric(ctx)).Normalised(ctx, Lin)),
		"mixed":      must(Mix(d.Similarity, must(resnik.Transpose(ctx)).Logistic(-15), 0.5)),
	} {
		restricted := must(d.WithSimilarity(s).Restrict(d.Links.Diseases()))
		_, err := Evaluate(ctx, restricted, HeldOut{}, Degree{})
		if err == nil || !strings.Contains(err.Error(), "could reveal") {
			t.Errorf("%s: got the error %v", name, err)
		}
		must(Evaluate(ctx, restricted, LeaveOneOut{}, Degree{}))
	}
	d.Phenotypes = &later
	must(Evaluate(ctx, &d, HeldOut{}, Degree{}))
	d.HoldOuts = []HoldOut{{Cases: []Case{{Query{Terms: []int{3}}, []int{1}}}}}
	if _, err := Evaluate(ctx, &d, HeldOut{}, Degree{}); err == nil {
		t.Error("a query by terms was compared through later annotations")
	}
}

func TestBadMethodsAndQueriesAreErrors(t *testing.T) {
	ctx, d := t.Context(), loaded(t, "example", Options{})
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	failure := func(_ any, err error) error { return err }
	notANumber := slices.Repeat(fixedScores{math.NaN()}, d.Genes.Len())
	for want, err := range map[string]error{
		"3 scores for":      failure(Evaluate(ctx, d, LeaveOneOut{}, fixedScores{1, 2, 3})),
		"the score NaN":     failure(Evaluate(ctx, d, LeaveOneOut{}, notANumber)),
		"alpha must be":     failure(Evaluate(ctx, d, LeaveOneOut{}, PRINCE{Alpha: 1})),
		"at least 2 folds":  failure(Evaluate(ctx, d, CrossValidation{}, Degree{})),
		`no hold-out "x"`:   failure(Evaluate(ctx, d, HeldOut{"x"}, Degree{})),
		"needs diseases":    failure(NewBiRW().Fit(ctx, &Dataset{})),
		"similarity has 1":  failure(NewBiRW().Fit(ctx, d.WithSimilarity(must(NewSimilarity(1, nil))))),
		"seed -4":           failure(must(NewRWRH().Fit(ctx, d)).Score(ctx, Query{Seeds: []int{-4}})),
		"at least 50 links": failure(NewFusion().Fit(ctx, d.WithLinks(d.Links.Without(d.Links.All()[9:])))),
		"canceled":          failure(Evaluate(cancelled, d, LeaveOneOut{}, NewBiRW())),
		"choose from birw":  failure(ParseMethod("walk")),
		"it has alpha, c":   failure(ParseMethod("prince:beta=1")),
		"a whole number":    failure(ParseMethod("birw:left=1.5")),
		"not NaN":           failure(ParseMethod("birw:alpha=nan")),
		"given twice":       failure(ParseMethod("birw:left=1,left=2")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestNamesParseBackToTheirMethods(t *testing.T) {
	for _, m := range everyMethod() {
		if got, err := ParseMethod(m.Name()); got != m {
			t.Errorf("%s parses to %v, %v", m.Name(), got, err)
		}
	}
}
