// Phenowalk ranks candidate disease genes on networks of genes and phenotypes,
// and reproduces the two papers that it is built on. Run "phenowalk help".
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	showProgress(os.Stderr)
	os.Exit(run(ctx, os.Stdout, os.Stderr, os.Args[1:]))
}

// run carries out one command line and returns its exit status: 0 on success,
// 1 on failure and 2 on wrong usage.
func run(ctx context.Context, stdout, stderr io.Writer, args []string) int {
	root := rootCommand()
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(append([]string{}, args...))
	started := false // cobra's own complaints, all about usage, come before a command starts
	onStart(root, func() { started = true })

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "phenowalk: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return 2
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "phenowalk: interrupted")
	default:
		fmt.Fprintln(stderr, "phenowalk:", err)
	}
	return 1
}

// onStart has cmd and every command under it call started before they run.
func onStart(cmd *cobra.Command, started func()) {
	if body := cmd.RunE; body != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started()
			return body(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, started)
	}
}

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
