// Command asm generates package vec's amd64 kernels: each is written once here, and emitted
// for AVX2 and for AVX-512, in each precision that it has. Run "go generate ./internal/vec".
//
// The kernels must leave R15 alone, which Go takes for itself in plugins.
package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes     = 16 // vec.Lanes
	tileRows  = 8
	lookAhead = 24 // entries by which rows are fetched early: vec's lookAhead
	rowsAhead = 16 // rows of a result that are fetched early; no more than that
	cacheLine = 64
)

// An isa is an instruction set, told by its vector registers, at one precision.
type isa struct {
	name   string
	bytes  int // of a vector
	vector func() reg.VecVirtual
	precision
}

// A precision has the instructions for numbers of one size.
type precision struct {
	size                           int // in bytes
	spread, add, mul, largest, fma func(...operand.Op)
}

var (
	double = precision{8, build.VBROADCASTSD, build.VADDPD, build.VMULPD, build.VMAXPD, build.VFMADD231PD}
	single = precision{4, build.VBROADCASTSS, build.VADDPS, build.VMULPS, build.VMAXPS, build.VFMADD231PS}
)

func main() {
	sets := []isa{
		{name: "AVX2", bytes: 32, vector: build.YMM},
		{name: "AVX512", bytes: 64, vector: build.ZMM},
	}
	for _, set := range sets {
		for _, set.precision = range []precision{double, single} {
			set.mulSparse()
			set.maxSparse()
			set.mulTile()
			set.sums()
			set.dots()
			set.combine()
		}
		set.precision = double
		set.countAbove()
		set.narrow()
		set.inverseExp()
		set.precision = single
		set.log()
		set.roughLog()
		set.scoreUnits()
	}
	build.Generate()
}

// begin starts a kernel. In its signature, T stands for the precision's type.
func (s isa) begin(name, signature string) {
	bits := fmt.Sprint(8 * s.size)
	build.TEXT(name+bits+s.name, build.NOSPLIT, "func("+strings.ReplaceAll(signature, "T", "float"+bits)+")")
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func base(slice string) reg.Register   { return build.Load(build.Param(slice).Base(), build.GP64()) }
func length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

// inBytes loads a parameter that counts numbers.
func (s isa) inBytes(param string) reg.Register {
	n := build.Load(build.Param(param), build.GP64())
	build.IMUL3Q(operand.U8(s.size), n, n)
	return n
}

func at(pointer reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: pointer, Disp: offset}
}

func (s isa) broadcast(from operand.Op) reg.VecVirtual {
	v := s.vector()
	s.spread(from, v)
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

func (s isa) rowBytes() int { return lanes * s.size }

// row makes the vectors that hold one row of a block, each from its byte offset.
func (s isa) row(part func(offset int) reg.VecVirtual) (vectors []reg.VecVirtual) {
	for offset := 0; offset < s.rowBytes(); offset += s.bytes {
		vectors = append(vectors, part(offset))
	}
	return vectors
}

func (s isa) zeroRow() []reg.VecVirtual {
	return s.row(func(int) reg.VecVirtual { return s.zero() })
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
