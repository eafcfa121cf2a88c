// Package store keeps the cache: input files, downloaded on first use and checked
// against the manifest, and data derived from them.
//
// Every entry is put in place by one rename and checked whenever it is used, so
// processes share a cache without locks, and one that is killed spoils nothing.
package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/phenowalk/phenowalk/internal/atomicfile"
	"github.com/phenowalk/phenowalk/internal/task"
)

// A Store fetches input files into a folder.
type Store struct {
	dir    string
	mirror string          // a folder or an address; empty for the manifest's addresses
	pauses []time.Duration // before each further try of a download
}

// Open returns the store that $PHENOWALK_CACHE and $PHENOWALK_MIRROR describe.
func Open() (*Store, error) {
	dir, err := cacheDir()
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, mirror: os.Getenv("PHENOWALK_MIRROR"), pauses: []time.Duration{time.Second / 2, time.Second, 2 * time.Second}}
	if s.mirror != "" && !isAddress(s.mirror) {
		if info, err := os.Stat(s.mirror); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("store: PHENOWALK_MIRROR is %q, which is neither a folder nor an http(s) address; "+
				"correct or unset it, or work offline with --data example", s.mirror)
		}
	}
	return s, nil
}

func cacheDir() (string, error) {
	if dir := os.Getenv("PHENOWALK_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("store: no cache folder (%w); set PHENOWALK_CACHE", err)
	}
	return filepath.Join(dir, "phenowalk"), nil
}

func isAddress(place string) bool {
	return strings.HasPrefix(place, "http://") || strings.HasPrefix(place, "https://")
}

// Path returns where the store keeps the named file once it is fetched.
func (s *Store) Path(name string) string { return filepath.Join(s.dir, name) }

// Fetch makes sure that the cache holds an intact copy of each source.
func (s *Store) Fetch(ctx context.Context, sources ...Source) error {
	intact := make([]bool, len(sources))
	if err := task.Each(ctx, "", len(sources), func(i int) error {
		intact[i] = s.holds(sources[i])
		return nil
	}); err != nil {
		return err
	}
	for i, source := range sources {
		if intact[i] {
			continue
		}
		if err := s.download(ctx, source); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) holds(source Source) bool {
	file, err := os.Open(s.Path(source.Name))
	if err != nil {
		return false
	}
	defer file.Close()
	return source.copyChecked(io.Discard, file) == nil
}

// copyChecked copies the source's content, and fails unless it is what the manifest pins.
func (source Source) copyChecked(w io.Writer, r io.Reader) error {
	hash := sha256.New()
	n, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(r, source.Bytes+1))
	switch sum := hex.EncodeToString(hash.Sum(nil)); {
	case err != nil:
		return err
	case n > source.Bytes:
		return fmt.Errorf("it is damaged: longer than the manifest's %d bytes, so its checksum cannot match", source.Bytes)
	case sum != source.SHA256:
		return fmt.Errorf("it is damaged: %d bytes with SHA-256 checksum %s, where the manifest has %d bytes with %s",
			n, sum, source.Bytes, source.SHA256)
	}
	return nil
}

func (s *Store) download(ctx context.Context, source Source) error {
	from, pauses := s.origin(source), s.pauses
	for {
		err := s.copyIn(ctx, source, from)
		var onDisk *cacheError
		switch {
		case err == nil:
			return nil
		case task.Err(ctx) != nil:
			return task.Err(ctx)
		case errors.As(err, &onDisk):
			return fmt.Errorf("store: cannot save %s in the cache %s: %w; make room there, or set PHENOWALK_CACHE to another folder",
				source.Name, s.dir, err)
		case len(pauses) == 0 || !isAddress(from) || errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("store: cannot get %s from %s: %w; %s, or work offline with --data example",
				source.Name, withoutPassword(from), err, s.mirrorAdvice(source))
		}
		select {
		case <-time.After(pauses[0]):
			pauses = pauses[1:]
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// origin returns the one path or address that a source may come from.
func (s *Store) origin(source Source) string {
	switch {
	case s.mirror == "":
		return source.Address
	case isAddress(s.mirror):
		return strings.TrimRight(s.mirror, "/") + "/" + source.Name
	}
	return filepath.Join(s.mirror, source.Name)
}

func (s *Store) mirrorAdvice(source Source) string {
	if s.mirror == "" {
		return "set PHENOWALK_MIRROR to a folder or address that has the file"
	}
	return fmt.Sprintf("PHENOWALK_MIRROR is %s and files come from there alone, so put a copy of %s there under that name",
		withoutPassword(s.mirror), source.Address)
}

func withoutPassword(place string) string {
	if address, err := url.Parse(place); err == nil && isAddress(place) {
		return address.Redacted()
	}
	return place
}

// A cacheError is a failure on our side of a download, which no other try would mend.
type cacheError struct{ error }

func (e *cacheError) Unwrap() error { return e.error }

// copyIn makes one try at bringing a source into the cache.
func (s *Store) copyIn(ctx context.Context, source Source, from string) error {
	body, err := open(ctx, from)
	if err != nil {
		return err
	}
	defer body.Close()
	bar := task.Begin("fetching "+source.Name, source.Bytes)
	defer bar.Done()

	var bad error // what is wrong with the transfer, as against the cache
	err = write(s.Path(source.Name), func(w io.Writer) error {
		out := &progress{ctx: ctx, w: w, bar: bar}
		if bad = source.copyChecked(out, body); out.failure != nil {
			bad = nil
			return out.failure
		}
		return bad
	})
	if bad == nil && err != nil {
		return &cacheError{err}
	}
	return bad
}

func open(ctx context.Context, place string) (io.ReadCloser, error) {
	if isAddress(place) {
		return OpenAddress(ctx, place)
	}
	return os.Open(place)
}

// write puts a file in the cache, whole or not at all. It first clears away the
// drafts that killed processes left there.
func write(path string, fill func(io.Writer) error) error {
	entries, _ := os.ReadDir(filepath.Dir(path)) // the folder may be yet to make
	for _, entry := range entries {
		if draft, _ := filepath.Match(".*.partial", entry.Name()); !draft {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	return atomicfile.Write(path, fill)
}

// progress is a writer that moves a bar and heeds interruption.
type progress struct {
	ctx     context.Context
	w       io.Writer
	bar     task.Bar
	failure error
}

func (p *progress) Write(b []byte) (n int, err error) {
	if p.failure = task.Err(p.ctx); p.failure == nil {
		n, p.failure = p.w.Write(b)
	}
	p.bar.Add(int64(n))
	return n, p.failure
}
