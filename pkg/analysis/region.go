package analysis

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phenowalk/phenowalk/internal/format"
)

// A Region is a stretch of a chromosome, with both ends included.
type Region struct {
	Build      Build
	Chromosome string
	Start, End int
}

const positionPattern = `(\d[\d,_]*(?:\.\d+)?) ?([km]?)b?p?`

var regionPattern = regexp.MustCompile(`^(?:chr)?([1-9]|1\d|2[0-2]|x|y)(?: ?[: ] ?` + positionPattern + `(?: ?(?:-|\.\.| ) ?` + positionPattern + `)?)?$`)

// ParseRegion reads a region such as chr17:43,000,000-44,000,000, 17:43-44Mb or
// chrX, on the build GRCh37 (hg19) or GRCh38 (hg38).
func ParseRegion(text, build string) (Region, error) {
	r := Region{Start: 1, End: math.MaxInt32}
	switch strings.ToLower(format.Tidy(build)) {
	case "grch37", "hg19", "b37", "37":
		r.Build = GRCh37
	case "grch38", "hg38", "b38", "38":
		r.Build = GRCh38
	default:
		return Region{}, fmt.Errorf("analysis: a region needs its genome build, %s or %s, not %q", GRCh37, GRCh38, build)
	}
	m := regionPattern.FindStringSubmatch(strings.ToLower(format.Tidy(text)))
	valid := m != nil
	if valid && m[2] != "" {
		from, fromUnit, to, toUnit := m[2], m[3], m[4], m[5]
		if to == "" {
			to, toUnit = from, fromUnit
		} else if fromUnit == "" && len(strings.Split(from, ".")[0]) <= len(strings.Split(to, ".")[0]) { // 43-44Mb
			fromUnit = toUnit
		}
		r.Start, r.End = basePairs(from, fromUnit), basePairs(to, toUnit)
		valid = r.Start >= 0 && r.End >= 0
	}
	if !valid {
		return Region{}, fmt.Errorf("analysis: %q is not a region such as chr17:43000000-44000000, on chromosome 1 to 22, X or Y", text)
	}
	if r.Start > r.End {
		return Region{}, fmt.Errorf("analysis: the region %q ends before it starts", text)
	}
	r.Chromosome = strings.ToUpper(m[1])
	return r, nil
}

var groupedDigits = regexp.MustCompile(`^\d+([,_]\d{3})*(\.\d+)?$`)

// basePairs reads a position in bases, kilobases or megabases, or returns -1.
func basePairs(number, unit string) int {
	value, err := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "").Replace(number), 64)
	value *= map[string]float64{"": 1, "k": 1e3, "m": 1e6}[unit]
	if err != nil || !groupedDigits.MatchString(number) || value > math.MaxInt32 || unit == "" && strings.Contains(number, ".") {
		return -1
	}
	return int(math.Round(value))
}

func (r Region) String() string {
	if r.End == math.MaxInt32 {
		return fmt.Sprintf("chr%s (%s)", r.Chromosome, r.Build)
	}
	return fmt.Sprintf("chr%s:%d-%d (%s)", r.Chromosome, r.Start, r.End, r.Build)
}

// GenesIn returns the genes that overlap a region, in ascending order. The notes
// count them, and those that the dataset lacks. It is an error if there is none.
func (d *Dataset) GenesIn(ctx context.Context, r Region) (genes []int, notes []string, err error) {
	loci, err := d.Loci(ctx, r.Build)
	if err != nil {
		return nil, nil, err
	}
	outside := 0
	for _, locus := range loci {
		switch {
		case locus.Chromosome != r.Chromosome || locus.End < r.Start || locus.Start > r.End:
		case locus.Gene < 0:
			outside++
		default:
			genes = append(genes, locus.Gene)
		}
	}
	slices.Sort(genes)
	genes = slices.Compact(genes)
	summary := fmt.Sprintf("%v holds %s of the dataset", r, counted(len(genes), "gene"))
	if outside > 0 {
		summary += fmt.Sprintf(", and %d outside it", outside)
	}
	if genes == nil {
		return nil, nil, fmt.Errorf("analysis: %s", summary)
	}
	return genes, []string{summary}, nil
}
