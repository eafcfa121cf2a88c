package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phenowalk/phenowalk/internal/version"
	"github.com/phenowalk/phenowalk/pkg/analysis"
	"github.com/phenowalk/phenowalk/pkg/table"
)

// A partial is what one shard prints, as one line of JSON.
type partial struct {
	Version string            `json:"phenowalk"` // first, as it marks the line
	Command string            `json:"command"`
	Index   int               `json:"shard"`
	Count   int               `json:"of"`
	Flags   map[string]string `json:"flags"` // with each file as its checksum
	Sum     string            `json:"sha256"`
	Result  json.RawMessage   `json:"result"`
}

// checksum covers all of a partial but its Sum.
func (p partial) checksum() string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %d %d %q %s", p.Version, p.Command, p.Index, p.Count, p.Flags, p.Result)
	return fmt.Sprintf("%x", h.Sum(nil))
}

// shardFlag is --shard I/N. Without the flag, it is the whole: 1/1.
type shardFlag struct {
	analysis.Shard
	given bool
	flags map[string]string
}

func (s *shardFlag) register(cmd *cobra.Command) {
	s.Shard = analysis.Shard{Index: 1, Count: 1}
	cmd.Flags().Var(s, "shard", "do only part `I/N` of the queries, from 1, and print a partial result for merge")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) { // before any file is read
		if s.given {
			s.flags, err = describeFlags(cmd)
		}
		return err
	}
}

func (*shardFlag) String() string { return "" }
func (*shardFlag) Type() string   { return "shard" }

const maxShards = 1_000_000

func (s *shardFlag) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.given = true; s.Index < 1 || s.Index > s.Count || s.Count > maxShards {
		return fmt.Errorf("want I/N, such as 2/8, with I from 1 to N and N at most %d", maxShards)
	}
	return nil
}

// write prints the shard's result, with what merge needs to check it.
func (s *shardFlag) write(cmd *cobra.Command, result any) (err error) {
	p := partial{Version: buildName(), Command: cmd.Name(), Index: s.Index, Count: s.Count, Flags: s.flags}
	if p.Result, err = json.Marshal(result); err != nil {
		return err
	}
	p.Sum = p.checksum()
	return json.NewEncoder(cmd.OutOrStdout()).Encode(p)
}

// buildName is the version and, where the build records it, the commit.
func buildName() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", version.String(), setting.Value)
			}
		}
	}
	return version.String()
}

// describeFlags gives the value of every flag but --shard. A flag whose help calls
// its value a file stands for that file's content, wherever a machine keeps it.
func describeFlags(cmd *cobra.Command) (described map[string]string, err error) {
	described = map[string]string{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name == "shard" || flag.Name == "help" || err != nil {
			return
		}
		described[flag.Name] = flag.Value.String()
		if placeholder, _ := pflag.UnquoteUsage(flag); flag.Changed && strings.EqualFold(placeholder, "file") {
			paths := []string{flag.Value.String()}
			if several, ok := flag.Value.(pflag.SliceValue); ok {
				paths = several.GetSlice()
			}
			h := sha256.New()
			for _, path := range paths {
				if err = hashContent(h, path); err != nil {
					return
				}
			}
			described[flag.Name] = fmt.Sprintf("a file with checksum %x", h.Sum(nil)[:16])
		}
	})
	return described, err
}

// hashContent writes out a file, or the files of a folder. What cannot be opened
// is left for its reader to report.
func hashContent(w io.Writer, path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular():
		return usagef("--shard needs files that every shard can read, and %s can be read only once", path)
	case err != nil:
		return nil
	case info.IsDir():
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if entry.IsDir() || !strings.Contains(strings.ToLower(entry.Name()), ".json") {
				continue
			}
			if err := hashContent(w, filepath.Join(path, entry.Name())); err != nil {
				return err
			}
		}
		return nil
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		fmt.Fprintln(w, info.Size())
		_, _ = io.Copy(w, file)
	}
	return nil
}

// A rankShard is the result of a shard of rank.
type rankShard struct {
	Columns  []packedColumn `json:"columns"`
	Queries  int            `json:"queries"`
	Unranked []string       `json:"unranked"` // each query that has no rows, with the reason
}

// A packedColumn is a table's column in a form that survives JSON exactly.
type packedColumn struct {
	Name  string     `json:"name"`
	Kind  table.Kind `json:"kind"`
	Cells []*string  `json:"cells"` // nil where missing
}

func packTable(t *table.Table) []packedColumn {
	var packed []packedColumn
	for _, column := range t.Columns() {
		cells := make([]*string, column.Len())
		for i := range cells {
			if value := column.Value(i); value != nil {
				cells[i] = new(fmt.Sprint(value))
			}
		}
		packed = append(packed, packedColumn{column.Name(), column.Kind(), cells})
	}
	return packed
}

func unpackTable(packed []packedColumn) *table.Table {
	var columns []table.Column
	for _, column := range packed {
		values := make([]any, len(column.Cells))
		for i, cell := range column.Cells {
			switch {
			case cell == nil:
			case column.Kind == table.Int:
				values[i], _ = strconv.Atoi(*cell)
			case column.Kind == table.Float:
				values[i], _ = strconv.ParseFloat(*cell, 64)
			case column.Kind == table.Bool:
				values[i] = *cell == "true"
			default:
				values[i] = *cell
			}
		}
		columns = append(columns, table.Values(column.Name, values))
	}
	return table.New(columns...)
}
