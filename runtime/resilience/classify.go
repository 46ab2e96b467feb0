package resilience

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/reslint/reslint/runtime/internal/causes"
	"github.com/reslint/reslint/runtime/internal/httptransport"
)

// Class is what an error means to the breaker and the retry.
type Class int

const (
	// Failure counts against the system and is not retried.
	Failure Class = iota
	// Retryable counts against the system and is retried, like [Transient].
	Retryable
	// Answer is a client error: it counts as a success and is not retried, like [Permanent].
	Answer
	// Uncounted is ignored: it is neither counted nor retried.
	Uncounted
)

// classifyError classifies err by itself, whatever became of its context.
func (s *systemState) classifyError(err error) Class {
	if marked, ok := errors.AsType[*markedError](err); ok {
		return marked.class
	}
	if isNestedRejection(err) {
		return Uncounted
	}
	if status, _ := findStatus(err); status != nil {
		switch {
		case isTransientStatus(status.Code):
			return Retryable
		case status.Code >= http.StatusMultipleChoices:
			return Answer
		}
	}
	if _, isBroken := errors.AsType[*httptransport.BrokenBodyError](err); isBroken || errors.Is(err, ErrTimeout) {
		return Retryable
	}
	if class, ok := classifyRPCError(err); ok {
		return class
	}
	switch {
	case isNetworkError(err):
		return Retryable
	case s.classifier != nil:
		return s.classifier(err)
	case errors.Is(err, io.ErrUnexpectedEOF): // a body of another client broke off
		return Retryable
	case isInvalidRequest(err):
		return Uncounted
	}
	return Failure
}

// isNestedRejection reports whether a policy inside the operation rejected a call, which says nothing about this system.
func isNestedRejection(err error) bool {
	_, isHidden := errors.AsType[*hiddenRejectionError](err)
	return isHidden || errors.Is(err, ErrUnavailable)
}

// These start the texts of untyped errors of net/http that no retry can fix.
var (
	invalidRequestPrefixes  = []string{"unsupported protocol scheme", "http: no Host", "net/http: invalid "}
	invalidRedirectPrefixes = []string{"stopped after ", "failed to parse Location"}
)

func hasAnyPrefix(err error, prefixes []string) bool {
	return err != nil && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(err.Error(), prefix) })
}

// isInvalidRequest reports whether net/http rejected a request without sending it.
func isInvalidRequest(err error) bool {
	request, ok := errors.AsType[*url.Error](err)
	return ok && (request.Op == "parse" || hasAnyPrefix(request.Err, invalidRequestPrefixes))
}

// isNetworkError does not use net.Error, which file errors and every error of an http.Client satisfy.
func isNetworkError(err error) bool {
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if isUntrusted || errors.Is(err, context.Canceled) || errors.Is(err, http.ErrSchemeMismatch) {
		return false
	}
	for cause := range causes.Of(err) {
		switch typed := cause.(type) {
		case *net.OpError, *net.DNSError:
			return true
		case *url.Error:
			// Closed connections and reset HTTP/2 streams have no exported type.
			return typed.Err != nil && !isInvalidRequest(typed) && !hasAnyPrefix(typed.Err, invalidRedirectPrefixes)
		}
	}
	return false
}
