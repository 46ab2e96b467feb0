package catalog

import (
	"regexp"
	"slices"
	"strings"
)

// The parts of the pattern of a probe's route.
const (
	probeMethod = `(?i)^((GET|HEAD) +)?`
	// probePrefix is the elements before a word that an application's own routes use too, as in /videos/live.
	probePrefix = `/?((health\w*|probes?|status|checks?|internal|system|actuator|k8s|api|v\d+|[-_]+)/)*`
	// anyPrefix is any elements that are not wildcards.
	anyPrefix   = `([^ {:*]*[/_.-])?`
	probeSuffix = `/?(\{\$\})?$`
)

// The routes that an orchestrator or a load balancer requests. Both are stricter than HealthPath.
var (
	// ProbeRoute matches the route of a health, readiness or liveness probe.
	ProbeRoute = regexp.MustCompile(probeMethod + `(` + anyPrefix + `(healthz?|healthcheck|readyz|readiness|livez|liveness)|` +
		`(` + anyPrefix + `health\w*/|` + probePrefix + `)(healthy|ready|live|alive|ping))` + probeSuffix)
	// LivenessRoute matches the route of a probe whose failure restarts the process.
	LivenessRoute = regexp.MustCompile(probeMethod + `(` + anyPrefix + `(livez|liveness)|(` + anyPrefix + `health\w*/|` + probePrefix + `)live)` + probeSuffix)
	// AmbiguousHealthPath matches a health path that is a probe's only under some prefixes and methods.
	AmbiguousHealthPath = regexp.MustCompile(`(?i)^(\w+ +)?/(healthy|ready|live|alive|ping)/?$`)
)

// WriteMethods lists the HTTP methods that change the state of a server.
var WriteMethods = []string{"POST", "PUT", "PATCH", "DELETE"}

// QueryHTTPMethod is the one of WriteMethods that also carries queries.
const QueryHTTPMethod = "POST"

// Evidence that a POST changes nothing.
var (
	// ReadOnlyPath matches the end of the URL of a token endpoint, a JSON-RPC endpoint, or a search.
	ReadOnlyPath = regexp.MustCompile(`(?i)[/_:.-](token|(json-?)?rpc|m?search|query)/?(\?.*)?$`)
	// ReadOnlyBody matches a field name, a struct tag or the text of a token request, a JSON-RPC call or a query.
	ReadOnlyBody = regexp.MustCompile(`(?i)\b(grant_type|jsonrpc)\b|^query$|"query[",\\]|^\s*query\b[^{]*\{`)
	// GraphQLPath matches the end of the URL of a GraphQL endpoint, which serves both queries and mutations.
	GraphQLPath = regexp.MustCompile(`(?i)/(graphql|gql)/?$`)
	// GraphQLMutation matches the text of a GraphQL operation that writes.
	GraphQLMutation = regexp.MustCompile(`(^|")\s*mutation\b[^{]*\{`)
	// TokenOperation matches the name of a client's operation that authenticates.
	TokenOperation = compileWords(`(token|log in|authenticate)( with body)?( with response)?$`)
	// WriteOperation matches the name of an SDK's operation that writes. Many SDKs send every operation as a POST.
	WriteOperation = compileWords(`^(batch )?(create|new|add|insert|put|update|patch|set|delete|remove|send|post|publish|upload|write|trigger)`)
)

// ErrorResponse matches the name of an unanalyzed function that responds with an error status.
var ErrorResponse = compileWords(`err(or)?|fail(ure)?|problem|unavailable`)

// WriteHeaderMethod sets the status of a response.
const WriteHeaderMethod = "WriteHeader"

// IsErrorStatus reports whether number is an HTTP status that fails a probe.
func IsErrorStatus(number float64) bool { return number >= 400 && number < 600 }

// IsSuccessStatus reports whether number is an HTTP status that passes a probe.
func IsSuccessStatus(number float64) bool { return number >= 200 && number < 400 }

// IsDatabaseRoundTrip reports whether the function name of a database library, with the given receiver type, contacts the server.
func IsDatabaseRoundTrip(receiver, name string) bool {
	isLocal := slices.Contains([]string{"Close", "DB", "Open", "ParseConfig", "RowsAffected", "LastInsertId", "ToSql"}, name)
	return !isLocal && receiver != "Rows"
}

// IsSleepFunc reports whether the function name of the package at path blocks for its first argument.
func IsSleepFunc(path, name string) bool { return IsTimerPackage(path) && name == "Sleep" }

// IsTimerChannelFunc reports whether the function name of the package at path returns a channel that is ready after its first argument.
func IsTimerChannelFunc(path, name string) bool { return IsTimerPackage(path) && name == "After" }

// IsGroupSpawnName reports whether a RunsCallback method of that name starts a goroutine, which the WaitMethod of its receiver awaits.
func IsGroupSpawnName(name string) bool { return name == "Go" || name == "TryGo" }

// IsServerStreamName reports whether name is that of the type through which an RPC method sends or receives a stream.
func IsServerStreamName(name string) bool {
	return strings.HasSuffix(name, "Stream") || strings.HasSuffix(name, "StreamingServer") || IsGeneratedStream(name) && strings.HasSuffix(name, "Server")
}
