package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/phenowalk/phenowalk/internal/vec"
)

// The true item of a list is the one whose second feature is nearest to 100,
// which no linear rule finds. The third feature is noise, and the others are constant.
func randomList(r *rand.Rand) List {
	l := List{Features: vec.Zeros[float32](20, 4), Relevance: make([]float64, 20), Importance: slices.Repeat([]float64{1}, 20)}
	var gaps []float64
	for item := range 20 {
		gap := 40 * r.NormFloat64()
		copy(l.Features.Row(item), []float32{1, float32(100 + gap), r.Float32(), 7})
		gaps = append(gaps, math.Abs(gap))
	}
	l.Relevance[slices.Index(gaps, slices.Min(gaps))] = 1
	return l
}

func scoreOf(r Ranker, features []float32) (score float64) {
	for unit, output := range r.Output {
		score += float64(output) * float64(max(0, vec.Dot(features, r.Hidden.Lane(unit))))
	}
	return score
}

func TestRankerLearnsABendAndSplitsItsScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lists []List
	for range 500 {
		lists = append(lists, randomList(random))
	}
	ranker, err := Fit(t.Context(), lists[100:], 1)
	if err != nil {
		t.Fatal(err)
	}
	right := 0
	for _, l := range lists[:100] {
		var scores []float64
		for item := range 20 {
			scores = append(scores, scoreOf(ranker, l.Features.Row(item)))
		}
		right += int(l.Relevance[slices.Index(scores, slices.Max(scores))])

		parts := ranker.Split(l.Features.Row(0), l.Features.Row(1))
		const singlePrecision = 1e-4 // of scores up to a few dozen
		if gap := scores[1] - scores[0]; !(math.Abs(parts[1]+parts[2]-gap) <= singlePrecision) || parts[3] != 0 {
			t.Fatalf("the parts %v do not make the difference %v", parts, gap)
		}
	}
	if right < 70 {
		t.Errorf("the true item is first in %d of 100 new lists; chance is 5", right)
	}
}
