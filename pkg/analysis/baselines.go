package analysis

import (
	"context"

	"github.com/phenowalk/phenowalk/internal/vec"
)

// Degree is a baseline that ignores the query: a gene scores its number of neighbours.
type Degree struct{}

// Name returns "degree".
func (Degree) Name() string { return "degree" }

// Fit readies the baseline for d.
func (m Degree) Fit(ctx context.Context, d *Dataset) (Model, error) { return fitBatch(ctx, d, m) }

func (Degree) check() error  { return nil }
func (m Degree) family() any { return m }

func (Degree) prepare(_ context.Context, d *Dataset, members []Method, _ int) (batch, error) {
	return func(width int) scorer {
		scores := inEveryLane(d.Genes.Len(), width, d.Network.Degree)
		return func(_ []trial, emit func(int, vec.Block)) { emitToAll(members, scores, emit) }
	}, nil
}

// Popularity is a baseline that ignores the query: a gene scores its number of known links.
type Popularity struct{}

// Name returns "popularity".
func (Popularity) Name() string { return "popularity" }

// Fit readies the baseline for d.
func (m Popularity) Fit(ctx context.Context, d *Dataset) (Model, error) { return fitBatch(ctx, d, m) }

func (Popularity) check() error  { return nil }
func (m Popularity) family() any { return m }

func (Popularity) prepare(_ context.Context, d *Dataset, members []Method, _ int) (batch, error) {
	return func(width int) scorer {
		all, scores := inEveryLane(d.Genes.Len(), width, d.Links.byGene.Count), vec.New(d.Genes.Len(), width)
		return func(trials []trial, emit func(int, vec.Block)) {
			copy(scores.Data, all.Data)
			for lane, t := range trials {
				for _, link := range t.hidden {
					*scores.At(int(d.Links.byDisease.Col[link]), lane)--
				}
			}
			emitToAll(members, scores, emit)
		}
	}, nil
}

func inEveryLane(rows, width int, value func(row int) int) vec.Block {
	block := vec.New(rows, width)
	for i := range block.Data {
		block.Data[i] = float64(value(i / width))
	}
	return block
}

// emitToAll serves a family whose members are all the same method.
func emitToAll(members []Method, scores vec.Block, emit func(int, vec.Block)) {
	for member := range members {
		emit(member, scores)
	}
}
