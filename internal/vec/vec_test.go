package vec

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

func randomDense[T Float](r *rand.Rand, rows, width int) Dense[T] {
	b := Zeros[T](rows, width)
	for i := range b.Data {
		b.Data[i] = T(r.NormFloat64())
	}
	return b
}

var randomBlock = randomDense[float64]

// randomSparse returns one matrix in both forms.
func randomSparse(r *rand.Rand, rows, cols int) (*sparse.Matrix, Block) {
	dense := New(rows, cols)
	var entries []sparse.Entry
	for i, v := range randomBlock(r, rows, cols).Data {
		if v > 0.5 {
			dense.Data[i] = v
			entries = append(entries, sparse.Entry{Row: int32(i / cols), Col: int32(i % cols), Val: v})
		}
	}
	return sparse.New(rows, cols, entries), dense
}

// outputs holds what each kernel made of some random inputs.
type outputs map[string][]float64

func record[T Float | int64](out outputs, kernel string, values []T) {
	name := fmt.Sprintf("%s on %T", kernel, values)
	for _, v := range values {
		out[name] = append(out[name], float64(v))
	}
}

func runSharedKernels[T Float](r *rand.Rand, out outputs) {
	rows, cols := r.IntN(30), r.IntN(3*tileCols)
	m, _ := randomSparse(r, rows, cols)
	src, dst := randomDense[T](r, cols, Lanes), randomDense[T](r, rows, Lanes)

	LayOut[T](m).MulAdd(dst, T(r.Float64()), src, T(r.Float64()))
	record(out, "MulAdd", dst.Data)
	LayOut[T](m).Max(dst, src)
	record(out, "Max", dst.Data)
	randomDense[T](r, rows, cols).Mul(dst, src)
	record(out, "dense Mul", dst.Data)
	randomDense[T](r, cols, rows).MulTransposed(dst, src)
	record(out, "MulTransposed", dst.Data)
	other := randomDense[T](r, rows, Lanes)
	sums, dots := dst.Sums(), dst.Dots(other)
	record(out, "Sums", sums[:])
	record(out, "Dots", dots[:])
	dst.Combine(dots, other, sums)
	record(out, "Combine", dst.Data)
	list := randomDense[T](r, r.IntN(70), 1).Data
	AddScaled(list, 3, randomDense[T](r, len(list), 1).Data)
	record(out, "AddScaled", list)
}

func randomUnits(r *rand.Rand, items int) (u Units, columns [][]float32) {
	for range r.IntN(6) {
		column := randomDense[float32](r, items, Lanes)
		for item := range items { // some rows are all zeros, and some have one other value, in any lane
			kept := r.IntN(3 * Lanes)
			for lane := range Lanes {
				if kept < 2*Lanes && lane != kept {
					*column.At(item, lane) = 0
				}
			}
		}
		columns = append(columns, column.Data)
	}
	units := Lanes * (1 + r.IntN(3))
	u = Units{Weights: randomDense[float32](r, len(columns), units), ItemBias: randomDense[float32](r, items, units)}
	u.QueryBias, u.Output = randomDense[float32](r, units, Lanes), randomDense[float32](r, units, 1).Data
	return u, columns
}

func everyKernel(seed uint64) outputs {
	r, out := rand.New(rand.NewPCG(seed, 0)), outputs{}
	runSharedKernels[float64](r, out)
	runSharedKernels[float32](r, out)

	rows := r.IntN(30)
	square, _ := randomSparse(r, rows, rows)
	b := randomBlock(r, rows, Lanes)
	InOrder(square, r.Perm(rows)[:rows/2]).Mul(b, b)
	record(out, "Mul in place", b.Data)
	long := randomBlock(r, 1+r.IntN(400), Lanes)
	counts := CountAbove(long, []PerLane[float64]{{}, PerLane[float64](long.Row(0))})
	record(out, "CountAbove", append(counts[0][:], counts[1][:]...))
	curve := randomBlock(r, r.IntN(70), 1).Data
	Logistic(curve, curve, -math.Exp(8*r.Float64()), 9)
	record(out, "Logistic", curve)

	narrow := Zeros[float32](rows, Lanes)
	Narrow(narrow.Data, b)
	record(out, "Narrow", narrow.Data)
	scores := randomDense[float32](r, r.IntN(300), Lanes)
	units, columns := randomUnits(r, scores.Rows)
	units.Score(scores, columns)
	record(out, "Units", scores.Data)
	positive := Zeros[float32](rows, Lanes)
	for i, x := range b.Data {
		positive.Data[i] = float32(math.Exp(math.Mod(10*x, 40)))
	}
	Log(positive)
	record(out, "Log", positive.Data)
	RoughLog(narrow, 1000)
	record(out, "RoughLog", narrow.Data)
	return out
}

func TestVectorKernelsEqualPortableToTheBit(t *testing.T) {
	defer func(was *instructionSet) { fastest = was }(fastest)
	if len(vectorSets()) == 0 {
		t.Skip("this processor has no vector kernels")
	}
	for _, set := range vectorSets() {
		for seed := range uint64(200) {
			fastest = &portable
			want := everyKernel(seed)
			fastest = set
			for name, got := range everyKernel(seed) {
				if !slices.Equal(got, want[name]) {
					t.Fatalf("%s, %s, seed %d:\n got %v\nwant %v", set.name, name, seed, got, want[name])
				}
			}
		}
	}
}

func TestRoughLogIsNearTheLogarithm(t *testing.T) {
	b := Zeros[float32](40, Lanes)
	for i := range b.Data {
		b.Data[i] = float32(math.Exp(float64(i)/30 - 10))
	}
	was := slices.Clone(b.Data)
	RoughLog(b, 0.001)
	for i, x := range was {
		if want := math.Log1p(float64(x) / 0.001); !(math.Abs(float64(b.Data[i])-want) <= 0.06) {
			t.Fatalf("at %v: got %v, want %v", x, b.Data[i], want)
		}
	}
}

func TestProductsAgreeInAnyFormAndWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	const cols = 2*tileCols + 5
	m, dense := randomSparse(r, 21, cols)
	src := randomBlock(r, cols, Lanes)
	bySparse, byDense, alone := New(21, Lanes), New(21, Lanes), New(21, 1)
	NewSparse(m).Mul(bySparse, src)
	dense.Mul(byDense, src)
	NewSparse(m).Mul(alone, Block{cols, 1, src.Lane(5)})
	if !slices.Equal(alone.Data, bySparse.Lane(5)) {
		t.Error("a lane's product depends on the block's width")
	}
	for i := range 21 {
		want := 0.0
		for k := range cols {
			want += m.At(i, k) * *src.At(k, 5)
		}
		if !(math.Abs(alone.Data[i]-want) <= 1e-13 && math.Abs(*byDense.At(i, 5)-want) <= 1e-13) {
			t.Errorf("row %d is %v sparse and %v dense, want %v", i, alone.Data[i], *byDense.At(i, 5), want)
		}
	}
}

func TestBandsAddUpToTheWholeProduct(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	m, dense := randomSparse(r, 9, 2*bandWidth[float64]()+5)
	s, src, got, want := NewSparse(m), randomBlock(r, m.Cols, Lanes), randomBlock(r, 9, Lanes), New(9, Lanes)
	s.Mul(got, src)
	dense.Mul(want, src)
	if s.rest == nil || s.Len() != len(m.Col) ||
		!slices.EqualFunc(got.Data, want.Data, func(a, b float64) bool { return math.Abs(a-b) < 1e-11 }) {
		t.Errorf("in bands: %v\nwhole: %v", got.Data, want.Data)
	}
}

func TestLogisticFollowsItsFormula(t *testing.T) {
	xs := randomBlock(rand.New(rand.NewPCG(2, 0)), 1000, 1).Data
	got := make([]float64, len(xs))
	Logistic(got, xs, -15, 9)
	for i, x := range xs {
		if want := 1 / (1 + math.Exp(math.FMA(-15, x, 9))); !(math.Abs(got[i]-want) <= 1e-15*want) {
			t.Fatalf("at %v: got %v, want %v", x, got[i], want)
		}
	}
}

func TestDotIsTheSumOfProductsAtAnyLength(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	for length := range 3 * Lanes {
		a, b, want := randomBlock(r, length, 1).Data, randomBlock(r, length, 1).Data, 0.0
		for i := range a {
			want += a[i] * b[i]
		}
		if got := Dot(a, b); !(math.Abs(got-want) <= 1e-12) {
			t.Fatalf("%d products add up to %v, want %v", length, got, want)
		}
	}
}

func TestLogAndSoftmaxFollowTheirFormulas(t *testing.T) {
	logs, total := randomBlock(rand.New(rand.NewPCG(3, 0)), 100, Lanes), 0.0
	odds := Zeros[float32](logs.Rows, Lanes)
	for i := range logs.Data {
		odds.Data[i] = float32(math.Exp(8 * logs.Data[i]))
		logs.Data[i] = math.Log(float64(odds.Data[i]))
		total += float64(odds.Data[i])
	}
	shares := slices.Clone(logs.Data)
	Softmax(shares)
	Log(odds)
	for i, want := range logs.Data {
		if got := float64(odds.Data[i]); !(math.Abs(got-want) <= 3e-7*math.Abs(want)) {
			t.Fatalf("the logarithm is %v, want %v", got, want)
		}
		if want := math.Exp(want) / total; !(math.Abs(shares[i]-want) <= 1e-13*want) {
			t.Fatalf("the share is %v, want %v", shares[i], want)
		}
	}
}

func TestLogDoubleFollowsTheLogarithm(t *testing.T) {
	b := randomBlock(rand.New(rand.NewPCG(5, 0)), 100, Lanes)
	Exp(b.Data, b.Data, 8, 0)
	b.Data[0] = 1
	was := slices.Clone(b.Data)
	LogDouble(b)
	for i, x := range was {
		if want := math.Log(x); !(math.Abs(b.Data[i]-want) <= 1e-14) || x == 1 && b.Data[i] != 0 {
			t.Fatalf("at %v: got %v, want %v", x, b.Data[i], want)
		}
	}
}

func TestAssemblyLeavesR15ToPlugins(t *testing.T) {
	text, err := os.ReadFile("kernels_amd64.s")
	if err != nil || strings.Contains(string(text), "R15") {
		t.Errorf("the assembly uses R15, or cannot be read: %v", err)
	}
}
