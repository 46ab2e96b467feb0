package resilience

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Reading a failed response to its end saves its connection, which is worth only so much.
const (
	drainBytes   = 64 << 10
	drainTimeout = 100 * time.Millisecond
)

// drainBody copies body to destination within the drain limits, closes it, and reports whether it reached EOF.
func drainBody(destination io.Writer, body io.ReadCloser) (isComplete bool) {
	closeBody := sync.OnceFunc(func() { _ = body.Close() })
	defer closeBody()
	timer := time.AfterFunc(drainTimeout, closeBody)
	_, err := io.CopyN(destination, body, drainBytes)
	return timer.Stop() && err == io.EOF
}

func discardBody(resp *http.Response) {
	if resp.Body != nil {
		drainBody(io.Discard, resp.Body)
	}
}

var errBodyDiscarded = errors.New("resilience: the rest of the response body was discarded before a retry")

// bufferBody replaces the body of resp with as much of it as the drain limits allow.
func bufferBody(resp *http.Response) {
	if _, isBuffered := resp.Body.(*bufferedBody); isBuffered || resp.Body == nil {
		return
	}
	buffer, endErr := new(bytes.Buffer), errBodyDiscarded
	if drainBody(buffer, resp.Body) {
		endErr = io.EOF
	}
	resp.Body = &bufferedBody{buffer.Bytes(), endErr}
}

// maxPrefetchBytes is the size of net/http's read buffer. A body of this size mostly arrives with its headers.
const maxPrefetchBytes = 4 << 10

// prefetchBody replaces a short body of known length with a copy, and returns the error that broke it off.
func prefetchBody(resp *http.Response) error {
	if resp.Body == nil || resp.Body == http.NoBody || resp.ContentLength <= 0 || resp.ContentLength > maxPrefetchBytes {
		return nil
	}
	source, body := resp.Body, &bufferedBody{unread: make([]byte, 0, resp.ContentLength+1)}
	defer func() { _ = source.Close() }()
	for body.endErr == nil {
		var n int
		data := slices.Grow(body.unread, 1)
		n, body.endErr = source.Read(data[len(data):cap(data)])
		body.unread = data[:len(data)+n]
	}
	if resp.Body = body; body.endErr == io.EOF {
		return nil
	}
	return body.endErr
}

// bufferedBody is a response body in memory. It ends with io.EOF only if it is complete.
type bufferedBody struct {
	unread []byte
	endErr error
}

func (b *bufferedBody) Read(p []byte) (int, error) {
	if len(b.unread) == 0 {
		return 0, b.endErr
	}
	n := copy(p, b.unread)
	b.unread = b.unread[n:]
	return n, nil
}

func (b *bufferedBody) Close() error { return nil }
