package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// The methods that libraries find on a user's type by name.
const (
	RoundTripMethod = "RoundTrip"
	DoMethod        = "Do"
	ServeHTTPMethod = "ServeHTTP"
	// JobMethod is what a scheduler calls on a job object.
	JobMethod = "Run"
	// SpawnMethod runs its argument in a new goroutine of a group.
	SpawnMethod = "Go"
	// WaitMethod blocks until a group of goroutines has ended.
	WaitMethod = "Wait"
	// ClockMethod returns the current time from an injected clock.
	ClockMethod = "Now"
)

// TransportField is the field of an HTTP client that holds its transport.
const TransportField = "Transport"

// The names that generators give to the parts of their output.
const (
	// RequestBuilderMethod sends a request that was built step by step.
	RequestBuilderMethod     = "Execute"
	GeneratedStubPrefix      = "Unimplemented"
	GeneratedResultSuffix    = "Res"
	GeneratedParamsSuffix    = "Params"
	GeneratedRPCClientSuffix = "Client"
	GeneratedRequestEditor   = "RequestEditorFn"
	GeneratedValidator       = "ContextValidate"
	// GeneratedCredentials supplies authentication to a generated client, and is no part of its transport.
	GeneratedCredentials = "SecuritySource"
)

// GeneratedTransportFields are the fields of a generated client that hold what it sends through.
var GeneratedTransportFields = []string{"HTTPClient", "Client", "ClientInterface"}

// IsGeneratedStream reports whether name is that of one RPC's stream type, such as Store_WatchClient.
func IsGeneratedStream(name string) bool { return strings.Contains(name, "_") }

// IsGeneratedCodec reports whether name is that of a generated Encode or Decode function.
func IsGeneratedCodec(name string) bool { return strings.HasSuffix(name, "code") }

// IsGeneratedStatusMethod reports whether the method name of a generated type returns the HTTP status.
func IsGeneratedStatusMethod(name string, isDTO bool) bool {
	return name == "StatusCode" || isDTO && name == "Status"
}

// ParseGeneratedStatusField returns the status code in the name of a generated response's field, such as JSON200 or JSON4XX, or zero.
func ParseGeneratedStatusField(name string) int64 {
	if !strings.Contains(name, "JSON") {
		return 0
	}
	const digitCount = 3
	status, _ := strconv.ParseInt(strings.ReplaceAll(name[len(name)-digitCount:], "X", "0"), 10, 64)
	return status
}

// IsHealthCheckRPC reports whether name, as Type.Method, is the standard gRPC health check.
func IsHealthCheckRPC(name string) bool { return strings.HasSuffix(name, "HealthClient.Check") }

var poolTypes = []string{"net/http.Client", "net/http.Transport", "google.golang.org/grpc.ClientConn"}

// IsPoolType reports whether the type with the qualified name owns or refers to a connection pool.
func IsPoolType(qualifiedName string) bool { return slices.Contains(poolTypes, qualifiedName) }

// IsFatalName reports whether name is that of a logger's function that exits or panics, such as Fatalf.
func IsFatalName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "fatal") || strings.HasPrefix(name, "panic")
}

// IsDriverSetupName is IsDatabaseSetupName for a function of a database library, where Open also connects.
func IsDriverSetupName(name string) bool { return name == "Open" || IsDatabaseSetupName(name) }

// StreamPackages declare the reader, writer and connection interfaces that may lead to any I/O.
var StreamPackages = []string{"io", "net"}

// HTTPClientKey is the catalog key of net/http's client.
const HTTPClientKey = "net/http.Client"

// StreamReceiveMethod is the method that every gRPC stream has for reading a message.
const StreamReceiveMethod = "RecvMsg"

// readerWrappers are the standard library's constructors whose result reads from their argument on demand.
var readerWrappers = []string{"NewReader", "NewReaderSize", "NewScanner", "NewDecoder", "NopCloser", "LimitReader", "TeeReader", "MultiReader", "MaxBytesReader"}

// IsReaderWrapper reports whether the function name of the package importPath returns a value that reads from its argument later.
func IsReaderWrapper(importPath, name string) bool {
	return !strings.Contains(importPath, ".") && slices.Contains(readerWrappers, name)
}

// StatusMember is the field or method of a response that holds its HTTP status.
const StatusMember = "StatusCode"
