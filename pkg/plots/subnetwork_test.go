package plots_test

import (
	"testing"

	"github.com/phenowalk/phenowalk/internal/plottest"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/plots"
)

func TestSubnetworksAreLegible(t *testing.T) {
	d, err := analysis.Load(t.Context(), "example")
	if err != nil {
		t.Fatal(err)
	}
	ranker, err := analysis.NewRanker(t.Context(), d, analysis.NewBiRW())
	if err != nil {
		t.Fatal(err)
	}
	both := d.QueryFor(0)
	both.Seeds = []int{3}
	for name, q := range map[string]analysis.Query{
		"disease": both,
		"terms":   {Terms: d.Phenotypes.Terms(0)},
		"seeds":   {Seeds: []int{3, 6, 9}},
	} {
		e, err := ranker.Explain(t.Context(), q, 6)
		if err != nil {
			t.Fatal(err)
		}
		plottest.Legible(t, name, plots.Subnetwork(e.Subnetwork(10)))
	}
}
