package patient

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/phenowalk/phenowalk/internal/ontology"
	"github.com/phenowalk/phenowalk/internal/score"
	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// The terms of a small clinic.
const (
	root = iota
	eye
	lens
	myopia
	heart
	aorta
	valve
	skin
	unused
)

const dominant, recessive ontology.Modes = 1, 2

// clinic has two diseases that differ only in their frequencies, two others, and one with no description.
// Gene i causes disease i, and gene 5 causes disease 2 as well.
func clinic(t *testing.T) Data {
	t.Helper()
	parents := [][]int{{}, {root}, {eye}, {eye}, {root}, {heart}, {heart}, {root}, {skin}}
	graph, err := ontology.New(sparse.FromLists(len(parents), parents), nil)
	if err != nil {
		t.Fatal(err)
	}
	a := ontology.Annotate(graph, sparse.FromLists(graph.Len(),
		[][]int{{lens, aorta}, {lens, aorta}, {valve}, {skin}, {}}))
	often := func(term int) ontology.Observation {
		return ontology.Observation{Term: term, Frequency: 0.9, Cohort: 50}
	}
	seldom := func(term int) ontology.Observation {
		return ontology.Observation{Term: term, Frequency: 0.1, Cohort: 50}
	}
	a.Details = ontology.NewDetails(graph.Len(),
		[][]ontology.Observation{{often(lens), seldom(aorta)}, {seldom(lens), often(aorta)}, {}, {},
			{}}, make([][]int, 5))
	return Data{a, sparse.FromLists(6, [][]int{{0}, {1}, {2, 5}, {3}, {4}}), []bool{true, false, false, false, false},
		[]ontology.Modes{dominant, 0, recessive, dominant | recessive, 0}}
}

func closeTo(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTheBestDisease(t *testing.T) {
	m := New(clinic(t), Defaults)
	for name, c := range map[string]struct {
		patient Patient
		want    int
	}{
		"a frequent sign":          {Patient{Present: []int{lens}}, 0},
		"the other frequent sign":  {Patient{Present: []int{aorta}}, 1},
		"a sibling of a sign":      {Patient{Present: []int{myopia}}, 0},
		"a special case of a sign": {Patient{Present: []int{unused}}, 3},
		"a recessive family":       {Patient{Present: []int{lens}, Inheritance: recessive}, 1},
		"either mode":              {Patient{Present: []int{lens}, Inheritance: dominant | recessive}, 0},
		"a female":                 {Patient{Present: []int{lens}, Female: true}, 1},
	} {
		shares := m.Compare(c.patient).Share
		if best := slices.Index(shares, slices.Max(shares)); best != c.want || shares[4] != 0 {
			t.Errorf("%s: the shares are %.3f, want disease %d first", name, shares, c.want)
		}
	}
}

func TestAbsentSignsCountByTheirFrequency(t *testing.T) {
	m := New(clinic(t), Defaults)
	without := m.Compare(Patient{Present: []int{lens}})
	with := m.Compare(Patient{Present: []int{lens}, Absent: []int{heart, aorta, eye}})
	if !slices.Equal(with.Absent, []int{heart}) {
		t.Errorf("the absent signs that count are %v", with.Absent)
	}
	for disease, frequency := range []float64{6.0 / 52, 46.0 / 52, 0.5, 0} {
		closeTo(t, fmt.Sprint("disease ", disease), with.Ratio[disease]-without.Ratio[disease],
			0.5*math.Log(1-math.Pow(frequency, 4)))
	}
}

func TestReasonsNameTheirMatches(t *testing.T) {
	c := New(clinic(t), Defaults).Compare(Patient{Present: []int{eye, lens, skin}, Absent: []int{heart}})
	reasons := c.Reasons(0)
	for i := range reasons {
		reasons[i].Weight = math.Copysign(1, reasons[i].Weight)
	}
	want := []Reason{{Listed, lens, lens, 0.9, 1}, {Absent, heart, aorta, 0.1, -1}, {Unlisted, skin, None, 0, -1}}
	if !slices.Equal(reasons, want) {
		t.Errorf("got %v, want %v", reasons, want)
	}
	if unasked := c.model.Compare(Patient{Present: []int{eye}}).Unasked(0); !slices.Equal(unasked, []int{aorta}) {
		t.Errorf("the unasked terms are %v", unasked)
	}
}

func TestRandomPatients(t *testing.T) {
	data, random := clinic(t), rand.New(rand.NewPCG(1, 2))
	shared := New(data, Defaults)
	for range 200 {
		p := Patient{random.Perm(9)[:1+random.IntN(4)], random.Perm(9)[:random.IntN(4)], random.IntN(2) == 0,
			ontology.Modes(random.IntN(4))}
		c, total := shared.Compare(p), 0.0
		for disease, share := range c.Share {
			sum := 0.0
			for _, r := range c.Reasons(disease) {
				if sum += r.Weight; r.Kind == Absent && !(r.Weight < 0) {
					t.Errorf("an absent sign weighs %v", r.Weight)
				}
			}
			closeTo(t, "the sum of the reasons", sum, c.Ratio[disease])
			total += share
		}
		closeTo(t, "the sum of the shares", total, 1)
		genes := slices.Repeat([]float64{7}, data.Links.Cols)
		c.Genes(genes)
		closeTo(t, "a gene of two", genes[5], c.Share[2]/2)

		slices.Reverse(p.Present)
		p.Present = append(p.Present, p.Present[0], root)
		var last []float64
		New(data, Defaults).CompareEach([]Patient{{Present: []int{skin, lens}}, p}, func(_ int, fresh *Comparison) {
			last = slices.Clone(fresh.Share)
		})
		if !slices.Equal(last, c.Share) {
			t.Errorf("%v: order, repeats or other patients changed the shares", p)
		}
	}
}

func TestPeersByHand(t *testing.T) {
	data := clinic(t)
	links := score.NewLinks(data.Links)
	check := func(name string, batch score.Batch, q score.Query, want ...float64) {
		batch(1)([]score.Trial{{Query: q}}, func(_ int, scores vec.Block) {
			for gene := range want {
				closeTo(t, fmt.Sprint(name, ", gene ", gene), scores.Data[gene], want[gene])
			}
		})
	}
	// Of four described diseases, two have an eye sign, three a heart sign and one a valve sign.
	q := score.Query{Disease: score.NoDisease, Terms: []int{myopia, valve}}
	both, own := (math.Log(4.0/2)+math.Log(4.0/3))/2, math.Log(4.0/1)/2
	check("resnik", Resnik(data.Annotations, links), q, both, both, own, 0, 0, own)
	// Of five genes with terms, two have an eye sign, four a heart sign and two a valve sign.
	both, own = math.Log2(5.0/2)+math.Log2(5.0/4), math.Log2(5.0/4)+math.Log2(4.0/2)
	check("phrank", Phrank(data.Annotations, links), q, both, both, own, 0, 0, own)
	check("by a seed", Resnik(data.Annotations, links), score.Query{Disease: score.NoDisease, Seeds: []int{3}}, 0, 0,
		0, math.Log(4))
}
