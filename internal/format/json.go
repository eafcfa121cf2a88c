package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
)

var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{`)

// startsAsJSON looks at the start of text, and returns a reader of all of it.
func startsAsJSON(text io.Reader) (io.Reader, bool) {
	buffered := bufio.NewReader(text)
	start, err := buffered.Peek(1024)
	isJSON := jsonStart.Match(start)
	if err != nil { // Peek hands over a failure only once
		return io.MultiReader(bytes.NewReader(start), failing{err}), isJSON
	}
	return buffered, isJSON
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// decodeJSON reads one document. encoding/json limits nesting to 10,000 levels.
// into gives the value to fill, as an object or an array may stand at the top.
func decodeJSON(text io.Reader, into func(isArray bool) any) error {
	data, err := io.ReadAll(&limited{text, maxJSONBytes})
	lineOf := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if err != nil {
		return atLine(lineOf(int64(len(data))), explained(err))
	}
	err = json.Unmarshal(data, into(bytes.HasPrefix(bytes.TrimSpace(data), []byte("["))))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return atLine(lineOf(syntax.Offset), fmt.Errorf("this is not valid JSON: %w", err))
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return atLine(lineOf(kind.Offset), fmt.Errorf("a JSON %s is out of place at %q", kind.Value, "/"+kind.Field))
	}
	return atLine(0, err)
}
