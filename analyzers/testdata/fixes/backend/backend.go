// Package backend serves the programs of the fix tests in memory, so that their output does not depend on timing.
package backend

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/reslint/reslint/runtime/resilience"
)

// Client sends to the backend, as does http.DefaultClient.
var Client = &http.Client{Transport: transport{}}

func init() { http.DefaultTransport = transport{} }

type userKey struct{}

// WithUser adds a context value that the backend prints.
func WithUser(ctx context.Context, user string) context.Context {
	return context.WithValue(ctx, userKey{}, user)
}

// NewCanceledContext returns the context of a caller that has given up.
func NewCanceledContext() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// NewPolicy returns a policy with the default settings.
func NewPolicy() *resilience.Policy {
	systems, err := resilience.Load[struct{ Bank resilience.Config }](resilience.FromMap(nil))
	if err != nil {
		panic(err)
	}
	policy, err := resilience.New(systems.Bank)
	if err != nil {
		panic(err)
	}
	return policy
}

type transport struct{}

// RoundTrip prints each request that is sent. The host down.example fails, the path /hang waits for the deadline,
// and /overloaded returns status 503.
func (transport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	_, hasDeadline := ctx.Deadline()
	if request.URL.Path == "/hang" && hasDeadline {
		<-ctx.Done()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if request.URL.Host == "down.example" {
		return nil, errors.New("connection refused")
	}
	fmt.Printf("%s %s deadline=%t user=%v\n", request.Method, request.URL.Path, hasDeadline, ctx.Value(userKey{}))
	if request.URL.Path == "/overloaded" {
		return respondOverloaded(), nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body{ctx, strings.NewReader(`"ok"`)})}, nil
}

// body fails once the request's context is canceled, as that of http.Transport does.
type body struct {
	ctx     context.Context
	content io.Reader
}

func (b body) Read(buffer []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	return b.content.Read(buffer)
}
