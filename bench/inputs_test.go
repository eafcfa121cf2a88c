package bench

import (
	"testing"

	"github.com/phenowalk/phenowalk/internal/testenv"
	"github.com/phenowalk/phenowalk/pkg/analysis"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func paper(t testing.TB, o analysis.Options) *analysis.Dataset {
	testenv.RequireMirror(t)
	return must(analysis.LoadWith(t.Context(), "paper", o))
}

// liInputs returns the diseases of Li et al. and their networks, by the reference's names.
func liInputs(t testing.TB) (*analysis.Dataset, map[string]*analysis.Similarity) {
	ctx, d := t.Context(), paper(t, analysis.Options{NoSelfLoops: true})
	d = must(d.Restrict(d.Phenotypes.Annotated()))
	directed := must(d.Phenotypes.Resnik(ctx))
	forms := map[string]*analysis.Similarity{"": must(directed.Symmetric(ctx)), "-R": directed, "-C": must(directed.Transpose(ctx))}
	networks := map[string]*analysis.Similarity{"mimMiner": d.Similarity}
	for _, n := range []analysis.Normalisation{analysis.Lin, analysis.Sqrt, analysis.Maxmin, analysis.Tanimoto} {
		for suffix, s := range forms {
			networks[n.String()+suffix] = must(s.Normalised(ctx, n))
		}
	}
	networks["Combination"] = must(analysis.Mix(d.Similarity, networks["Tanimoto"], 0.5))
	return d, networks
}
