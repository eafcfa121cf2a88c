package fusion

import (
	"math"
	"slices"
	"testing"

	"github.com/phenowalk/phenowalk/internal/vec"
)

func TestGainsGiveTheStatedMixture(t *testing.T) {
	asNew := []float64{0.64, 0.16, 0.16, 0.04}
	want := []float64{0.64, 0.16 + 3*0.2*0.4, 0.16 + 3*0.6*0.4, 0.04 + 3*0.2*0.2}
	const lane = 3
	scores, posterior := vec.New(len(asNew), vec.Lanes), vec.New(3, vec.Lanes)
	for gene, share := range asNew {
		*scores.At(gene, lane) = math.Log(share) + 7
	}
	for k, share := range []float64{0.1, 0.3, 0.1} {
		*posterior.At(k, lane) = share
	}
	addGains(scores, []int{1, 2, 3}, posterior, 0.2)
	for gene, x := range scores.Lane(lane) {
		if got := math.Exp(x - 7); !(math.Abs(got-want[gene]) <= 1e-12) {
			t.Errorf("gene %d has the share %v, want %v", gene, got, want[gene])
		}
	}
	if others := scores.Lane(0); slices.ContainsFunc(others, func(x float64) bool { return x != 0 }) {
		t.Errorf("a lane with no patient gained %v", others)
	}
}
