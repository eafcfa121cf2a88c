package vec

import "math"

var portable = kernels{
	name: "portable",

	mulSparse: func(dst Block, s *Sparse, src Block, scale, keep float64) {
		for k, row := range s.order {
			cols, vals := s.packed.Row(k)
			out := dst.Row(int(row))
			lane := 0
			for ; lane+4 <= len(out); lane += 4 { // four sums hide each other's latency
				var a, b, c, d float64
				for e, col := range cols {
					v, x := vals[e], src.Data[int(col)*src.Width+lane:][:4]
					a, b, c, d = math.FMA(v, x[0], a), math.FMA(v, x[1], b), math.FMA(v, x[2], c), math.FMA(v, x[3], d)
				}
				for i, sum := range [4]float64{a, b, c, d} {
					out[lane+i] = math.FMA(keep, out[lane+i], scale*sum)
				}
			}
			for ; lane < len(out); lane++ {
				sum := 0.0
				for e, col := range cols {
					sum = math.FMA(vals[e], src.Data[int(col)*src.Width+lane], sum)
				}
				out[lane] = math.FMA(keep, out[lane], scale*sum)
			}
		}
	},

	maxSparse: func(dst Block, s *Sparse, src Block) {
		for k, row := range s.order {
			cols, _ := s.packed.Row(k)
			out := dst.Row(int(row))
			for _, col := range cols {
				for lane, x := range src.Row(int(col)) {
					out[lane] = max(out[lane], x)
				}
			}
		}
	},

	mulDense: func(dst, a, src Block) {
		clear(dst.Data)
		for i := range a.Rows {
			out := dst.Row(i)
			for k, v := range a.Row(i) {
				for lane, x := range src.Row(k) {
					out[lane] = math.FMA(v, x, out[lane])
				}
			}
		}
	},

	countAbove: func(b Block, limits []float64, counts []int64) {
		clear(counts)
		for i := range b.Rows {
			for lane, x := range b.Row(i) {
				if x > limits[lane] {
					counts[lane]++
				}
			}
		}
	},

	dots: func(dots, a, b []float64) {
		for lane := range dots {
			sum := 0.0
			for i := lane; i < len(a); i += len(dots) {
				sum = math.FMA(a[i], b[i], sum)
			}
			dots[lane] = sum
		}
	},

	combine: func(dst, src, scale, keep []float64) {
		for lane := range scale {
			for i := lane; i < len(dst); i += len(scale) {
				dst[i] = math.FMA(scale[lane], src[i], keep[lane]*dst[i])
			}
		}
	},

	narrow: func(dst []float32, src []float64) {
		for i, x := range src {
			dst[i] = float32(x)
		}
	},

	logistic: logisticPortable,
}
