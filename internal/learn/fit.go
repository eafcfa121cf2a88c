package learn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/vec"
)

// A List is one query's true items and a sample of its false ones.
type List struct {
	Features []float32 // item after item
	Truth    []float64 // how much each item's rank matters; zero for a false one
	Stands   []float64 // how many items of the whole list each one stands for
}

const (
	epochs   = 8
	minSteps = 300
	batch    = 32 // lists in a step
	rate     = 0.01
	decay    = 0.003 // the penalty on half the squared weights
)

// Fit learns to rank from lists, of which there is at least one.
func Fit(ctx context.Context, lists []List, seed uint64) (Ranker, error) {
	s := newScaling(lists, len(lists[0].Features)/len(lists[0].Truth))
	r := Ranker{make([]Network, networks)}
	return r, task.Each(ctx, "", networks, func(i int) error {
		t := newTrainer(lists, s, rand.New(rand.NewPCG(seed, uint64(i))))
		if err := t.run(ctx); err != nil {
			return err
		}
		r.Networks[i] = s.folded(t.weights)
		return nil
	})
}

// scaling gives each feature a mean of zero and a variance of one while the networks learn.
type scaling struct{ mean, scale []float64 }

func newScaling(lists []List, features int) scaling {
	s, items := scaling{make([]float64, features), make([]float64, features)}, 0.0
	for _, l := range lists {
		for item := range slices.Chunk(l.Features, features) {
			items++
			for f, x := range item { // Welford's updates
				gap := float64(x) - s.mean[f]
				s.mean[f] += gap / items
				s.scale[f] += gap * (float64(x) - s.mean[f])
			}
		}
	}
	for f, squares := range s.scale {
		if s.scale[f] = 0; squares > 1e-12*items {
			s.scale[f] = math.Sqrt(items / squares)
		}
	}
	return s
}

// folded returns the share of the ranker that does on raw features what n does on scaled ones.
func (s scaling) folded(n Network) Network {
	biases := n.Hidden.Row(len(s.mean))
	for unit := range units {
		for f, mean := range s.mean {
			*n.Hidden.At(f, unit) *= s.scale[f]
			biases[unit] -= mean * *n.Hidden.At(f, unit)
		}
		n.Output[unit] /= networks
	}
	return n
}

type trainer struct {
	lists []List
	scaling
	random *rand.Rand

	weights, gradient, first, second Network // the last two are Adam's moments

	inputs, sums, product vec.Block
	transposed, scores    []float64
}

func newTrainer(lists []List, s scaling, random *rand.Rand) *trainer {
	longest, width := 0, len(s.mean)+1
	for _, l := range lists {
		longest = max(longest, len(l.Truth))
	}
	t := &trainer{lists: lists, scaling: s, random: random, inputs: Inputs(longest, len(s.mean)), sums: vec.New(longest, units),
		product: vec.New(width, units), transposed: make([]float64, longest*width), scores: make([]float64, longest)}
	for _, n := range []*Network{&t.weights, &t.gradient, &t.first, &t.second} {
		n.Hidden = vec.New(width, units)
	}
	for i := range t.weights.Hidden.Slice(0, len(s.mean)).Data {
		t.weights.Hidden.Data[i] = random.NormFloat64() / math.Sqrt(float64(width))
	}
	for unit := range units {
		t.weights.Output[unit] = random.NormFloat64() / 10
	}
	return t
}

func (t *trainer) run(ctx context.Context) error {
	steps := max(minSteps, epochs*len(t.lists)/batch)
	var order []int
	for step := range steps {
		if err := task.Err(ctx); err != nil {
			return err
		}
		truth := 0.0
		for range min(batch, len(t.lists)) {
			if len(order) == 0 {
				order = t.random.Perm(len(t.lists))
			}
			truth += t.addGradient(t.lists[order[0]])
			order = order[1:]
		}
		pace := rate * (1 - float64(step)/float64(steps)) * math.Sqrt(1-math.Pow(0.99, float64(step+1))) / (1 - math.Pow(0.9, float64(step+1)))
		adam := func(weights, gradient, first, second []float64) {
			for i := range weights {
				g := gradient[i]/truth + decay*weights[i]
				first[i], second[i] = 0.9*first[i]+0.1*g, 0.99*second[i]+0.01*g*g
				weights[i] -= pace * first[i] / (math.Sqrt(second[i]) + 1e-8)
			}
			clear(gradient)
		}
		adam(t.weights.Hidden.Data, t.gradient.Hidden.Data, t.first.Hidden.Data, t.second.Hidden.Data)
		adam(t.weights.Output[:], t.gradient.Output[:], t.first.Output[:], t.second.Output[:])
	}
	return nil
}

// addGradient adds the gradient of one list's loss, and returns the list's total truth.
func (t *trainer) addGradient(l List) (truth float64) {
	items, features := len(l.Truth), len(t.mean)
	inputs, sums, scores := t.inputs.Slice(0, items), t.sums.Slice(0, items), t.scores[:items]
	transposed := vec.Block{Rows: features + 1, Width: items, Data: t.transposed[:(features+1)*items]}
	for i := range items {
		row := inputs.Row(i)
		for f, x := range l.Features[i*features:][:features] {
			row[f] = (float64(x) - t.mean[f]) * t.scale[f]
			transposed.Data[f*items+i] = row[f]
		}
		*transposed.At(features, i) = 1
	}
	clear(scores)
	t.weights.add(scores, inputs, sums)

	highest, total := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = l.Stands[i] * math.Exp(score-highest)
		total, truth = total+scores[i], truth+l.Truth[i]
	}
	for i, share := range scores {
		slope, row := truth*share/total-l.Truth[i], (*[units]float64)(sums.Row(i))
		for unit, sum := range row {
			active := slope * (0.5 + math.Copysign(0.5, sum))
			t.gradient.Output[unit] += active * sum
			row[unit] = active * t.weights.Output[unit]
		}
	}
	transposed.Mul(t.product, sums)
	for i, g := range t.product.Data {
		t.gradient.Hidden.Data[i] += g
	}
	return truth
}
