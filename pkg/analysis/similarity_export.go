package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/phenowalk/phenowalk/internal/sparse"
	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// maxPairs bounds a table of similar diseases, which is held in memory.
const maxPairs = 5_000_000

// SimilarityTo returns the similarity of any query, by disease or by terms, to
// each disease. That of a query with seeds alone is zero.
func (d *Dataset) SimilarityTo(q Query) ([]float64, error) {
	if err := d.checkQuery(q); err != nil {
		return nil, err
	}
	row := make([]float32, d.Similarity.Len())
	d.Similarity.view(q, row)
	return widened(row), nil
}

// SimilarDiseases lists the diseases most like each query, the closest first: at
// most top of them, or all if top is zero, and none below least or at zero. With
// no queries, every disease is one, and the table is the disease network as an
// edge list. Its columns are disease1, disease2, similarity, name1 and name2.
func (d *Dataset) SimilarDiseases(ctx context.Context, top int, least float64, queries ...Query) (*table.Table, error) {
	if top <= 0 {
		top = d.Diseases.Len()
	}
	var graph *sparse.Matrix // of the whole network's pairs, where that is quicker than each query's row
	if queries == nil {
		for disease := range d.Diseases.Len() {
			queries = append(queries, d.QueryFor(disease))
		}
		if d.Similarity.stored != nil || top <= maxPairs/max(1, len(queries)) {
			var err error
			if graph, err = d.nearest(ctx, top); err != nil {
				return nil, err
			}
		}
	}
	for _, q := range queries {
		if err := d.checkQuery(q); err != nil {
			return nil, err
		}
	}
	type pair struct {
		other int32
		value float32
	}
	pairs := make([][]pair, len(queries))
	var total atomic.Int64
	err := task.Workers(ctx, "listing similar diseases", len(queries), func() func(int) error {
		row := make([]float32, d.Diseases.Len())
		return func(i int) error {
			var others []int32
			var values []float64
			if graph != nil {
				others, values = graph.Row(i)
			} else {
				d.Similarity.view(queries[i], row)
				others, values = nearestIn(row, queries[i].Disease(), min(top, len(row)))
			}
			for k, other := range others {
				if value := float32(values[k]); value >= float32(least) {
					pairs[i] = append(pairs[i], pair{other, value})
				}
			}
			slices.SortStableFunc(pairs[i], func(a, b pair) int { return cmp.Compare(b.value, a.value) })
			if total.Add(int64(len(pairs[i]))) > maxPairs {
				return fmt.Errorf("analysis: over %d pairs, the limit of a list; keep fewer for each disease, or write the matrix", maxPairs)
			}
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	var ids, names [2][]string
	var values []float64
	for i, q := range queries {
		name := q.ID
		if q.Disease() != NoDisease {
			name = d.Diseases.Name(q.Disease())
		}
		for _, p := range pairs[i] {
			ids[0], ids[1] = append(ids[0], q.ID), append(ids[1], d.Diseases.ID(int(p.other)))
			names[0], names[1] = append(names[0], name), append(names[1], d.Diseases.Name(int(p.other)))
			short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(p.value), 'g', -1, 32), 64) // 0.3, not 0.30000001192
			values = append(values, short)
		}
	}
	return table.New(table.Strings("disease1", ids[0]), table.Strings("disease2", ids[1]), table.Floats("similarity", values),
		table.Strings("name1", names[0]), table.Strings("name2", names[1])), nil
}

// WriteSimilarity writes the similarity of all pairs of diseases as a labelled,
// tab-separated matrix, a few rows at a time. [Files] reads it back exactly.
func (d *Dataset) WriteSimilarity(ctx context.Context, w io.Writer) error {
	var column strings.Builder // the table's writer makes the labels safe for a spreadsheet
	if err := table.New(table.Strings("disease", d.Diseases.ids)).Write(&column, table.TSV); err != nil {
		return err
	}
	labels := strings.Split(strings.TrimSuffix(column.String(), "\n"), "\n")
	if _, err := fmt.Fprintln(w, strings.Join(labels, "\t")); err != nil {
		return err
	}
	size := d.Diseases.Len()
	bar := task.Begin("writing similarities", int64(size))
	defer bar.Done()
	lines := make([][]byte, 64)
	for first := 0; first < size; first += len(lines) {
		batch := lines[:min(len(lines), size-first)]
		err := task.Workers(ctx, "", len(batch), func() func(int) error {
			row := make([]float32, size)
			return func(i int) error {
				d.Similarity.row(first+i, row)
				line := append(batch[i][:0], labels[1+first+i]...)
				for _, value := range row {
					line = strconv.AppendFloat(append(line, '\t'), float64(value), 'g', -1, 32)
				}
				batch[i] = append(line, '\n')
				return nil
			}
		})
		for i := 0; err == nil && i < len(batch); i++ {
			_, err = w.Write(batch[i])
		}
		if err != nil {
			return err
		}
		bar.Add(int64(len(batch)))
	}
	return nil
}

// ReadDiseases makes a dataset of diseases alone, from a similarity or from an
// ontology with annotations. It has no genes to rank, and downloads nothing.
func ReadDiseases(ctx context.Context, f Files) (*Dataset, error) {
	if !f.comparesDiseases() {
		return nil, errors.New("analysis: comparing diseases needs a similarity, or an ontology with annotations")
	}
	return Files{Similarity: f.Similarity, Ontology: f.Ontology, Annotations: f.Annotations}.apply(ctx, emptyDataset)
}
