// Generate writes three large synthetic inputs, each as a folder with network.tsv,
// links.tsv, similarity.tsv and sets.gmt:
//
//	go run ./bench/generate FOLDER
//
// "string" has a network of full STRING's size, "dense" a full similarity of
// 13,000 diseases, and "tenfold" ten times the papers' diseases, genes and links.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/phenowalk/phenowalk/internal/atomicfile"
)

// modules is how many groups the genes and diseases fall into, by their numbers.
// Half of all edges and links stay within a group.
const modules = 200

type input struct {
	name                          string
	diseases, genes, edges, links int
	dense                         bool
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	for _, in := range []input{
		{"string", 5080, 20_000, 6_000_000, 1393, false},
		{"dense", 13_000, 8919, 34_364, 3500, true},
		{"tenfold", 50_800, 89_190, 343_640, 13_930, false},
	} {
		if err := in.write(filepath.Join(os.Args[1], in.name)); err != nil {
			log.Fatal(err)
		}
	}
}

func (in input) write(folder string) error {
	random := rand.New(rand.NewPCG(1, 2))
	// skewed favours low numbers, which makes hubs.
	skewed := func(n int) int { return int(float64(n) * random.Float64() * random.Float64()) }
	partner := func(of, n int) int {
		if random.IntN(2) == 0 {
			return skewed(n)
		}
		return skewed(n/modules)*modules + of%modules
	}
	file := func(name string, fill func(w *bufio.Writer)) error {
		return atomicfile.Write(filepath.Join(folder, name), func(out io.Writer) error {
			w := bufio.NewWriter(out)
			fill(w)
			return w.Flush()
		})
	}
	return errors.Join(os.MkdirAll(folder, 0o755),
		file("network.tsv", func(w *bufio.Writer) {
			for seen := map[[2]int32]bool{}; len(seen) < in.edges; {
				a := len(seen) // every gene gets one edge first
				if a >= in.genes {
					a = skewed(in.genes)
				}
				b := partner(a, in.genes)
				if edge := [2]int32{int32(min(a, b)), int32(max(a, b))}; !seen[edge] {
					seen[edge] = true
					fmt.Fprintf(w, "G%d\tG%d\t0.%03d\n", a, b, 150+skewed(850))
				}
			}
		}),
		file("links.tsv", func(w *bufio.Writer) {
			for link := range in.links {
				disease := link * 4 / 5
				fmt.Fprintf(w, "D%d\tG%d\n", disease, partner(disease, in.genes))
			}
		}),
		file("similarity.tsv", func(w *bufio.Writer) {
			if in.dense {
				in.writeMatrix(w)
				return
			}
			for disease := range in.diseases {
				for range 13 {
					if other := partner(disease, in.diseases); other != disease {
						fmt.Fprintf(w, "D%d\tD%d\t0.%03d\n", disease, other, 300+skewed(700))
					}
				}
			}
		}),
		file("sets.gmt", func(w *bufio.Writer) {
			for set := range in.genes * 3 / 4 {
				fmt.Fprintf(w, "S%d\tset %d", set, set)
				for range 5 + skewed(300) {
					fmt.Fprintf(w, "\tG%d", partner(set, in.genes))
				}
				fmt.Fprintln(w)
			}
		}))
}

// writeMatrix writes a symmetric, labelled matrix. A bufio.Writer keeps its first error for Flush.
func (in input) writeMatrix(w *bufio.Writer) {
	for disease := range in.diseases {
		fmt.Fprintf(w, "\tD%d", disease)
	}
	for a := range in.diseases {
		line := fmt.Appendf(nil, "\nD%d", a)
		for b := range in.diseases {
			thousandths := rand.NewPCG(uint64(min(a, b)), uint64(max(a, b))).Uint64() % 300
			if a == b {
				line = append(line, "\t1"...)
				continue
			} else if a%modules == b%modules {
				thousandths += 400
			}
			line = strconv.AppendUint(append(line, "\t0."...), 100+thousandths, 10)
		}
		_, _ = w.Write(line)
	}
	fmt.Fprintln(w)
}
