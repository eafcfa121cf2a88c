package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/phenowalk/phenowalk/internal/patient"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/internal/words"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// A Differential lists the described diseases that best fit a patient. It is not a diagnosis.
type Differential struct {
	Query    Query
	Diseases []Fit    // best first
	Notes    []string // what a reader should know
	Err      error    // why there are no diseases; only [Dataset.Differentials] returns it set

	rows  [][]any // of Table
	signs [][]any // of Signs
}

// A Fit is one row of a differential.
type Fit struct {
	Disease int
	Rank    int     // ties share one
	Share   float64 // of the posterior over all described diseases
	Score   float64 // the sum of its signs' weights; above zero, it fits better than the average disease
}

// Differential compares a query's present and absent signs, and its sex, with every described disease.
// A query without terms has the most telling ones of its disease, or else of its seeds' diseases.
// Of the options, Top counts diseases, and Candidates keeps only the diseases of those genes.
func (d *Dataset) Differential(ctx context.Context, q Query, o RankOptions) (*Differential, error) {
	all, err := d.Differentials(ctx, []Query{q}, o)
	if err != nil {
		return nil, err
	} else if all[0].Err != nil {
		return nil, all[0].Err
	}
	return all[0], nil
}

// Differentials is [Dataset.Differential] for many queries, on all cores.
func (d *Dataset) Differentials(ctx context.Context, queries []Query, o RankOptions) ([]*Differential, error) {
	if err := cmp.Or(d.check(), o.Check()); err != nil {
		return nil, err
	} else if d.Phenotypes == nil {
		return nil, errors.New("a differential needs the diseases' phenotype terms, and the dataset has none")
	}
	errs := []error{checkPositions("candidate", o.Candidates, d.Genes.Len())}
	for _, q := range queries {
		errs = append(errs, d.checkQuery(q))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	model, pool := d.patientModel(), d.Phenotypes.Annotated()
	if o.Candidates != nil {
		linked := d.Links.byGene.SelectRows(o.Candidates).ColSums()
		pool = slices.DeleteFunc(pool, func(disease int) bool { return linked[disease] == 0 })
	}
	all := make([]*Differential, len(queries))
	for i, q := range queries {
		all[i] = &Differential{Query: q}
	}
	groups := slices.Collect(slices.Chunk(all, patient.Together))
	return all, task.Each(ctx, "", len(groups), func(g int) error {
		var patients []patient.Patient
		for _, x := range groups[g] {
			patients = append(patients, x.patient(d, model))
		}
		model.CompareEach(patients, func(i int, c *patient.Comparison) {
			groups[g][i].Err = groups[g][i].fill(d, c, pool, o.Top)
		})
		return nil
	})
}

func (x *Differential) patient(d *Dataset, model *patient.Model) patient.Patient {
	p := patient.Of(x.Query.plain())
	if len(p.Present) == 0 {
		sources := patient.Sources(model.Annotations, d.Links.plain(), x.Query.plain())
		p.Present = model.Portrait(sources...)
		x.Notes = []string{fmt.Sprintf("the signs are the %d most telling of %s",
			len(p.Present), words.Counted(len(sources), "known disease"))}
	}
	return p
}

func (x *Differential) fill(d *Dataset, c *patient.Comparison, pool []int, top int) error {
	q := x.Query
	if len(q.Terms) == 0 { // a disease is not its own differential
		pool = slices.DeleteFunc(slices.Clone(pool), func(disease int) bool { return disease == q.Disease() })
	}
	switch {
	case !c.Informative():
		return fmt.Errorf("%w for %s: it has no sign that tells one disease from another", ErrNoEvidence, q.label())
	case len(pool) == 0:
		return fmt.Errorf("%w for %s: no candidate has a described disease to compare", ErrNoEvidence, q.label())
	}
	best, cut := c.Best(pool, top, d.Diseases.ID)
	if cut > 0 {
		x.Notes = append(x.Notes, "the list ends within a tie, with "+words.Counted(cut, "disease")+" not shown")
	}
	terms := d.Phenotypes.Ontology.Index
	for _, fit := range best {
		x.Diseases = append(x.Diseases, Fit(fit))
		name, id, reasons := d.Diseases.Name(fit.Disease), d.Diseases.ID(fit.Disease), c.Reasons(fit.Disease)
		pro, contra := patient.Summarise(reasons, terms.Name)
		x.rows = append(x.rows, []any{fit.Rank, name, id, fit.Share, fit.Score,
			d.Genes.plain.Cell(d.Links.GenesOf(fit.Disease), ", "), c.Modes(fit.Disease, terms.Name),
			pro, contra, terms.plain.Cell(c.Unasked(fit.Disease), "; ")})
		for _, r := range reasons {
			x.signs = append(x.signs, append([]any{fit.Rank, name, id}, r.Cells(terms.ID, terms.Name)...))
		}
	}
	return nil
}

// Table has the columns rank, disease, id, share, score, genes, inheritance, for, against and
// unasked. The last has the disease's most telling signs on which the query is silent.
func (x *Differential) Table() *table.Table {
	return tableOf(x.rows,
		"rank", "disease", "id", "share", "score", "genes", "inheritance", "for", "against", "unasked")
}

// Signs has a row for each part of each disease's score. Its columns are rank, disease, id, sign_id,
// sign, relation, disease_sign, frequency (of that in the disease) and weight.
func (x *Differential) Signs() *table.Table {
	return tableOf(x.signs, "rank", "disease", "id", "sign_id", "sign", "relation", "disease_sign", "frequency",
		"weight")
}

func tableOf(rows [][]any, columns ...string) *table.Table {
	b := table.NewBuilder(columns...)
	for _, row := range rows {
		b.Add(row...)
	}
	return b.Table()
}

// HTML is how a notebook shows the differential.
func (x *Differential) HTML() string { return x.Table().HTML() + notesHTML(x.Notes) }

// String is how fmt prints the differential.
func (x *Differential) String() string {
	return strings.Join(append([]string{x.Table().String()}, x.Notes...), "\n")
}
