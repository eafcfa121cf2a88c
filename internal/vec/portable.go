package vec

import "math"

var portable = kernels{
	name: "portable",

	mulSparse: func(dst Block, s *Sparse, src Block, scale, keep float64) {
		for k, row := range s.order {
			cols, vals := s.packed.Row(k)
			out := dst.Row(int(row))
			for lane := range out {
				var even, odd float64 // two sums, so that each hides the other's latency
				in, e := src.Data[min(lane, len(src.Data)):], 0
				for ; e+1 < len(cols); e += 2 {
					even = math.FMA(vals[e], in[int(cols[e])*src.Width], even)
					odd = math.FMA(vals[e+1], in[int(cols[e+1])*src.Width], odd)
				}
				if e < len(cols) {
					even = math.FMA(vals[e], in[int(cols[e])*src.Width], even)
				}
				out[lane] = math.FMA(keep, out[lane], scale*(even+odd))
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
