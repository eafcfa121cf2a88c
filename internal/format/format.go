// Package format reads the files that phenowalk takes, as their sources publish
// them and as people save them.
//
// Every reader takes an [io.Reader], plain or gzipped, tells the layout by
// content, and returns identifiers as text: giving them meaning is the caller's
// job. An error names its line, and [ReadFile] adds the file.
//
// The readers stand on three layers: text.go turns bytes into lines, table.go
// turns lines into cells, and header.go finds where a table starts and what its
// columns are.
package format

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// Limits on input, each well above real use.
const (
	maxLineBytes  = 16 << 20
	maxTextBytes  = 4 << 30 // after decompression
	maxJSONBytes  = 512 << 20
	maxLines      = 100_000_000
	maxEdges      = 50_000_000
	maxMembers    = 20_000_000 // of all sets
	maxRecords    = 5_000_000  // links, annotations, lines about terms, or parts of queries
	maxNames      = 2_000_000
	maxNameBytes  = 1000
	maxMatrixSide = 20_000
)

// checkLimit fails once a file has more of something than the limit.
func checkLimit(n, limit int, what string) error {
	if n > limit {
		return fmt.Errorf("the file has over %d %s, the limit", limit, what)
	}
	return nil
}

// An Error is a fault in a file.
type Error struct {
	File string // empty if unknown
	Line int    // zero if the fault is not on one line
	Err  error
}

func (e *Error) Error() string {
	var place []string
	if e.File != "" {
		place = append(place, e.File)
	}
	if e.Line > 0 {
		place = append(place, fmt.Sprint("line ", e.Line))
	}
	if place == nil {
		return "format: " + e.Err.Error()
	}
	return "format: " + strings.Join(place, ", ") + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// atLine places err on a line, unless it has a place already.
func atLine(line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{Line: line, Err: err}
}

// faultf returns a fault of the file as a whole.
func faultf(text string, args ...any) error { return &Error{Err: fmt.Errorf(text, args...)} }

// ReadFile applies one of this package's readers to a file; "-" is standard input.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (result T, err error) {
	file := os.Stdin
	if path == "-" {
		path = "standard input"
	} else {
		if file, err = os.Open(path); err != nil {
			return result, &Error{File: path, Err: errors.Unwrap(err)}
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > maxTextBytes {
		return result, &Error{File: path, Err: errTooLarge}
	}
	if result, err = read(file); err == nil {
		return result, nil
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		return result, &Error{File: path, Line: fault.Line, Err: fault.Err}
	}
	return result, &Error{File: path, Err: err}
}

// Remarks say how a file was read and what was left out of it.
type Remarks []string

func (r *Remarks) addf(text string, args ...any) { *r = append(*r, fmt.Sprintf(text, args...)) }

// leftOut records that n rows of some kind were left out.
func (r *Remarks) leftOut(n int, kind string) {
	if n > 0 {
		r.addf("%s left out: %d", kind, n)
	}
}
