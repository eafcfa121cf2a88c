package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s isa) roughLog() {
	s.begin("roughLog", "data []T, floor, scale T")
	floor, scale := s.scalar("floor"), s.scalar("scale")
	s.eachRow("data", "data", func(_ int, cell, _ operand.Mem) {
		v := s.vector()
		s.add(cell, floor, v)
		build.VPSUBD(floor, v, v)
		build.VCVTDQ2PS(v, v)
		s.mul(scale, v, v)
		build.VMOVUPS(v, cell)
	})
	end()
}

// log follows logPortable line by line; constants points at vec's logarithm.
func (s isa) log() {
	const rootOfHalf, one, ln2, series, last = 0, 1, 2, 3, 7
	const fractionBits = operand.U8(23)
	s.begin("log", "data []T, constants *T")
	constants := build.Load(build.Param("constants"), build.GP64())
	constant := func(i int) reg.VecVirtual { return s.broadcast(at(constants, s.size*i)) }
	s.eachRow("data", "data", func(_ int, cell, _ operand.Mem) {
		m, k, ratio, other := s.load(cell), s.vector(), s.vector(), s.vector()
		build.VPSUBD(constant(rootOfHalf), m, k)
		build.VPSRAD(fractionBits, k, k)
		build.VPSLLD(fractionBits, k, other)
		build.VPSUBD(other, m, m)
		build.VSUBPS(constant(one), m, ratio)
		s.add(constant(one), m, other)
		build.VDIVPS(other, ratio, ratio)
		s.mul(ratio, ratio, other)
		sum := constant(series)
		for term := series + 1; term <= last; term++ {
			build.VFMADD213PS(constant(term), other, sum)
		}
		s.mul(ratio, sum, sum)
		build.VCVTDQ2PS(k, k)
		s.fma(constant(ln2), k, sum)
		build.VMOVUPS(sum, cell)
	})
	end()
}

// scoreUnits takes an item at a time. It lists the columns that are not zero there, and then reads
// that list for as many units at a time as the registers hold.
func (s isa) scoreUnits() {
	s.begin("scoreUnits", "scores []T, columns [][]T, first int, "+
		"weights, itemBias, queryBias, output []T, scratch []uintptr")
	passUnits := map[string]int{"AVX2": 4, "AVX512": lanes}[s.name]
	scores, itemBias, offset, zero := base("scores"), base("itemBias"), s.inBytes("first"), s.zero()
	countDown(length("scores"), lanes, func() {
		listed, total := s.listColumns(offset), s.zeroRow()
		queryBias, unitOffset := base("queryBias"), build.GP64()
		build.XORQ(unitOffset, unitOffset)
		ofUnit := func(list reg.Register, i int) reg.VecVirtual {
			return s.broadcast(at(list, i*s.size).Idx(unitOffset, 1))
		}
		countDown(length("output"), passUnits, func() {
			sums := make([][]reg.VecVirtual, passUnits)
			for i := range sums {
				bias := ofUnit(itemBias, i)
				sums[i] = s.row(func(part int) reg.VecVirtual {
					sum := s.vector()
					s.add(at(queryBias, i*s.rowBytes()+part), bias, sum)
					return sum
				})
			}
			left, entry := build.GP64(), base("scratch")
			build.MOVQ(listed, left)
			countDown(left, entryBytes, func() {
				row, weights := build.GP64(), build.GP64()
				build.MOVQ(at(entry, 0), row)
				build.MOVQ(at(entry, 8), weights)
				in := s.row(func(part int) reg.VecVirtual { return s.load(at(row, part)) })
				for i, unit := range sums {
					weight := ofUnit(weights, i)
					for v, sum := range unit {
						s.fma(in[v], weight, sum)
					}
				}
				build.ADDQ(operand.U8(entryBytes), entry)
			})
			output := base("output")
			for i, unit := range sums {
				weight := ofUnit(output, i)
				for v, sum := range unit {
					build.VPMAXSD(zero, sum, sum) // as integers, which leaves the multipliers free
					s.fma(sum, weight, total[v])
				}
			}
			build.ADDQ(operand.U8(passUnits*s.size), unitOffset)
			build.ADDQ(operand.U32(passUnits*s.rowBytes()), queryBias)
		})
		s.storeRow(total, scores)
		build.ADDQ(unitOffset, itemBias)
		build.ADDQ(operand.U8(s.rowBytes()), scores)
		build.ADDQ(operand.U8(s.rowBytes()), offset)
	})
	end()
}

// An entry of the list has two pointers: to a column's row, and to its weights.
const entryBytes = 16

// listColumns writes to the scratch space an entry for each column whose row at an offset is not all
// zeros. It returns the list's size in bytes.
func (s isa) listColumns(offset reg.Register) reg.Register {
	const sliceBytes = 24
	columns, weights, entry, step := base("columns"), base("weights"), base("scratch"), length("output")
	build.IMUL3Q(operand.U8(s.size), step, step)
	countDown(length("columns"), 1, func() {
		row, next := build.GP64(), build.GP64()
		build.MOVQ(at(columns, 0), row)
		build.ADDQ(offset, row)
		build.PREFETCHT0(at(row, rowsAhead*s.rowBytes()))
		build.MOVQ(row, at(entry, 0))
		build.MOVQ(weights, at(entry, 8))
		if v := s.load(at(row, 0)); s.name == "AVX2" {
			build.VORPS(at(row, s.bytes), v, v)
			build.VPTEST(v, v)
		} else {
			nonzero := build.K()
			build.VPTESTMD(v, v, nonzero)
			build.KORTESTW(nonzero, nonzero)
		}
		build.LEAQ(at(entry, entryBytes), next)
		build.CMOVQNE(next, entry)
		build.ADDQ(operand.U8(sliceBytes), columns)
		build.ADDQ(step, weights)
	})
	build.SUBQ(base("scratch"), entry)
	return entry
}
