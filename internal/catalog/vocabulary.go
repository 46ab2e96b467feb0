package catalog

import "strings"

// PolicyKind is a bit set of policy kinds.
type PolicyKind uint8

// The policy kinds. The first four are in their required nesting order, outermost first.
const (
	Retry PolicyKind = 1 << iota
	Breaker
	Bulkhead
	Timeout
	Limiter
	Fallback
	// Pool is a connection pool. It is not a policy, but it too must outlive a call.
	Pool
)

// Protections are the policy kinds that protect an outbound call.
const Protections = Retry | Breaker | Bulkhead | Timeout

// policyKindNames holds the kinds that directives and reports name, in reporting order.
var policyKindNames = []struct {
	kind PolicyKind
	name string
}{{Timeout, "timeout"}, {Breaker, "breaker"}, {Bulkhead, "bulkhead"}, {Retry, "retry"}, {Fallback, "fallback"}}

// ParsePolicyKind is the inverse of Names for one kind. It returns zero for an unknown name.
func ParsePolicyKind(name string) PolicyKind {
	for _, entry := range policyKindNames {
		if entry.name == name {
			return entry.kind
		}
	}
	return 0
}

// Has reports whether k contains any of kinds.
func (k PolicyKind) Has(kinds PolicyKind) bool { return k&kinds != 0 }

// Names lists the kinds in k, in reporting order. Limiter and Pool are omitted.
func (k PolicyKind) Names() []string {
	var names []string
	for _, entry := range policyKindNames {
		if k.Has(entry.kind) {
			names = append(names, entry.name)
		}
	}
	return names
}

// String joins Names with commas.
func (k PolicyKind) String() string { return strings.Join(k.Names(), ", ") }

// SymbolKind classifies a library symbol.
type SymbolKind uint8

// The symbol kinds.
const (
	// Option only forwards its arguments as settings: a functional option, a builder method or a field.
	Option SymbolKind = iota
	// Constructor creates a policy, a client or a connection.
	Constructor
	// Composition combines the policies in its arguments, outermost first.
	Composition
	// Executor runs its Callback argument under the spec's policy, or else under those in its NestedOptions arguments.
	Executor
	// Middleware returns a decorator that runs its function argument under the spec's policy.
	Middleware
	// ClientPolicy is an option that runs each call of a client under the spec's policy.
	ClientPolicy
	// AcquiresPermit takes a permit, which is held until a ReleasesPermit call.
	AcquiresPermit
	ReleasesPermit
	// RateLimitCheck queries or waits for a rate limiter.
	RateLimitCheck
	// InboundRateLimiter creates a middleware that rate-limits inbound requests.
	InboundRateLimiter
	// InboundDeadline gives each inbound request a deadline: its TotalTimeout argument or preset.
	InboundDeadline
	// InboundBulkhead creates a middleware that limits the concurrency of inbound requests.
	InboundBulkhead
	// OutboundCall sends a request to a remote system.
	OutboundCall
	// RunsCallback calls its Callback argument with no policy.
	RunsCallback
	// SchedulesJob registers its Callback argument as a recurring job.
	SchedulesJob
	// RunsAsync calls its Callback argument in another goroutine.
	RunsAsync
	// RunsOnce calls its Callback argument on the first call only.
	RunsOnce
	// RunsHealthProbe calls its Callback argument as a health probe.
	RunsHealthProbe
	// RunsTask calls its Callback argument as a durable task.
	RunsTask
	// DerivesContext returns a child of its Context argument.
	DerivesContext
	// RootContext returns a context with no deadline.
	RootContext
	// Identity returns its first argument, or an element of it, effectively unchanged.
	Identity
	// ScalesNumber returns its first argument multiplied by its BackoffFactor.
	ScalesNumber
	ParsesText
	Sleeps
	ReadsClock
	// Nondeterministic returns a different value on each call.
	Nondeterministic
	// ExitsProcess terminates the process.
	ExitsProcess
	// ReadsStatus returns an HTTP status code, or compares it with the range from MinStatus to MaxStatus.
	ReadsStatus
	// ChecksStatus returns an error for an unsuccessful status code.
	ChecksStatus
	MarksPermanent
	MarksTransient
	// WrapsError returns an error that wraps its arguments.
	WrapsError
	// TestsError inspects an error chain, as errors.Is does.
	TestsError
	// RejectionError is the error with which a policy rejects a call.
	RejectionError
	// HandlerParam is a parameter type that marks a function as a request handler.
	HandlerParam
	// CLIParam is a parameter type that marks a function as a command-line command.
	CLIParam
	// PolicyType is the type of a policy.
	PolicyType
)

// Role is the meaning of an argument, field or preset.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	// NestedOptions holds further settings, policies or clients.
	NestedOptions
	// SDKOptions is NestedOptions in which a function modifies a struct of settings, and an unlisted field sets nothing.
	SDKOptions
	// OptionFactory is a function that returns SDKOptions.
	OptionFactory
	// DefaultedConfig is a struct that gets the spec's presets from its loader, so that a literal has none of them.
	DefaultedConfig
	// ServiceConfig is a gRPC service config in JSON.
	ServiceConfig
	// Callback is the function that the symbol calls.
	Callback
	Context

	// Attempts includes the first attempt; Retries does not.
	Attempts
	Retries
	// MaxElapsed limits the total duration of all attempts.
	MaxElapsed
	Delay
	MaxDelay
	// BackoffFactor multiplies the delay after each attempt.
	BackoffFactor
	// Jitter is the size of the random part of a delay.
	Jitter
	// MaxConcurrency is a bulkhead's permit count.
	MaxConcurrency
	// OpenDuration is the time for which a breaker stays open.
	OpenDuration
	// Threshold is any other numeric setting of a policy.
	Threshold
	// TotalTimeout, ConnectTimeout and ReadTimeout apply to one attempt; CallTimeout spans all attempts.
	TotalTimeout
	CallTimeout
	ConnectTimeout
	ReadTimeout

	// DelayFunc computes the delay; Schedule lists the delays.
	DelayFunc
	Schedule
	// Backoff is an object that yields the delays.
	Backoff
	// FailurePredicate is true for the errors that count as failures; SuccessPredicate for those that do not.
	FailurePredicate
	SuccessPredicate
	// ErrorFilter is any other way to select the errors that count as failures.
	ErrorFilter
	PolicyName
	// RegistryKey is a string that selects a policy.
	RegistryKey
	// Hook is a callback for a breaker's state changes, or for a client's responses.
	Hook
	// FallbackValue is a fallback's result; FallbackFunc computes one.
	FallbackValue
	FallbackFunc
	// SharedStore keeps a limiter's count outside the process.
	SharedStore

	Method
	URL
	Body
	Request
	Client
	// Transport is the round tripper or connection through which a client sends.
	Transport
	// Interceptor is a function that receives each call and the invoker that sends it.
	Interceptor
	// HeaderName is followed by the header's value.
	HeaderName
	IdempotencyKey
	// DisablesPooling, when true, disables connection reuse, and DisablesRetry a client's retry.
	DisablesPooling
	DisablesRetry
	// EnablesBreaker and EnablesTimeout switch a framework's own policies.
	EnablesBreaker
	EnablesTimeout
	// RetriesAnyMethod, when true, overrides RetriesIdempotentMethods.
	RetriesAnyMethod
	// BuffersReader, when true, overrides DrainsReader.
	BuffersReader
	// MinStatus and MaxStatus bound a range of status codes.
	MinStatus
	MaxStatus

	// RoleCount is the number of roles.
	RoleCount
)

var roleNames = map[Role]string{
	Attempts: "attempt limit", Retries: "retry limit", MaxElapsed: "time limit", Delay: "delay", MaxDelay: "longest delay",
	BackoffFactor: "growth factor", MaxConcurrency: "size", OpenDuration: "open period", Threshold: "threshold", TotalTimeout: "timeout",
	Jitter: "jitter", CallTimeout: "timeout", ConnectTimeout: "connect timeout", ReadTimeout: "read timeout",
}

// String returns the name of a numeric role, for use in a message.
func (r Role) String() string { return roleNames[r] }

// IsNumber reports whether r is a numeric setting of a policy.
func (r Role) IsNumber() bool { return r >= Attempts && r <= ReadTimeout }

// IsTimeout reports whether the role is a timeout of a call or of one attempt.
func (r Role) IsTimeout() bool { return r >= TotalTimeout && r <= ReadTimeout }

// Trait is a bit set of properties of a symbol.
type Trait uint64

// The traits.
const (
	// Stateful objects accumulate state across calls, so they must outlive a call.
	Stateful Trait = 1 << iota
	// StatefulBackoff marks a backoff that holds the state of one retry sequence.
	StatefulBackoff
	// StatefulIfInterface is StatefulBackoff in the library versions where the type is an interface.
	StatefulIfInterface
	// MutatesReceiver marks a method that modifies its receiver.
	MutatesReceiver
	// Accumulates marks a setting that is appended to earlier ones with the same role.
	Accumulates
	// ZeroIsUnlimited marks a limit that the value zero disables.
	ZeroIsUnlimited
	// ZeroIsDefault marks a setting that the value zero leaves unchanged, and NegativeIsZero one that a negative value sets to zero.
	ZeroIsDefault
	NegativeIsZero
	// Milliseconds marks a duration that is a count of milliseconds.
	Milliseconds
	// RetriesIdempotentMethods marks a retry that repeats only the idempotent HTTP methods, and with
	// RetriesKeyedRequests also any request that has an idempotency key.
	RetriesIdempotentMethods
	RetriesKeyedRequests
	// RetriesClientErrors marks a retry condition that accepts 4xx responses.
	RetriesClientErrors
	// RetriesOnRetryAfter marks a retry that repeats a response only if the server asks for that.
	RetriesOnRetryAfter
	// DrainsReader marks a retry that does not replay a body that is an io.Reader.
	DrainsReader
	// AcceptsCallOptions marks an interceptor whose options each call can override.
	AcceptsCallOptions
	// AcceptsAnyPolicy marks a middleware whose Kind holds only if it receives a policy of the spec's kind.
	AcceptsAnyPolicy
	// Reentrant marks a policy that runs once when a call under it enters it again.
	Reentrant
	// BuiltIn marks the defaults of an SDK or a framework.
	BuiltIn
	// MayRetry and MayHaveTimeout mark defaults that differ between the operations or versions of an SDK.
	MayRetry
	MayHaveTimeout
	// CreatesKeyPerCall marks an SDK that generates an idempotency key for each call that has none.
	CreatesKeyPerCall
	// SDKClient marks a value whose fields send as it does.
	SDKClient
	// StatusIsError marks an outbound call that returns an error for an unsuccessful status code.
	StatusIsError
	// RetriesMarkedOnly marks a retry that repeats only the errors marked as transient.
	RetriesMarkedOnly
	// ClassifiesErrors marks a library that itself distinguishes failures from client errors and cancellations.
	ClassifiesErrors
	// CountsServerErrors marks a client's breaker that counts a 5xx response as a failure.
	CountsServerErrors
	// SupportsName and SupportsStateHook mark a breaker that accepts a name and a state-change hook.
	SupportsName
	SupportsStateHook
	// PassesContext marks an executor whose callback receives a context with the timeout.
	PassesContext
	// CancelsOnReturn marks a timeout that cancels the context of its callback also after a success.
	CancelsOnReturn
	// ReturnsWithoutCancel marks a timeout that returns to the caller while the callback keeps running.
	ReturnsWithoutCancel
	// GenericSemaphore marks a general-purpose semaphore, which is a bulkhead only around an outbound call.
	GenericSemaphore
	// RPC marks gRPC.
	RPC
	// ForwardsRequest marks RoundTrip.
	ForwardsRequest
	// BuffersBody marks a client that retains the request body for the next attempt.
	BuffersBody
	// ReturnsFunc marks a symbol whose result is a function that has the spec's Kind.
	ReturnsFunc
	// ProcessDefault marks a client or transport that the whole process shares.
	ProcessDefault
	// Ratio marks a pair of numbers in which a first value of 1 is only the unit.
	Ratio
	// Periodic marks a recurring timer.
	Periodic
	// CanceledError marks the error of a canceled context; DeadlineError that of an expired one.
	CanceledError
	DeadlineError
)

// EffectSet is a bit set of a function's side effects and of the features that it references.
type EffectSet uint32

// The effects.
const (
	// Pure is in-memory computation. Telemetry is logging, metrics, tracing and clocks.
	Pure EffectSet = 1 << iota
	Telemetry
	DatabaseAccess
	// DatabaseSetup opens, pings or migrates a database.
	DatabaseSetup
	Outbound
	Unknown
	// StreamsResponse flushes or upgrades a response.
	StreamsResponse
	// ServesRequests serves requests or tasks until it is stopped.
	ServesRequests
	// ResetsBody makes a request body readable again.
	ResetsBody
	Waits
	ReadsStatusCode
	ChecksRejection
	ChecksCancellation
	// ChecksTxConflict tests for a serialization failure, deadlock, busy database or version conflict.
	ChecksTxConflict
	// UsesIdempotencyKey references an idempotency key, or tests a request's method.
	UsesIdempotencyKey
	UsesClock
	// MayCompareAndSwap selects an error by a sentinel or a type of the user's, or writes what it has read from a database.
	MayCompareAndSwap
	// ChecksDecodedResult returns an error that depends on the content of a decoded value.
	ChecksDecodedResult
	// ChecksProgress tests whether a remote job has finished.
	ChecksProgress
	ReadsRetryAfter
)

// effectNames is indexed by bit position.
var effectNames = []string{
	"Pure", "Telemetry", "DatabaseAccess", "DatabaseSetup", "Outbound", "Unknown", "StreamsResponse", "ServesRequests",
	"ResetsBody", "Waits", "ReadsStatusCode", "ChecksRejection", "ChecksCancellation", "ChecksTxConflict",
	"UsesIdempotencyKey", "UsesClock", "MayCompareAndSwap", "ChecksDecodedResult", "ChecksProgress", "ReadsRetryAfter",
}

// Has reports whether e contains any of effects.
func (e EffectSet) Has(effects EffectSet) bool { return e&effects != 0 }

// String joins the constant names of the effects in e with "|". The empty set is "none".
func (e EffectSet) String() string {
	if e == 0 {
		return "none"
	}
	var names []string
	for bit, name := range effectNames {
		if e.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}
