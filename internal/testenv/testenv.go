// Package testenv lets a test say what it needs beyond Go, and skips it with the
// reason where that is absent.
package testenv

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// RequireMirror skips the test unless $PHENOWALK_MIRROR is set, so that no test
// downloads from the public addresses, and returns the mirror. A mirror that is
// set but missing fails the test.
func RequireMirror(t testing.TB) string {
	t.Helper()
	mirror := os.Getenv("PHENOWALK_MIRROR")
	if mirror == "" {
		t.Skip("needs the real data: set PHENOWALK_MIRROR to a folder that holds it")
	}
	if !strings.Contains(mirror, "://") {
		if _, err := os.Stat(mirror); err != nil {
			t.Fatalf("PHENOWALK_MIRROR is set but cannot be used: %v", err)
		}
	}
	return mirror
}

// RequireTool returns the path of a program. Without it the test is skipped, or
// fails if $PHENOWALK_REQUIRE_TOOLS is set.
func RequireTool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, name+" on the PATH")
	}
	return path
}

// Lacks ends a test that cannot run without what is named: with a skip, or with
// a failure if $PHENOWALK_REQUIRE_TOOLS is set.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("PHENOWALK_REQUIRE_TOOLS") != "" {
		t.Fatalf("needs %s, and PHENOWALK_REQUIRE_TOOLS is set", what)
	}
	t.Skipf("needs %s", what)
}

// EmptyCache gives the test a cache folder of its own, and returns it.
func EmptyCache(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("PHENOWALK_CACHE", dir)
	return dir
}
