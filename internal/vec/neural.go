package vec

import "math"

// RoughLog replaces each x, where x + floor is positive, with ln(1 + x/floor) to within 0.06, and keeps a zero.
// It reads a number's exponent and fraction as one integer, which is exact at the powers
// of two and linear between them. A learned feature needs no more.
func RoughLog(b Single, floor float32) {
	setFor(b).roughLog(b.Data, floor, math.Ln2/(1<<23))
}

func roughLogPortable(data []float32, floor, scale float32) {
	for i, x := range data {
		data[i] = float32(int32(math.Float32bits(x+floor)-math.Float32bits(floor))) * scale
	}
}

// Units is a layer of rectified units, a multiple of [Lanes] of them, which scores items for a block
// of queries. Its inputs are of the item, of the query, or of the two together:
//
//	score(i, q) = Σᵤ Output(u) · max(0, ItemBias(i, u) + QueryBias(u, q) + Σₖ Weights(k, u) columnₖ(i, q)).
//
// A column costs an item nothing if it is zero there for all the queries.
type Units struct {
	Weights   Single // columns by units
	ItemBias  Single // items by units
	QueryBias Single // units by lanes
	Output    []float32
}

// Score sets the items' scores. The columns have a row for every item.
func (u Units) Score(scores Single, columns [][]float32) {
	const itemsAtOnce = 256 // as assembly cannot be interrupted
	units := len(u.Output)
	for _, column := range columns {
		_ = column[:len(scores.Data)]
	}
	checkShapes(u.Weights, len(columns), scores.Rows, u.ItemBias)
	checkShapes(u.QueryBias, u.Weights.Width, scores.Rows, scores)
	if units != u.Weights.Width || units%Lanes != 0 {
		panic("vec: the units do not fill the lanes")
	}
	scoreUnits, scratch := setFor(scores).scoreUnits, make([]uintptr, 2*len(columns))
	for first := 0; first < scores.Rows; first += itemsAtOnce {
		end := min(first+itemsAtOnce, scores.Rows)
		scoreUnits(scores.Slice(first, end).Data, columns, first*Lanes,
			u.Weights.Data, u.ItemBias.Slice(first, end).Data, u.QueryBias.Data, u.Output, scratch)
	}
}

func scoreUnitsPortable(
	scores []float32, columns [][]float32, first int, weights, itemBias, queryBias, output []float32, _ []uintptr,
) {
	sums := make([]float32, len(output))
	for cell := range scores {
		item, lane := cell/Lanes, cell%Lanes
		for unit := range sums {
			sums[unit] = itemBias[item*len(sums)+unit] + queryBias[unit*Lanes+lane]
		}
		for k, column := range columns {
			for unit, weight := range weights[k*len(sums):][:len(sums)] {
				sums[unit] = fma(weight, column[first+cell], sums[unit])
			}
		}
		scores[cell] = 0
		for unit, sum := range sums {
			scores[cell] = fma(output[unit], max(sum, 0), scores[cell])
		}
	}
}
