package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowsAt returns the one or two rows of block whose numbers are in memory. Loads are what bounds a
// sparse product, so two numbers take one. An offset has 32 bits: see vec's maxRows.
func (s isa) rowsAt(numbers operand.Mem, block reg.Register, n int) []operand.Mem {
	shift, first := bits.TrailingZeros(uint(s.rowBytes())), build.GP64()
	if n == 1 {
		build.RORXL(operand.U8(32-shift), numbers, first.As32())
		return []operand.Mem{at(block, 0).Idx(first, 1)}
	}
	second := build.GP64()
	build.RORXQ(operand.U8(64-shift), numbers, second)
	build.MOVL(second.As32(), first.As32())
	build.SHRQ(operand.U8(32), second)
	return []operand.Mem{at(block, 0).Idx(first, 1), at(block, 0).Idx(second, 1)}
}

func (s isa) prefetch(rows ...operand.Mem) {
	for _, row := range rows {
		for line := 0; line < s.rowBytes(); line += cacheLine {
			build.PREFETCHT0(row.Offset(line))
		}
	}
}

// A run takes one or two of a row's entries, given the rows of src that they name.
type run func(in ...operand.Mem)

// sparseRows walks a sparse matrix. For each row of dst, visit gets a loop over its entries.
func (s isa) sparseRows(visit func(out operand.Mem, entries func(run))) {
	dst, src, order, start, col := base("dst"), base("src"), base("order"), base("start"), base("col")
	countDown(length("order"), 1, func() {
		entries := build.GP64()
		build.MOVL(at(start, 4), entries.As32())
		build.SUBL(at(start, 0), entries.As32())
		build.ADDQ(operand.U8(4), start)
		s.prefetch(s.rowsAt(at(order, 4*rowsAhead), dst, 1)...)
		visit(s.rowsAt(at(order, 0), dst, 1)[0], func(body run) {
			take := func(n int) {
				s.prefetch(s.rowsAt(at(col, 4*lookAhead), src, n)...)
				body(s.rowsAt(at(col, 0), src, n)...)
				build.ADDQ(operand.U8(4*n), col)
			}
			last := build.GP64()
			build.MOVQ(entries, last)
			build.ANDQ(operand.U8(1), last)
			build.SUBQ(last, entries)
			countDown(entries, 2, func() { take(2) })
			countDown(last, 1, func() { take(1) })
		})
		build.ADDQ(operand.U8(4), order)
	})
}

func (s isa) mulSparse() {
	s.begin("mulSparse", "dst, src []T, width int, order, start, col []int32, val []T, scale, keep T")
	val, scale, keep := base("val"), s.scalar("scale"), s.scalar("keep")
	s.sparseRows(func(out operand.Mem, entries func(run)) {
		sums := [2][]reg.VecVirtual{s.zeroRow(), s.zeroRow()} // of the even entries, and of the odd
		entries(func(in ...operand.Mem) {
			for parity, row := range in {
				weight := s.broadcast(at(val, parity*s.size))
				for i, sum := range sums[parity] {
					s.fma(row.Offset(i*s.bytes), weight, sum)
				}
			}
			build.ADDQ(operand.U8(len(in)*s.size), val)
		})
		for i, sum := range sums[0] {
			s.add(sums[1][i], sum, sum)
			s.mul(scale, sum, sum)
			s.fma(out.Offset(i*s.bytes), keep, sum)
			build.VMOVUPD(sum, out.Offset(i*s.bytes))
		}
	})
	end()
}

func (s isa) maxSparse() {
	s.begin("maxSparse", "dst, src []T, width int, order, start, col []int32")
	s.sparseRows(func(out operand.Mem, entries func(run)) {
		largest := s.row(func(offset int) reg.VecVirtual { return s.load(out.Offset(offset)) })
		entries(func(in ...operand.Mem) {
			for _, row := range in {
				for i, v := range largest {
					s.largest(row.Offset(i*s.bytes), v, v)
				}
			}
		})
		for i, v := range largest {
			build.VMOVUPD(v, out.Offset(i*s.bytes))
		}
	})
	end()
}
