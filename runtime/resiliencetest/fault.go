package resiliencetest

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"syscall"
	"testing/iotest"
	"time"

	"github.com/reslint/reslint/runtime/internal/httptransport"
)

// A Fault produces the result of one request of a [Transport], with or without calling its handler.
type Fault func(req *http.Request, handler http.Handler) (*http.Response, error)

// RespondWithStatus responds with code and no body. The handler is not called.
func RespondWithStatus(code int) Fault {
	return func(req *http.Request, _ http.Handler) (*http.Response, error) {
		return serveRequest(req, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }))
	}
}

// RefuseConnection fails as a closed port does. The handler is not called.
func RefuseConnection() Fault {
	return func(*http.Request, http.Handler) (*http.Response, error) {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	}
}

// DropResponse calls the handler and then resets the connection, so that a retry repeats the handler's effect.
func DropResponse() Fault {
	return func(req *http.Request, handler http.Handler) (*http.Response, error) {
		_, err := serveRequest(req, handler)
		return nil, errors.Join(err, &net.OpError{Op: "read", Net: "tcp", Err: syscall.ECONNRESET})
	}
}

// DelayResponse calls the handler after delay, unless the request's context ends first.
func DelayResponse(delay time.Duration) Fault {
	return func(req *http.Request, handler http.Handler) (*http.Response, error) {
		select {
		case <-time.After(delay):
			return serveRequest(req, handler)
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
	}
}

// TruncateBody calls the handler, and breaks its response off halfway through the body.
func TruncateBody() Fault {
	return func(req *http.Request, handler http.Handler) (*http.Response, error) {
		resp, err := serveRequest(req, handler)
		if err != nil {
			return nil, err
		}
		body, _ := io.ReadAll(resp.Body) // it is in memory
		broken := iotest.ErrReader(&httptransport.BrokenBodyError{Cause: io.ErrUnexpectedEOF})
		resp.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body[:len(body)/2]), broken))
		return resp, nil
	}
}
