// Package atomicfile writes files whole or not at all. New content goes under a
// hidden name beside its destination and is renamed once it is safely on disk,
// so a failure, a full disk or a kill leaves what was there before.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path by what fill writes, making its folder if
// needed. If fill fails, its error is returned and the file stays as it was.
// A file keeps its permissions and a symbolic link its target; a device or a
// pipe, which cannot be replaced, is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return failure(path, err)
		}
		return errors.Join(fill(f), f.Close())
	}
	d, err := stage(path, fill)
	if err != nil {
		return err
	}
	defer d.discard()
	return failure(d.path, os.Rename(d.temporary, d.path))
}

// WriteBytes is [Write] for content that is already in memory.
func WriteBytes(path string, content []byte) error { return Write(path, filler(content)) }

func filler(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// A draft is complete content that waits to take the place of path.
type draft struct{ temporary, path string }

func (d draft) discard() { _ = os.Remove(d.temporary) } // gone already, once renamed

func stage(path string, fill func(io.Writer) error) (draft, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode, keepMode := fs.FileMode(0o666), false
	if earlier, err := os.Stat(path); err == nil {
		if !earlier.Mode().IsRegular() {
			return draft{}, failure(path, errors.New("it is not a regular file"))
		}
		mode, keepMode = earlier.Mode().Perm(), true
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return draft{}, failure(path, err)
	}
	d := draft{filepath.Join(filepath.Dir(path), "."+rand.Text()+".partial"), path}
	f, err := os.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return draft{}, failure(path, err)
	}
	complete := false
	defer func() {
		if !complete {
			f.Close()
			d.discard()
		}
	}()
	if keepMode {
		_ = f.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	w := bufio.NewWriterSize(f, 1<<16)
	fillErr := fill(w)
	if err := w.Flush(); err != nil { // a failed write outranks what fill made of it
		return draft{}, failure(path, err)
	}
	if fillErr != nil {
		return draft{}, fillErr
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return draft{}, failure(path, err)
	}
	complete = true
	return d, nil
}

// failure names the user's path in place of the temporary one.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
