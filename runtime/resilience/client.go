package resilience

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/reslint/reslint/runtime/internal/httptransport"
)

// A ClientOption changes the client that [NewHTTPClient] makes.
type ClientOption func(*clientOptions)

type clientOptions struct {
	transport    httptransport.Options
	wrappers     []func(http.RoundTripper) http.RoundTripper
	selectPolicy func(*http.Request) *Policy
	err          error
}

// WithPolicy runs every request of the client under policy, which protects any
// SDK or generated client that accepts an *http.Client.
//
// A 5xx, 408 or 429 counts as it does in [Call], but is returned as a response.
// A request is retried if its method is idempotent or it has an idempotency key,
// and its body can be replayed through GetBody. Inside a [Call] or a [Stream] on
// the same policy, a request is part of that call and is not counted or retried again.
func WithPolicy(policy *Policy) ClientOption {
	return func(o *clientOptions) {
		if policy == nil {
			o.err = errors.New("resilience: WithPolicy was given a nil policy")
		}
		o.selectPolicy = func(*http.Request) *Policy { return policy }
	}
}

// WithGroup is [WithPolicy] for hosts that users choose: each request runs under
// the policy whose key is the host and port of its URL, in lower case.
func WithGroup(group *Group) ClientOption {
	return func(o *clientOptions) {
		if group == nil {
			o.err = errors.New("resilience: WithGroup was given a nil group")
		}
		o.selectPolicy = func(req *http.Request) *Policy { return group.Policy(strings.ToLower(req.URL.Host)) }
	}
}

// WithTLS gives the client a copy of config. HTTP/2 stays on.
func WithTLS(config *tls.Config) ClientOption {
	return func(o *clientOptions) { o.transport.TLS = config.Clone() }
}

// WithDialer opens connections with dial, whose context carries the connect timeout.
// Behind a proxy it is given the proxy's address, so a dialer that screens addresses needs WithProxy(nil).
func WithDialer(dial func(ctx context.Context, network, address string) (net.Conn, error)) ClientOption {
	return func(o *clientOptions) { o.transport.Dial = dial }
}

// WithProxy selects each request's proxy instead of the environment. With nil, no proxy is used.
func WithProxy(proxy func(*http.Request) (*url.URL, error)) ClientOption {
	return func(o *clientOptions) { o.transport.Proxy = proxy }
}

// WithH2C uses only HTTP/2, and for http:// addresses does so without TLS.
func WithH2C() ClientOption {
	return func(o *clientOptions) { o.transport.H2C = true }
}

// WithTransportWrapper wraps the client's transport, for tracing or signing. Of
// several wrappers, the last is outermost. Under [WithPolicy] they run for each attempt.
func WithTransportWrapper(wrap func(http.RoundTripper) http.RoundTripper) ClientOption {
	return func(o *clientOptions) { o.wrappers = append(o.wrappers, wrap) }
}

// NewHTTPClient makes the client of one system: a pool of its own, a fifth
// larger than the bulkhead, and the connect, read and total timeouts. HTTP/2 and
// the proxy variables work as in [http.DefaultTransport]. Make it once, and either
// give it [WithPolicy] or send its requests inside calls on the system's [Policy].
//
// The transport applies the total timeout, so the client's Timeout field is zero.
// With a Config that [New] would reject, every request fails with New's error.
func NewHTTPClient(cfg Config, opts ...ClientOption) *http.Client {
	o := clientOptions{transport: httptransport.Options{Dial: httptransport.DialAllAddresses, Proxy: http.ProxyFromEnvironment}}
	for _, opt := range opts {
		opt(&o)
	}
	if err := errors.Join(cfg.validate(), o.err); err != nil {
		return &http.Client{Transport: failingTransport{err}}
	}
	base := httptransport.New(cfg.buildLimits(0), o.transport)
	var transport http.RoundTripper = base
	for _, wrap := range o.wrappers {
		transport = wrap(transport)
	}
	if o.selectPolicy != nil {
		send := base.Send // which copies the request only once
		if wrapped := transport; len(o.wrappers) > 0 {
			send = func(ctx context.Context, req *http.Request) (*http.Response, error) {
				return wrapped.RoundTrip(req.WithContext(ctx))
			}
		}
		transport = &policyTransport{send, o.selectPolicy}
	}
	return &http.Client{Transport: &clientTransport{transport, base}}
}

// clientTransport lets Client.CloseIdleConnections reach the pool through any wrappers.
type clientTransport struct {
	http.RoundTripper
	base *httptransport.Transport
}

func (t *clientTransport) CloseIdleConnections() { t.base.CloseIdleConnections() }

type failingTransport struct{ err error }

func (t failingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	httptransport.CloseBody(req)
	return nil, t.err
}
