package httptransport

import (
	"context"
	"hash/maphash"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
)

// defaultMaxIdleConnections is that of http.DefaultTransport.
const defaultMaxIdleConnections = 100

// pool is an http.Transport with the limits that apply to its requests.
type pool struct {
	limits *attempt.Limits
	*connections
}

type connections struct {
	transport *http.Transport
	created   time.Time
	// lastResponses holds the time from created to each host's latest response. It is
	// indexed by a hash of the host to stay bounded; a collision only delays a failover.
	lastResponses [256]atomic.Int64
}

func newPool(limits *attempt.Limits, options *Options) *pool {
	maxConnections := limits.MaxConcurrent + (limits.MaxConcurrent+4)/5
	maxIdle := maxConnections
	if maxIdle == 0 {
		maxIdle = defaultMaxIdleConnections
	}
	transport := &http.Transport{
		// net/http calls Proxy before each try to send a request, and stops at its error.
		Proxy: func(req *http.Request) (*url.URL, error) {
			return getExchange(req.Context()).prepareSend(req, options.Proxy)
		},
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, limits.Connect)
			defer cancel()
			return options.Dial(ctx, network, address)
		},
		TLSClientConfig:       options.TLS.Clone(),
		TLSHandshakeTimeout:   limits.Connect,
		ExpectContinueTimeout: time.Second,
		IdleConnTimeout:       90 * time.Second,
		MaxConnsPerHost:       maxConnections,
		MaxIdleConnsPerHost:   maxIdle,
		MaxIdleConns:          max(maxIdle, defaultMaxIdleConnections),
		ForceAttemptHTTP2:     true,
		// All requests share one HTTP/2 connection, so one that died silently must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: max(30*time.Second, limits.Read.Limit)},
	}
	if options.H2C {
		transport.Protocols = new(http.Protocols)
		transport.Protocols.SetHTTP2(true)
		transport.Protocols.SetUnencryptedHTTP2(true)
	}
	return &pool{limits, &connections{transport: transport, created: time.Now()}}
}

// withLimits returns a pool with limits, which shares the connections of p if their settings are the same.
func (p *pool) withLimits(limits *attempt.Limits, options *Options) *pool {
	if limits.Connect == p.limits.Connect && limits.MaxConcurrent == p.limits.MaxConcurrent {
		return &pool{limits, p.connections}
	}
	return newPool(limits, options)
}

// retire closes the connections that are idle now, and again once the running requests have ended.
func (p *pool) retire() {
	p.transport.CloseIdleConnections()
	time.AfterFunc(p.limits.Total.Limit, p.transport.CloseIdleConnections)
}

var hostSeed = maphash.MakeSeed()

func (c *connections) getLastResponse(host string) *atomic.Int64 {
	return &c.lastResponses[maphash.String(hostSeed, host)%uint64(len(c.lastResponses))]
}

func (c *connections) recordResponse(host string) {
	c.getLastResponse(host).Store(int64(time.Since(c.created)))
}

func (c *connections) hasRespondedSince(host string, start time.Time) bool {
	return time.Duration(c.getLastResponse(host).Load()) > start.Sub(c.created)
}
