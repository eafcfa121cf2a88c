package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// mulTile adds a tile's product to dst in passes, each of at most two vectors' width and
// as many rows as the registers hold.
func (s isa) mulTile() {
	s.begin("mulTile", "dst, a, src []T, rowStep, colStep, ahead int")
	passRows, passVectors := s.bytes/8, min(2, s.rowBytes()/s.bytes)
	dst, rowStep, colStep := base("dst"), s.inBytes("rowStep"), s.inBytes("colStep")
	// A large matrix comes from memory, so the passes between them fetch a tile's worth of it, from a[ahead] on.
	nextTile, passes := base("a"), tileRows/passRows*s.rowBytes()/(passVectors*s.bytes)
	build.ADDQ(s.inBytes("ahead"), nextTile)
	for first := 0; first < tileRows; first += passRows {
		for offset := 0; offset < s.rowBytes(); offset += passVectors * s.bytes {
			// Rows go in pairs: a pointer, and the same plus a step.
			pairs := []reg.Register{base("a")}
			for range first {
				build.ADDQ(rowStep, pairs[0])
			}
			for len(pairs) < passRows/2 {
				next := build.GP64()
				build.LEAQ(operand.Mem{Base: pairs[len(pairs)-1], Index: rowStep, Scale: 2}, next)
				pairs = append(pairs, next)
			}
			sums := make([][]reg.VecVirtual, passRows)
			for i := range sums {
				for v := range passVectors {
					sums[i] = append(sums[i], s.load(at(dst, (first+i)*s.rowBytes()+offset+v*s.bytes)))
				}
			}
			src := base("src")
			countDown(length("src"), lanes, func() {
				build.PREFETCHT1(at(nextTile, 0))
				build.ADDQ(operand.U8(tileRows*s.size/passes), nextTile)
				var in []reg.VecVirtual
				for v := range passVectors {
					in = append(in, s.load(at(src, offset+v*s.bytes)))
				}
				for i, row := range sums {
					cell := at(pairs[i/2], 0)
					if i%2 == 1 {
						cell = cell.Idx(rowStep, 1)
					}
					weight := s.broadcast(cell)
					for v, sum := range row {
						s.fma(in[v], weight, sum)
					}
				}
				for _, pair := range pairs {
					build.ADDQ(colStep, pair)
				}
				build.ADDQ(operand.U32(s.rowBytes()), src)
			})
			for i, row := range sums {
				for v, sum := range row {
					build.VMOVUPD(sum, at(dst, (first+i)*s.rowBytes()+offset+v*s.bytes))
				}
			}
		}
	}
	end()
}

// eachRow runs body for each vector of each row of two blocks of one shape.
func (s isa) eachRow(first, second string, body func(part int, a, b operand.Mem)) {
	a, b := base(first), base(second)
	countDown(length(first), lanes, func() {
		for part := range s.rowBytes() / s.bytes {
			body(part, at(a, part*s.bytes), at(b, part*s.bytes))
		}
		build.ADDQ(operand.U32(s.rowBytes()), a)
		build.ADDQ(operand.U32(s.rowBytes()), b)
	})
}

func (s isa) sums() {
	s.begin("sums", "sums, a []T")
	sums := s.zeroRow()
	s.eachRow("a", "a", func(part int, a, _ operand.Mem) { s.add(a, sums[part], sums[part]) })
	s.storeRow(sums, base("sums"))
	end()
}

func (s isa) dots() {
	s.begin("dots", "dots, a, b []T")
	sums := s.zeroRow()
	s.eachRow("a", "b", func(part int, a, b operand.Mem) { s.fma(b, s.load(a), sums[part]) })
	s.storeRow(sums, base("dots"))
	end()
}

func (s isa) combine() {
	s.begin("combine", "dst, src, scale, keep []T")
	scale, keep := s.loadRow("scale"), s.loadRow("keep")
	s.eachRow("dst", "src", func(part int, dst, src operand.Mem) {
		v := s.vector()
		s.mul(dst, keep[part], v)
		s.fma(src, scale[part], v)
		build.VMOVUPD(v, dst)
	})
	end()
}

// countAbove adds to the counts.
func (s isa) countAbove() {
	const lessThan = operand.U8(0x11)
	s.begin("countAbove", "data, limits []float64, counts []int64")
	data, limits, counts := base("data"), s.loadRow("limits"), s.loadRow("counts")
	minusOne := s.zero()
	if s.name != "AVX2" {
		build.VPTERNLOGQ(operand.U8(0xff), minusOne, minusOne, minusOne)
	}
	countDown(length("data"), lanes, func() {
		for i, limit := range limits {
			if s.name == "AVX2" {
				above := s.vector() // -1 where the value is above the limit
				build.VCMPPD(lessThan, at(data, i*s.bytes), limit, above)
				build.VPSUBQ(above, counts[i], counts[i])
			} else {
				above := build.K()
				build.VCMPPD(lessThan, at(data, i*s.bytes), limit, above)
				build.VPSUBQ(minusOne, counts[i], above, counts[i])
			}
		}
		build.ADDQ(operand.U32(s.rowBytes()), data)
	})
	s.storeRow(counts, base("counts"))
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

// inverseExp follows inverseExpPortable line by line; constants points at vec's exp.
// Each step waits on the one before, so a whole row's vectors take it together.
func (s isa) inverseExp() {
	const lowest, highest, log2E, rounder, minusLn2, series, one = 0, 1, 2, 3, 4, 6, 19
	s.begin("inverseExp", "dst, src []float64, slope, offset, plus float64, constants *float64")
	dst, src, slope, offset := base("dst"), base("src"), s.scalar("slope"), s.scalar("offset")
	plus := s.scalar("plus")
	constants := build.Load(build.Param("constants"), build.GP64())
	constant := func(i int) reg.VecVirtual { return s.broadcast(at(constants, 8*i)) }
	countDown(length("src"), lanes, func() {
		var shifts []reg.VecVirtual
		rests := s.row(func(part int) reg.VecVirtual {
			z := s.load(at(src, part))
			build.VFMADD213PD(offset, slope, z)
			build.VMAXPD(constant(lowest), z, z)
			build.VMINPD(constant(highest), z, z)
			shifted, k := constant(rounder), s.vector()
			build.VFMADD231PD(constant(log2E), z, shifted)
			build.VSUBPD(constant(rounder), shifted, k)
			build.VFMADD231PD(constant(minusLn2), k, z)
			build.VFMADD231PD(constant(minusLn2+1), k, z)
			build.VPSLLQ(operand.U8(52), shifted, shifted)
			shifts = append(shifts, shifted)
			return z
		})
		sums := s.row(func(int) reg.VecVirtual { return constant(series) })
		for term := series + 1; term <= one; term++ {
			coefficient := constant(term)
			for i, sum := range sums {
				build.VFMADD213PD(coefficient, rests[i], sum)
			}
		}
		for i, sum := range sums {
			build.VPADDQ(shifts[i], sum, sum)
			build.VADDPD(plus, sum, sum)
			build.VDIVPD(sum, constant(one), sum)
		}
		s.storeRow(sums, dst)
		build.ADDQ(operand.U32(s.rowBytes()), src)
		build.ADDQ(operand.U32(s.rowBytes()), dst)
	})
	end()
}
