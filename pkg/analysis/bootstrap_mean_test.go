package analysis

import (
	"math"
	"testing"
)

func TestBootstrapMeanEqualsBootstrap(t *testing.T) {
	results, err := Evaluate(t.Context(), loaded(t, "example", Options{}), LeaveOneOut{}, Degree{})
	if err != nil {
		t.Fatal(err)
	}
	var groups [][]float64
	for _, outcomes := range results[0].ByQuery() {
		var ratios []float64
		for _, o := range outcomes {
			ratios = append(ratios, o.Rank()/float64(o.Genes))
		}
		groups = append(groups, ratios)
	}
	got, want := BootstrapMean(groups, 7), Bootstrap(results[0], (*Result).MeanRankRatio, 7)
	if !(math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) < 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}
