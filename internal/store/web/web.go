// Package web is the store's only use of net/http.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"time"
)

// patience is how long a server may send nothing before its download is given up.
var patience = 30 * time.Second

// Open starts a download. Where the server refuses for good, the error is an [fs.ErrNotExist].
func Open(ctx context.Context, address string) (io.ReadCloser, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	d := &download{cancel: cancel}
	d.stalled = time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", patience)) })
	if err := d.start(ctx, address); err != nil {
		d.Close()
		if repeatsAddress := (*url.Error)(nil); errors.As(err, &repeatsAddress) {
			err = repeatsAddress.Err
		}
		return nil, err
	}
	return d, nil
}

type download struct {
	body    io.ReadCloser
	stalled *time.Timer
	cancel  context.CancelCauseFunc
}

func (d *download) start(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept-Encoding", "identity") // checksums are of the bytes as stored, .gz files too
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	d.body = response.Body
	if response.StatusCode != http.StatusOK {
		return refusal(response.StatusCode)
	}
	return nil
}

func (d *download) Read(b []byte) (int, error) {
	d.stalled.Reset(patience)
	return d.body.Read(b)
}

func (d *download) Close() error {
	d.stalled.Stop()
	defer d.cancel(nil)
	if d.body == nil {
		return nil
	}
	return d.body.Close()
}

// A refusal is an HTTP status other than success.
type refusal int

func (r refusal) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(r), http.StatusText(int(r)))
}

func (r refusal) Is(target error) bool {
	passing := r >= http.StatusInternalServerError || r == http.StatusRequestTimeout || r == http.StatusTooManyRequests
	return target == fs.ErrNotExist && !passing
}
