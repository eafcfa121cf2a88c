package format

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
)

func benchmarkReading(b *testing.B, read func(io.Reader) (*Graph, error), text []byte) {
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := read(bytes.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSTRING reads a file of full STRING's size: 13 million rows on 20,000 proteins.
func BenchmarkSTRING(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	text := append(make([]byte, 0, 600<<20), "protein1 protein2 combined_score\n"...)
	for row := range 13_000_000 {
		text = fmt.Appendf(text, "9606.ENSP%011d 9606.ENSP%011d %d\n", row/650, random.IntN(20_000), 150+random.IntN(850))
	}
	benchmarkReading(b, Network, text)
}

// BenchmarkMimMiner reads a dense matrix of the full mimMiner's size and layout.
func BenchmarkMimMiner(b *testing.B) {
	const side = 5080
	random := rand.New(rand.NewPCG(1, 1))
	var values, text []byte
	for range 2 * side {
		values = fmt.Appendf(values, "\t%.6f", random.Float64())
	}
	width := len(values) / (2 * side)
	for row := range side {
		text = fmt.Appendf(text, "%d%s\n", 100_000+row, values[row*width:][:side*width])
	}
	benchmarkReading(b, Similarity, text)
}
