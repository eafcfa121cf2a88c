package analysis

import "testing"

func FuzzParseRegion(f *testing.F) {
	f.Add("chr17:43,000,000-44.5Mb")
	f.Add("X")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := ParseRegion(text, "GRCh38"); err == nil && (r.Chromosome == "" || r.Start < 0 || r.Start > r.End) {
			t.Fatalf("%q is %+v", text, r)
		}
	})
}

func FuzzAsk(f *testing.F) {
	f.Add("SD:0001", "SP:0005, synthetic phenotype 6", "gene1 GENE2;SG:0003")
	d, err := Load(f.Context(), "example")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, disease, terms, seeds string) {
		for _, question := range []Question{{Disease: disease}, {Terms: []string{terms}}, {Seeds: []string{seeds}}} {
			if q, _, err := d.Ask(question); err == nil && d.checkQuery(q) != nil {
				t.Fatalf("%+v gave the query %+v", question, q)
			}
		}
	})
}
