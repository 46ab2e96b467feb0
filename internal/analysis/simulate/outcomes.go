package simulate

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
)

// Common inputs.
var (
	// TransportError is the outcome of a call that gets no response.
	TransportError = Input{Status: StatusOK, Failure: summary.PlainError, IsTransportError: true}
	// RejectedContent is a successful response that the caller does not accept, such as that for a pending job.
	RejectedContent = Input{Status: StatusOK, IsRejected: true}
)

// ServerErrorStatuses are the 5xx statuses that retries commonly test for.
var ServerErrorStatuses = []int64{StatusServiceUnavailable, StatusInternalServerError, StatusBadGateway, StatusGatewayTimeout}

// IncludesOutages reports whether a set of outcomes has a transport error or a server error.
func IncludesOutages(includes func(Input) bool) bool {
	return includes(TransportError) || slices.ContainsFunc(ServerErrorStatuses, func(status int64) bool { return includes(Input{Status: status}) })
}

// IncludesOnlyRejections reports whether a set of outcomes has 429 or 401, and none after which the request may have taken effect.
func IncludesOnlyRejections(includes func(Input) bool) bool {
	return !IncludesOutages(includes) && !includes(RejectedContent) &&
		(includes(Input{Status: StatusTooManyRequests}) || includes(Input{Status: StatusUnauthorized}))
}

// IncludesClientErrors reports whether a set of outcomes has 400 as one of the 4xx statuses, and not by a test of its own.
func IncludesClientErrors(includes func(Input) bool) bool {
	return includes(Input{Status: StatusBadRequest}) && (includes(Input{Status: StatusOtherClientError}) || includes(Input{Status: StatusNotFound}))
}
