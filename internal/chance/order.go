package chance

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"

	"github.com/phenowalk/phenowalk/internal/score"
)

// An order is the head of a ranking, packed. Each gene is a varint of twice its
// position, plus one if it is the last of those that tie.
type order []byte

// ties yields each group of genes that tie, with its mean rank. The group is good until the next.
func (o order) ties() iter.Seq2[float64, []int] {
	return func(yield func(float64, []int) bool) {
		var tie []int
		for above := 0; len(o) > 0; {
			entry, size := binary.Uvarint(o)
			o, tie = o[size:], append(tie, int(entry>>1))
			if entry&1 == 0 {
				continue
			}
			if !yield(score.Standing{Above: above, Level: len(tie)}.MeanRank(), tie) {
				return
			}
			above, tie = above+len(tie), tie[:0]
		}
	}
}

// A key sorts a gene by the leading half of its score's bits, the highest score first.
type key uint64

func keyOf(gene int, score float64) key {
	bits := math.Float64bits(score)
	bits ^= ^uint64(int64(bits)>>63) >> 1 // flips a positive number, but for its sign
	return key(bits>>32<<32 | uint64(gene))
}

func (k key) gene() int       { return int(uint32(k)) }
func (k key) leading() uint32 { return uint32(k >> 32) }

// A sorter holds scratch space, so it serves one goroutine.
type sorter struct{ keys, spare []key }

// order packs the genes whose mean rank is depth or better.
func (s *sorter) order(scores []float64, depth int) order {
	s.selectBest(scores, depth)
	s.sort(scores)
	packed := make(order, 0, 3*min(depth, len(scores)))
	for first, end := 0, 0; first < len(s.keys); first = end {
		low, _ := score.TieRange(scores[s.keys[first].gene()])
		for end = first + 1; end < len(s.keys) && scores[s.keys[end].gene()] > low; {
			end++
		}
		if (score.Standing{Above: first, Level: end - first}).MeanRank() > float64(depth) {
			break
		}
		for _, k := range s.keys[first : end-1] {
			packed = binary.AppendUvarint(packed, uint64(2*k.gene()))
		}
		packed = binary.AppendUvarint(packed, uint64(2*s.keys[end-1].gene()+1))
	}
	return packed
}

// selectBest keeps at least the best so many genes, and all that tie with them.
// A sample of the genes says how far down the scores those are likely to reach.
func (s *sorter) selectBest(scores []float64, depth int) {
	const stride = 16
	s.keys = s.keys[:0]
	for gene := 0; gene < len(scores); gene += stride {
		s.keys = append(s.keys, keyOf(gene, scores[gene]))
	}
	s.sort(scores)
	place := 3*depth/(2*stride) + 4 // half as far again as expected
	if place >= len(s.keys) || s.selectFrom(scores, scores[s.keys[place].gene()]) < depth {
		s.selectFrom(scores, -math.MaxFloat64)
	}
}

// selectFrom keeps the genes that reach a floor or tie with it, and counts those that reach it.
func (s *sorter) selectFrom(scores []float64, floor float64) (reaching int) {
	low, _ := score.TieRange(floor)
	s.keys = s.keys[:0]
	for gene, x := range scores {
		if x > low {
			s.keys = append(s.keys, keyOf(gene, x))
			if x >= floor {
				reaching++
			}
		}
	}
	return reaching
}

// sort is a radix sort by the keys' leading bits. Only keys that share those are compared by score.
func (s *sorter) sort(scores []float64) {
	s.spare = append(s.spare[:0], s.keys...)
	for shift := 32; shift < 64; shift += 8 {
		var places [256]int
		for _, k := range s.keys {
			places[uint8(k>>shift)]++
		}
		start := 0
		for digit, count := range places {
			places[digit], start = start, start+count
		}
		for _, k := range s.keys {
			s.spare[places[uint8(k>>shift)]] = k
			places[uint8(k>>shift)]++
		}
		s.keys, s.spare = s.spare, s.keys
	}
	byScore := func(a, b key) int { return cmp.Compare(scores[b.gene()], scores[a.gene()]) }
	for first, end := 0, 0; first < len(s.keys); first = end {
		for end < len(s.keys) && s.keys[end].leading() == s.keys[first].leading() {
			end++
		}
		if end-first > 1 {
			slices.SortFunc(s.keys[first:end], byScore)
		}
	}
}
