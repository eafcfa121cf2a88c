package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func get(t *testing.T, handler http.HandlerFunc) (string, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	body, err := Open(t.Context(), server.URL)
	if err != nil {
		return "", err
	}
	defer body.Close()
	got, err := io.ReadAll(body)
	return string(got), err
}

func TestAStalledDownloadEnds(t *testing.T) {
	defer func(d time.Duration) { patience = d }(patience)
	patience = 50 * time.Millisecond
	for _, sent := range []int{0, 100_000} {
		_, err := get(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(make([]byte, sent))
			<-r.Context().Done()
		})
		if err == nil || !strings.Contains(err.Error(), "sent nothing") {
			t.Errorf("a stall after %d bytes gave %v", sent, err)
		}
	}
}

func TestGzipFilesArriveAsStored(t *testing.T) {
	const stored = "\x1f\x8b as stored"
	got, err := get(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip") // as some servers label any .gz file
		_, _ = io.WriteString(w, stored)
	})
	if got != stored || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
