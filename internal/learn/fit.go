package learn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A List is one query's true items and a sample of its false ones. Its loss is
//
//	-Σᵢ Relevance(i) · ln( exp(sᵢ) / Σⱼ Importance(j) exp(sⱼ) ),
//
// where s are the scores. The importance weights make the sample stand for the whole list.
type List struct {
	Features   vec.Single // items by features
	Relevance  []float64  // how much each item's rank matters; zero for a false one
	Importance []float64  // one over the chance that the item was drawn
}

const (
	epochs       = 10
	minSteps     = 300
	batchSize    = 32    // lists in a step
	learningRate = 0.01  // at the first step; it falls in a line to zero
	weightDecay  = 0.003 // the penalty on half the squared weights
)

// Fit learns to rank from lists, of which there is at least one. It overwrites their features.
func Fit(ctx context.Context, lists []List, seed uint64) (Ranker, error) {
	s := standardise(lists)
	r := newRanker(len(s.mean), networks*units)
	return r, task.Each(ctx, "", networks, func(i int) error {
		t := newTrainer(lists, rand.New(rand.NewPCG(seed, uint64(i))))
		if err := t.run(ctx); err != nil {
			return err
		}
		s.undo(t.weights)
		for feature := range r.Hidden.Rows {
			copy(r.Hidden.Row(feature)[i*units:], t.weights.Hidden.Row(feature))
		}
		for unit, output := range t.weights.Output {
			r.Output[i*units+unit] = output / networks
		}
		return nil
	})
}

// A standardisation replaces each feature x with (x - mean)·scale.
type standardisation struct{ mean, scale []float32 }

// standardise gives each feature but the constant a mean of zero and a variance of one.
func standardise(lists []List) standardisation {
	features := lists[0].Features.Width
	origin := lists[0].Features.Row(0) // sums about a typical value keep their precision
	sums, squares, items := make([]float64, features), make([]float64, features), 0.0
	for _, l := range lists {
		for item := range slices.Chunk(l.Features.Data, features) {
			items++
			for f, x := range item {
				gap := float64(x - origin[f])
				sums[f] += gap
				squares[f] += gap * gap
			}
		}
	}
	s := standardisation{make([]float32, features), make([]float32, features)}
	s.scale[0] = 1
	for f := 1; f < features; f++ {
		shift := sums[f] / items
		s.mean[f] = origin[f] + float32(shift)
		if variance := squares[f]/items - shift*shift; variance > 1e-10 {
			s.scale[f] = float32(1 / math.Sqrt(variance))
		}
	}
	for _, l := range lists {
		for item := range slices.Chunk(l.Features.Data, features) {
			for f, x := range item {
				item[f] = (x - s.mean[f]) * s.scale[f]
			}
		}
	}
	return s
}

// undo makes a network do on raw features what it did on standardised ones.
func (s standardisation) undo(n Ranker) {
	biases := n.Hidden.Row(0)
	for unit := range units {
		for f := 1; f < len(s.mean); f++ {
			*n.Hidden.At(f, unit) *= s.scale[f]
			biases[unit] -= float32(s.mean[f] * *n.Hidden.At(f, unit))
		}
	}
}

type trainer struct {
	lists  []List
	random *rand.Rand

	weights, gradient Ranker
	momentum, squares Ranker // Adam's running means of the gradient, and of its square

	sums, product vec.Single // scratch space
	scores        []float64
}

func newTrainer(lists []List, random *rand.Rand) *trainer {
	longest, features := 0, lists[0].Features.Width
	for _, l := range lists {
		longest = max(longest, l.Features.Rows)
	}
	t := &trainer{lists: lists, random: random, scores: make([]float64, longest)}
	t.sums, t.product = vec.Zeros[float32](longest, units), vec.Zeros[float32](features, units)
	for _, n := range []*Ranker{&t.weights, &t.gradient, &t.momentum, &t.squares} {
		*n = newRanker(features, units)
	}
	weights := t.weights.Hidden.Slice(1, features).Data // the biases start at zero
	for i := range weights {
		weights[i] = float32(random.NormFloat64() / math.Sqrt(float64(features)))
	}
	for unit := range units {
		t.weights.Output[unit] = float32(random.NormFloat64() / 10)
	}
	return t
}

func (t *trainer) run(ctx context.Context) error {
	steps := max(minSteps, epochs*len(t.lists)/batchSize)
	var order []int
	for step := range steps {
		if err := task.Err(ctx); err != nil {
			return err
		}
		relevance := 0.0
		for range min(batchSize, len(t.lists)) {
			if len(order) == 0 {
				order = t.random.Perm(len(t.lists))
			}
			relevance += t.addGradient(t.lists[order[0]])
			order = order[1:]
		}
		a := adam{step: float64(step + 1), rate: learningRate * (1 - float64(step)/float64(steps)), batch: relevance}
		a.update(t.weights.Hidden.Data, t.gradient.Hidden.Data, t.momentum.Hidden.Data, t.squares.Hidden.Data)
		a.update(t.weights.Output, t.gradient.Output, t.momentum.Output, t.squares.Output)
	}
	return nil
}

// adam is one step of Kingma and Ba's optimiser.
type adam struct {
	step, rate float64
	batch      float64 // the weight of the lists whose gradients were summed
}

// update moves the weights, and clears the gradient.
func (a adam) update(weights, gradient, momentum, squares []float32) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-8
	rate := a.rate * math.Sqrt(1-math.Pow(beta2, a.step)) / (1 - math.Pow(beta1, a.step))
	for i, weight := range weights {
		g := float64(gradient[i])/a.batch + weightDecay*float64(weight)
		m := beta1*float64(momentum[i]) + (1-beta1)*g
		v := beta2*float64(squares[i]) + (1-beta2)*g*g
		weights[i] -= float32(rate * m / (math.Sqrt(v) + epsilon))
		momentum[i], squares[i] = float32(m), float32(v)
	}
	clear(gradient)
}

// addGradient adds the gradient of one list's loss, and returns the list's total relevance.
func (t *trainer) addGradient(l List) (relevance float64) {
	items := l.Features.Rows
	sums, scores := t.sums.Slice(0, items), t.scores[:items]
	l.Features.Mul(sums, t.weights.Hidden)
	output, outputGradient := (*[units]float32)(t.weights.Output), (*[units]float32)(t.gradient.Output)
	for i := range scores {
		var score float32
		for unit, sum := range (*[units]float32)(sums.Row(i)) {
			score += output[unit] * sum * step(sum)
		}
		scores[i] = float64(score)
	}

	highest, total := slices.Max(scores), 0.0
	odds := scores
	for i, score := range scores {
		odds[i] = l.Importance[i] * math.Exp(score-highest)
		total += odds[i]
		relevance += l.Relevance[i]
	}

	// Back-propagation: each sum gives way to the loss's slope in it.
	for i := range items {
		slope := float32(relevance*odds[i]/total - l.Relevance[i])
		row := (*[units]float32)(sums.Row(i))
		for unit, sum := range row {
			passed := slope * step(sum)
			outputGradient[unit] += passed * sum
			row[unit] = passed * output[unit]
		}
	}
	l.Features.MulTransposed(t.product, sums)
	vec.AddScaled(t.gradient.Hidden.Data, 1, t.product.Data)
	return relevance
}

// step is one for a positive number and zero for a negative one, with no branch to mispredict.
func step(x float32) float32 { return float32(int32(^math.Float32bits(x) >> 31)) }
