package httptransport

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/reslint/reslint/runtime/internal/httpstatus"
)

// checkRedirect returns the header to send with req, or an error if req follows a
// redirect that must not be followed. It runs in the innermost transport, where it
// sees the headers of all wrappers and cannot be replaced through Client.CheckRedirect.
func checkRedirect(req *http.Request) (http.Header, error) {
	redirect := req.Response
	if redirect == nil || redirect.Request == nil {
		return req.Header, nil
	}
	if FindLossyRedirect(req) != nil {
		return nil, fmt.Errorf("redirect not followed, as it would replace the %s with a GET without its body: %w",
			redirect.Request.Method, redirectError(redirect.StatusCode))
	}

	first, hasLeftOrigin := req, false
	for first.Response != nil && first.Response.Request != nil {
		hasLeftOrigin = hasLeftOrigin || !isSameOrigin(first.Response.Request.URL, first.URL)
		first = first.Response.Request
	}
	if !hasLeftOrigin {
		return req.Header, nil
	}
	header := http.Header{}
	for name, values := range req.Header {
		isFromCookieJar := name == "Cookie" && !slices.Equal(values, first.Header[name])
		if isFromCookieJar || slices.Contains(crossOriginHeaders, http.CanonicalHeaderKey(name)) {
			header[name] = values
		}
	}
	return header, nil
}

// FindLossyRedirect returns the redirect on the way to req that replaced the method with GET, or nil.
// It exempts 303, which alone says that the request was processed and that its result is to be fetched.
func FindLossyRedirect(req *http.Request) *http.Response {
	for ; req != nil && req.Response != nil && req.Response.Request != nil; req = req.Response.Request {
		isSameMethod := cmp.Or(req.Response.Request.Method, http.MethodGet) == cmp.Or(req.Method, http.MethodGet)
		if !isSameMethod && req.Response.StatusCode != http.StatusSeeOther {
			return req.Response
		}
	}
	return nil
}

// crossOriginHeaders follow a redirect to another origin. Any other header may hold a credential.
var crossOriginHeaders = []string{
	"Accept", "Accept-Charset", "Accept-Encoding", "Accept-Language", "Cache-Control", "Connection",
	"Content-Encoding", "Content-Language", "Content-Type", "Expect", "Idempotency-Key",
	"If-Match", "If-Modified-Since", "If-None-Match", "If-Range", "If-Unmodified-Since",
	"Last-Event-Id", "Range", "Te", "Traceparent", "Tracestate", "User-Agent", "X-Idempotency-Key",
}

// isSameOrigin also accepts an upgrade from http to https on the default ports.
func isSameOrigin(from, to *url.URL) bool {
	isUpgrade := from.Scheme == "http" && getPort(from) == "80" && to.Scheme == "https" && getPort(to) == "443"
	isSameEndpoint := from.Scheme == to.Scheme && getPort(from) == getPort(to)
	return strings.EqualFold(from.Hostname(), to.Hostname()) && (isSameEndpoint || isUpgrade)
}

func getPort(address *url.URL) string {
	if address.Scheme == "https" {
		return cmp.Or(address.Port(), "443")
	}
	return cmp.Or(address.Port(), "80")
}

// redirectError is the status of a redirect that was not followed.
type redirectError int

func (e redirectError) Error() string   { return httpstatus.Status{Code: int(e)}.String() }
func (e redirectError) StatusCode() int { return int(e) }
