package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blockBytes = 128 << 10

// decoded returns r's text, without compression or byte-order mark.
func decoded(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, blockBytes)
	magic, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, &Error{Err: err}
	}
	r = buffered
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, &Error{Err: explained(err)}
		}
	case string(magic) == "PK\x03\x04", string(magic) == "\xd0\xcf\x11\xe0":
		return nil, faultf("this is a workbook or a zip archive; save it as CSV, or unpack it")
	}
	return transform.NewReader(&limited{r, maxTextBytes}, unicode.BOMOverride(transform.Nop)), nil
}

// limited fails once it has given so many bytes.
type limited struct {
	io.Reader
	left int64
}

var errTooLarge = fmt.Errorf("the file is larger than the limit: %d GiB of text, or %d MiB of JSON", maxTextBytes>>30, maxJSONBytes>>20)

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, errTooLarge
	}
	return n, err
}

// explained puts a failure to read into a user's words.
func explained(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is cut off; download or copy it again")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader):
		return fmt.Errorf("the file is damaged: %w", err)
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("the line is longer than %d MiB, the limit", maxLineBytes>>20)
	}
	return err
}

// lines reads text line by line. Lines are cut from large blocks, which costs no
// allocation; one that is kept keeps its block in memory.
type lines struct {
	blocks *bufio.Scanner // nil once the text is used up
	rest   string         // whole lines that are still to come
	number int            // of the line last returned
	err    error          // what ended the text early
}

func newLines(r io.Reader) (*lines, error) {
	text, err := decoded(r)
	if err != nil {
		return nil, err
	}
	return linesOf(text), nil
}

func linesOf(text io.Reader) *lines {
	l := &lines{blocks: bufio.NewScanner(text)}
	l.blocks.Buffer(make([]byte, 2*blockBytes), maxLineBytes)
	searched := 0 // bytes known to hold no line end
	l.blocks.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if atEOF && l.blocks.Err() != nil { // the last line of a broken file is not whole
			end = bytes.LastIndexAny(data, "\r\n") + 1
		} else if !atEOF {
			if len(data) < blockBytes {
				return 0, nil, nil
			}
			fresh := bytes.TrimSuffix(data[searched:], []byte("\r")) // a line feed may follow
			lineEnd := byte('\n')
			if bytes.IndexByte(fresh, lineEnd) < 0 {
				lineEnd = '\r'
			}
			if bytes.IndexByte(fresh, lineEnd) < 0 {
				searched += len(fresh)
				return 0, nil, nil
			}
			end = searched + bytes.LastIndexByte(fresh, lineEnd) + 1
		}
		if searched = 0; end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return l
}

// fill adds a block to the lines to come.
func (l *lines) fill() bool {
	if l.blocks == nil {
		return false
	}
	if !l.blocks.Scan() {
		l.err, l.blocks = explained(l.blocks.Err()), nil
		return false
	}
	block := l.blocks.Text()
	if strings.IndexByte(block, '\r') >= 0 {
		block = strings.ReplaceAll(strings.ReplaceAll(block, "\r\n", "\n"), "\r", "\n")
	}
	l.rest += block
	return true
}

func (l *lines) next() (line string, ok bool) {
	if l.number >= maxLines {
		l.err = checkLimit(l.number+1, maxLines, "lines")
		return "", false
	}
	if l.rest == "" && !l.fill() {
		return "", false
	}
	l.number++
	line, l.rest, _ = strings.Cut(l.rest, "\n")
	return line, true
}

// finish reports what ended the text early, if anything did.
func (l *lines) finish() error { return atLine(l.number+1, l.err) }

// preview returns a reader of the lines to come, at least the first few, that
// leaves them unread.
func (l *lines) preview() *lines {
	for strings.Count(l.rest, "\n") < 8 && l.fill() {
		continue
	}
	return &lines{rest: l.rest, number: l.number}
}
