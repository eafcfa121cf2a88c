// Command asm generates package vec's amd64 kernels: each is written once here
// and emitted for AVX2 and for AVX-512. Run "go generate ./internal/vec".
//
// The kernels must leave R15 alone, which Go takes for itself in plugins.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowBytes  = 16 * 8 // vec.Lanes doubles
	rowShift  = 7
	tileRows  = 8
	lookAhead = 24 // entries by which rows are fetched early: sparse.Slack
)

// An isa is an instruction set, told by its vector registers.
type isa struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
}

func main() {
	for _, set := range []isa{{"AVX2", 32, build.YMM}, {"AVX512", 64, build.ZMM}} {
		set.mulSparse()
		set.maxSparse()
		set.mulDense()
		set.countAbove()
		set.dots()
		set.combine()
		set.narrow()
		set.logistic()
	}
	build.Generate()
}

func (s isa) begin(name, signature string) {
	build.TEXT(name+s.name, build.NOSPLIT, "func("+signature+")")
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }
func length(slice string) reg.Register {
	return build.Load(build.Param(slice).Len(), build.GP64())
}

func at(pointer reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: offset}
}

func (s isa) broadcast(from operand.Op) reg.VecVirtual {
	v := s.vector()
	build.VBROADCASTSD(from, v)
	return v
}

func (s isa) scalar(param string) reg.VecVirtual {
	return s.broadcast(build.Load(build.Param(param), build.XMM()))
}

func (s isa) load(from operand.Mem) reg.VecVirtual {
	v := s.vector()
	build.VMOVUPD(from, v)
	return v
}

func (s isa) zero() reg.VecVirtual {
	v := s.vector()
	build.VXORPD(v, v, v)
	return v
}

// row makes the vectors that hold one row of a block, each from its byte offset.
func (s isa) row(part func(offset int) reg.VecVirtual) (vectors []reg.VecVirtual) {
	for offset := 0; offset < rowBytes; offset += s.bytes {
		vectors = append(vectors, part(offset))
	}
	return vectors
}

func (s isa) zeroRow() []reg.VecVirtual {
	return s.row(func(int) reg.VecVirtual { return s.zero() })
}

var loops int

// countDown runs body while n is positive, taking step from n each time.
func countDown(n reg.Register, step int, body func()) {
	loops++
	top, done := fmt.Sprint("loop", loops), fmt.Sprint("done", loops)
	build.TESTQ(n, n)
	build.JLE(operand.LabelRef(done))
	build.Label(top)
	body()
	build.SUBQ(operand.U8(step), n)
	build.JG(operand.LabelRef(top))
	build.Label(done)
}

// nextRow reads a row number through list, advances list, and returns that row of block.
func nextRow(list, block reg.Register) reg.Register {
	row := rowAt(at(list, 0), block)
	build.ADDQ(operand.U8(4), list)
	return row
}

// rowAt returns the row of block whose number is in memory.
func rowAt(number operand.Mem, block reg.Register) reg.Register {
	row := build.GP64()
	build.MOVLQSX(number, row)
	build.SHLQ(operand.U8(rowShift), row)
	build.ADDQ(block, row)
	return row
}

// sparseRows walks a sparse matrix. For each row of dst, visit gets a loop over
// the rows of src that its entries name, which tells even entries from odd.
func sparseRows(visit func(out reg.Register, entries func(body func(in reg.Register, parity int)))) {
	dst, src, order, start, col := base("dst"), base("src"), base("order"), base("start"), base("col")
	countDown(length("order"), 1, func() {
		entries := build.GP64()
		build.MOVL(at(start, 4), entries.As32())
		build.SUBL(at(start, 0), entries.As32())
		build.ADDQ(operand.U8(4), start)
		visit(nextRow(order, dst), func(body func(reg.Register, int)) {
			entry := func(parity int) {
				soon := rowAt(at(col, 4*lookAhead), src)
				build.PREFETCHT0(at(soon, 0))
				build.PREFETCHT0(at(soon, 64))
				body(nextRow(col, src), parity)
			}
			last := build.GP64()
			build.MOVQ(entries, last)
			build.ANDQ(operand.U8(1), last)
			build.SUBQ(last, entries)
			countDown(entries, 2, func() {
				entry(0)
				entry(1)
			})
			countDown(last, 1, func() { entry(0) })
		})
	})
}

func (s isa) mulSparse() {
	s.begin("mulSparse", "dst, src []float64, order, start, col []int32, val []float64, scale, keep float64")
	val, scale, keep := base("val"), s.scalar("scale"), s.scalar("keep")
	sparseRows(func(out reg.Register, entries func(func(reg.Register, int))) {
		sums := [2][]reg.VecVirtual{s.zeroRow(), s.zeroRow()}
		entries(func(in reg.Register, parity int) {
			weight := s.broadcast(at(val, 0))
			build.ADDQ(operand.U8(8), val)
			for i, sum := range sums[parity] {
				build.VFMADD231PD(at(in, i*s.bytes), weight, sum)
			}
		})
		for i, sum := range sums[0] {
			build.VADDPD(sums[1][i], sum, sum)
			build.VMULPD(scale, sum, sum)
			build.VFMADD231PD(at(out, i*s.bytes), keep, sum)
			build.VMOVUPD(sum, at(out, i*s.bytes))
		}
	})
	end()
}

func (s isa) maxSparse() {
	s.begin("maxSparse", "dst, src []float64, order, start, col []int32")
	sparseRows(func(out reg.Register, entries func(func(reg.Register, int))) {
		largest := s.row(func(offset int) reg.VecVirtual { return s.load(at(out, offset)) })
		entries(func(in reg.Register, _ int) {
			for i, v := range largest {
				build.VMAXPD(at(in, i*s.bytes), v, v)
			}
		})
		s.storeRow(largest, out)
	})
	end()
}

// mulDense forms a tile of the product in passes, each of two vectors' width and
// as many rows as the registers hold.
func (s isa) mulDense() {
	s.begin("mulDense", "dst, a, src []float64, cols int")
	passRows := s.bytes / 8
	dst, stride := base("dst"), build.Load(build.Param("cols"), build.GP64())
	build.SHLQ(operand.U8(3), stride)
	for first := 0; first < tileRows; first += passRows {
		for offset := 0; offset < rowBytes; offset += 2 * s.bytes {
			// Rows go in pairs: a pointer, and the same plus the stride.
			pairs := []reg.Register{base("a")}
			for range first {
				build.ADDQ(stride, pairs[0])
			}
			for len(pairs) < passRows/2 {
				next := build.GP64()
				build.LEAQ(operand.Mem{Base: pairs[len(pairs)-1], Index: stride, Scale: 2}, next)
				pairs = append(pairs, next)
			}
			sums := make([][2]reg.VecVirtual, passRows)
			for i := range sums {
				sums[i] = [2]reg.VecVirtual{s.zero(), s.zero()}
			}
			src := base("src")
			countDown(build.Load(build.Param("cols"), build.GP64()), 1, func() {
				in := [2]reg.VecVirtual{s.load(at(src, offset)), s.load(at(src, offset+s.bytes))}
				for i, sum := range sums {
					cell := at(pairs[i/2], 0)
					if i%2 == 1 {
						cell = cell.Idx(stride, 1)
					}
					weight := s.broadcast(cell)
					build.VFMADD231PD(in[0], weight, sum[0])
					build.VFMADD231PD(in[1], weight, sum[1])
				}
				for _, pair := range pairs {
					build.ADDQ(operand.U8(8), pair)
				}
				build.ADDQ(operand.U32(rowBytes), src)
			})
			for i, sum := range sums {
				build.VMOVUPD(sum[0], at(dst, (first+i)*rowBytes+offset))
				build.VMOVUPD(sum[1], at(dst, (first+i)*rowBytes+offset+s.bytes))
			}
		}
	}
	end()
}

func (s isa) countAbove() {
	const lessThan = operand.U8(0x11)
	s.begin("countAbove", "data, limits []float64, counts []int64")
	data, limits := base("data"), s.loadRow("limits")
	counts := s.zeroRow()
	countDown(length("data"), rowBytes/8, func() {
		for i, limit := range limits {
			above := s.vector() // -1 where the value is above the limit
			if s.name == "AVX2" {
				build.VCMPPD(lessThan, at(data, i*s.bytes), limit, above)
			} else {
				mask := build.K()
				build.VCMPPD(lessThan, at(data, i*s.bytes), limit, mask)
				build.VPMOVM2Q(mask, above)
			}
			build.VPSUBQ(above, counts[i], counts[i])
		}
		build.ADDQ(operand.U32(rowBytes), data)
	})
	s.storeRow(counts, base("counts"))
	end()
}

// eachRow runs body for each vector of each row of two blocks of one shape.
func (s isa) eachRow(first, second string, body func(part int, a, b operand.Mem)) {
	a, b := base(first), base(second)
	countDown(length(first), rowBytes/8, func() {
		for part := range rowBytes / s.bytes {
			body(part, at(a, part*s.bytes), at(b, part*s.bytes))
		}
		build.ADDQ(operand.U32(rowBytes), a)
		build.ADDQ(operand.U32(rowBytes), b)
	})
}

func (s isa) loadRow(slice string) []reg.VecVirtual {
	from := base(slice)
	return s.row(func(offset int) reg.VecVirtual { return s.load(at(from, offset)) })
}

func (s isa) storeRow(vectors []reg.VecVirtual, to reg.Register) {
	for i, v := range vectors {
		build.VMOVUPD(v, at(to, i*s.bytes))
	}
}

func (s isa) dots() {
	s.begin("dots", "dots, a, b []float64")
	sums := s.zeroRow()
	s.eachRow("a", "b", func(part int, a, b operand.Mem) { build.VFMADD231PD(b, s.load(a), sums[part]) })
	s.storeRow(sums, base("dots"))
	end()
}

func (s isa) combine() {
	s.begin("combine", "dst, src, scale, keep []float64")
	scale, keep := s.loadRow("scale"), s.loadRow("keep")
	s.eachRow("dst", "src", func(part int, dst, src operand.Mem) {
		v := s.vector()
		build.VMULPD(dst, keep[part], v)
		build.VFMADD231PD(src, scale[part], v)
		build.VMOVUPD(v, dst)
	})
	end()
}

func (s isa) narrow() {
	s.begin("narrow", "dst []float32, src []float64")
	dst, src := base("dst"), base("src")
	countDown(length("src"), s.bytes/8, func() {
		if v := s.load(at(src, 0)); s.name == "AVX2" {
			build.VCVTPD2PSY(v, v.AsX())
			build.VMOVUPS(v.AsX(), at(dst, 0))
		} else {
			build.VCVTPD2PS(v, v.AsY())
			build.VMOVUPS(v.AsY(), at(dst, 0))
		}
		build.ADDQ(operand.U8(s.bytes), src)
		build.ADDQ(operand.U8(s.bytes/2), dst)
	})
	end()
}

// logistic follows logisticPortable line by line; constants points at vec's exp.
func (s isa) logistic() {
	const lowest, highest, log2E, rounder, minusLn2, series, one = 0, 1, 2, 3, 4, 6, 19
	s.begin("logistic", "dst, src []float64, slope, offset float64, constants *float64")
	dst, src, slope, offset := base("dst"), base("src"), s.scalar("slope"), s.scalar("offset")
	constants := build.Load(build.Param("constants"), build.GP64())
	constant := func(i int) reg.VecVirtual { return s.broadcast(at(constants, 8*i)) }
	countDown(length("src"), s.bytes/8, func() {
		z := s.load(at(src, 0))
		build.VFMADD213PD(offset, slope, z)
		build.VMAXPD(constant(lowest), z, z)
		build.VMINPD(constant(highest), z, z)
		shifted, k := constant(rounder), s.vector()
		build.VFMADD231PD(constant(log2E), z, shifted)
		build.VSUBPD(constant(rounder), shifted, k)
		build.VFMADD231PD(constant(minusLn2), k, z)
		build.VFMADD231PD(constant(minusLn2+1), k, z)
		sum := constant(series)
		for term := series + 1; term <= one; term++ {
			build.VFMADD213PD(constant(term), z, sum)
		}
		build.VPSLLQ(operand.U8(52), shifted, shifted)
		build.VPADDQ(shifted, sum, sum)
		build.VADDPD(constant(one), sum, sum)
		build.VDIVPD(sum, constant(one), sum)
		build.VMOVUPD(sum, at(dst, 0))
		build.ADDQ(operand.U8(s.bytes), src)
		build.ADDQ(operand.U8(s.bytes), dst)
	})
	end()
}
