package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

func mergeCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of an evaluate or a rank",
		Long: `Print what one run would have printed, from the partial results of all its shards,
in any order. Shards that are missing, repeated, damaged, or from another command,
input or version are refused.`,
		Example: `  phenowalk evaluate --data example --shard 1/2 > 1.json
  phenowalk evaluate --data example --shard 2/2 > 2.json
  phenowalk merge 1.json 2.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var shards []shardFile
			for _, path := range paths {
				read, err := readShards(path)
				if err != nil {
					return err
				}
				shards = append(shards, read...)
			}
			slices.SortStableFunc(shards, func(a, b shardFile) int { return cmp.Compare(a.Index, b.Index) })
			if err := checkShards(shards); err != nil {
				return err
			}
			if shards[0].Flags["data"] == "example" {
				notes(cmd, "example: synthetic data, whose results say nothing about biology")
			}
			out.format = cmp.Or(out.format, table.Format(shards[0].Flags["format"]))
			if shards[0].Command == "rank" {
				return mergeRanks(cmd, out, shards)
			}
			return mergeEvaluations(cmd, out, shards)
		},
	}
	out.addFlags(cmd)
	return cmd
}

// A shardFile is a partial result with the file that it came from.
type shardFile struct {
	partial
	path string
}

// readShards returns the partial results in a file. It skips other lines, as a
// scheduler's log has the notes of standard error too.
func readShards(path string) ([]shardFile, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	content, err := io.ReadAll(io.LimitReader(file, maxShardBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxShardBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB, the limit for a shard; use more shards", path, maxShardBytes>>20)
	}
	var shards []shardFile
	for line := range bytes.Lines(content) {
		if !bytes.HasPrefix(line, []byte(`{"phenowalk":`)) {
			continue
		}
		s := shardFile{path: path}
		if json.Unmarshal(line, &s.partial) != nil || s.Sum != s.checksum() {
			return nil, fmt.Errorf("%s is cut off or damaged; run its shard again", path)
		}
		shards = append(shards, s)
	}
	if shards == nil {
		return nil, fmt.Errorf("%s holds no shard: it is not the output of a finished run with --shard", path)
	}
	return shards, nil
}

const maxShardBytes = 512 << 20

// checkShards makes sure that shards, in order, are all the parts of one run.
func checkShards(shards []shardFile) error {
	first := shards[0]
	if first.Version != buildName() {
		return fmt.Errorf("%s is from phenowalk %s, and this is %s; merge with the version that made the shards", first.path, first.Version, buildName())
	}
	for i, s := range shards {
		if difference := first.difference(s.partial); difference != "" {
			return fmt.Errorf("%s and %s are not shards of one run: %s", first.path, s.path, difference)
		}
		if i > 0 && s.Index == shards[i-1].Index {
			return fmt.Errorf("shard %d/%d is repeated, in %s and %s", s.Index, s.Count, shards[i-1].path, s.path)
		}
	}
	var missing []string
	for index, rest := 1, shards; index <= first.Count && len(missing) <= 20; index++ {
		if len(rest) > 0 && rest[0].Index == index {
			rest = rest[1:]
		} else if missing = append(missing, strconv.Itoa(index)); len(missing) > 20 {
			missing[20] = "..."
		}
	}
	if missing != nil {
		return fmt.Errorf("missing %d of %d shards: %s", first.Count-len(shards), first.Count, strings.Join(missing, ", "))
	}
	return nil
}

// difference says how the runs of two partial results differ, if they do.
func (p partial) difference(other partial) string {
	aspects := [][3]string{
		{"the version", p.Version, other.Version},
		{"the command", p.Command, other.Command},
		{"the number of shards", strconv.Itoa(p.Count), strconv.Itoa(other.Count)},
	}
	for _, flag := range slices.Sorted(maps.Keys(p.Flags)) {
		aspects = append(aspects, [3]string{"--" + flag, p.Flags[flag], other.Flags[flag]})
	}
	for _, aspect := range aspects {
		if aspect[1] != aspect[2] {
			return fmt.Sprintf("%s is %q in one and %q in the other", aspect[0], aspect[1], aspect[2])
		}
	}
	return ""
}

func resultsOf[T any](shards []shardFile) ([]T, error) {
	results := make([]T, len(shards))
	for i, s := range shards {
		if err := json.Unmarshal(s.Result, &results[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", s.path, err)
		}
	}
	return results, nil
}

func mergeEvaluations(cmd *cobra.Command, out output, shards []shardFile) error {
	parts, err := resultsOf[analysis.Results](shards)
	if err != nil {
		return err
	}
	results, err := analysis.JoinResults(parts...)
	if err != nil {
		return err
	}
	return out.write(cmd, metricsTable(results))
}

func mergeRanks(cmd *cobra.Command, out output, shards []shardFile) error {
	parts, err := resultsOf[rankShard](shards)
	if err != nil {
		return err
	}
	var tables []*table.Table
	var whole rankShard
	for _, part := range parts {
		tables = append(tables, unpackTable(part.Columns))
		whole.Queries, whole.Unranked = whole.Queries+part.Queries, append(whole.Unranked, part.Unranked...)
	}
	notes(cmd, whole.Unranked...)
	return writeRanks(cmd, out, table.Concat(tables...), whole.Queries, whole.Unranked)
}
