package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func expectFiles(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		got[name] = string(content)
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Fatalf("folder holds %v (%v), want %v", got, err, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFailedWriteKeepsTheEarlierFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "new", "a.tsv")
	must(t, WriteBytes(path, []byte("first")))
	broken := errors.New("broken")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return broken
	})
	if !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	expectFiles(t, folder, map[string]string{"new/a.tsv": "first"})
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions")
	}
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	must(t, os.WriteFile(target, nil, 0o600))
	must(t, os.Symlink(target, link))
	must(t, WriteBytes(link, []byte("new")))
	expectFiles(t, folder, map[string]string{"target": "new", "link": "new"})
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestFolderChangesWhollyOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	must(t, WriteFolder(folder, []File{{"notes", []byte("mine")}, {"tables/a", []byte("1")}}))
	for _, bad := range []string{"tables", "notes/b", "../b"} {
		err := WriteFolder(folder, []File{{"tables/a", []byte("2")}, {bad, nil}})
		if err == nil || strings.Contains(err.Error(), "partial") {
			t.Errorf("%s: got %v", bad, err)
		}
		expectFiles(t, folder, map[string]string{"notes": "mine", "tables/a": "1"})
	}
	must(t, WriteFolder(folder, []File{{"tables/a", []byte("3")}}))
	expectFiles(t, folder, map[string]string{"notes": "mine", "tables/a": "3"})
}
