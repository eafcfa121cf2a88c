package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/phenowalk/phenowalk/pkg/table"
)

// output is how a command prints its table. As a flag, it refuses an unknown
// format before any work is done.
type output struct{ format table.Format }

func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().Var(o, "format", fmt.Sprintf("one of %v (default: text on a terminal, otherwise tsv)", table.Formats()))
}

func (o *output) String() string { return string(o.format) }
func (*output) Type() string     { return "name" }

func (o *output) Set(name string) (err error) {
	o.format, err = table.ParseFormat(name)
	return err
}

func (o *output) write(cmd *cobra.Command, t *table.Table) error {
	return t.Write(cmd.OutOrStdout(), o.chosen(cmd))
}

func (o *output) chosen(cmd *cobra.Command) table.Format {
	if o.format != "" {
		return o.format
	}
	if file, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return table.Text
	}
	return table.TSV
}

// notes prints remarks, which go to standard error.
func notes(cmd *cobra.Command, lines ...string) {
	for _, line := range lines {
		cmd.PrintErrln(line)
	}
}
