package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/internal/task"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// A rankJob answers questions, each with no regard to the others.
type rankJob struct {
	cmd     *cobra.Command
	d       *analysis.Dataset
	method  analysis.Method
	options analysis.RankOptions
}

func (j rankJob) fit() (*analysis.Ranker, error) {
	if j.method == nil {
		j.method = analysis.DefaultMethod(j.d)
		notes(j.cmd, "method: "+j.method.Name())
	}
	return analysis.NewRanker(j.cmd.Context(), j.d, j.method)
}

func (j rankJob) rankOne(question analysis.Question, out output) error {
	q, remarks, err := j.d.Ask(question)
	if notes(j.cmd, remarks...); err != nil {
		return err
	}
	ranker, err := j.fit()
	if err != nil {
		return err
	}
	r, err := ranker.Rank(j.cmd.Context(), q, j.options)
	if err != nil {
		return err
	}
	if notes(j.cmd, r.Notes...); j.options.Candidates != nil && len(r.Genes) < r.Ranked {
		notes(j.cmd, fmt.Sprintf("%d of %d candidates are listed; --top 0 lists all", len(r.Genes), r.Ranked))
	}
	return out.write(j.cmd, r.Table())
}

// rankMany prints rows that name their query. One query's fault does not stop the rest.
func (j rankJob) rankMany(questions []analysis.Question, shard shardFlag, out output) error {
	var held []*table.Table
	emit := func(t *table.Table) error {
		held = append(held, t)
		return nil
	}
	if format := out.chosen(j.cmd); !shard.given && (format == table.TSV || format == table.CSV) {
		emit = streamed(j.cmd, format)
	}
	from, to := shard.Range(len(questions))
	unranked, err := j.each(questions[from:to], emit)
	switch {
	case err != nil:
		return err
	case shard.given: // a shard that failed for its unranked queries would be run again, to no end
		return shard.write(j.cmd, rankShard{packTable(table.Concat(held...)), to - from, unranked})
	}
	return writeRanks(j.cmd, out, table.Concat(held...), len(questions), unranked)
}

// streamed returns a function that prints tables of the same columns as one.
func streamed(cmd *cobra.Command, format table.Format) func(*table.Table) error {
	var text bytes.Buffer
	headed := false
	return func(t *table.Table) error {
		if err := t.Write(&text, format); err != nil {
			return err
		}
		if headed {
			text.Next(1 + bytes.IndexByte(text.Bytes(), '\n'))
		}
		headed = true
		_, err := text.WriteTo(cmd.OutOrStdout())
		return err
	}
}

// writeRanks prints any rows of so many queries, and then fails if some could not be ranked.
func writeRanks(cmd *cobra.Command, out output, t *table.Table, queries int, unranked []string) (err error) {
	if t.Len() > 0 || t.Err() != nil {
		err = out.write(cmd, t)
	}
	if err == nil && len(unranked) > 0 {
		err = fmt.Errorf("%d of %d queries could not be ranked", len(unranked), queries)
	}
	return err
}

// rowsAtOnce bounds the rankings in memory, though never to fewer than two blocks of queries.
const rowsAtOnce, fewestAtOnce = 500_000, 32

// each emits each question's rows, in order, and lists the questions that have none, with the reason.
func (j rankJob) each(questions []analysis.Question, emit func(*table.Table) error) (unranked []string, err error) {
	report := func(id string, remarks []string, fault error) {
		for _, remark := range remarks {
			notes(j.cmd, id+": "+remark)
		}
		if fault != nil {
			unranked = append(unranked, id+": not ranked: "+fault.Error())
			notes(j.cmd, unranked[len(unranked)-1])
		}
	}
	var queries []analysis.Query
	for _, question := range questions {
		q, remarks, err := j.d.Ask(question)
		if report(cmp.Or(question.ID, question.Disease, q.ID, "a query"), remarks, err); err == nil {
			queries = append(queries, q)
		}
	}
	if queries == nil {
		return unranked, nil
	}
	ranker, err := j.fit()
	if err != nil {
		return nil, err
	}
	size, label := max(fewestAtOnce, rowsAtOnce/cmp.Or(j.options.Top, len(j.options.Candidates), j.d.Genes.Len())), ""
	if len(queries) > size { // otherwise RankAll's own bar is finer
		label = "ranking"
	}
	bar := task.Begin(label, int64(len(queries)))
	defer bar.Done()
	for chunk := range slices.Chunk(queries, size) {
		rankings, err := ranker.RankAll(j.cmd.Context(), chunk, j.options)
		if err != nil {
			return nil, err
		}
		for i, r := range rankings {
			if report(r.Query.ID, r.Notes, r.Err); r.Err != nil {
				continue
			}
			if err := emit(rankings[i : i+1].Table()); err != nil {
				return nil, err
			}
		}
		bar.Add(int64(len(chunk)))
	}
	return unranked, nil
}
