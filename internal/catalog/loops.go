package catalog

import "strings"

// IsCloseName reports whether name is that of the method of io.Closer, which releases a resource and does not sleep.
func IsCloseName(name string) bool { return name == "Close" }

// IsMathPackage reports whether the functions of the package at path compute a number from their arguments alone.
func IsMathPackage(path string) bool { return path == "math" }

// IsPowerFunc reports whether the function name of the package at path raises its first argument to its second.
func IsPowerFunc(path, name string) bool { return IsMathPackage(path) && name == "Pow" }

// IsTimerPackage reports whether the RunsAsync functions of the package at path run their callback after a delay.
func IsTimerPackage(path string) bool { return path == "time" }

// IsAtomicPackage reports whether the two-argument functions of the package at path write through their first argument.
func IsAtomicPackage(path string) bool { return path == "sync/atomic" }

// IsAtomicAddName reports whether name is that of an atomic operation that adds its operand instead of storing it.
func IsAtomicAddName(name string) bool { return strings.HasPrefix(name, "Add") }

// IsMembershipFunc reports whether the function name of the package at path searches its first argument for its second.
func IsMembershipFunc(path, name string) bool {
	return name == "Contains" && (path == "slices" || path == "golang.org/x/exp/slices" || path == "github.com/samber/lo")
}

// IsErrorChainMethod reports whether a method of that name lets an error match targets other than its own type.
func IsErrorChainMethod(name string) bool { return name == "Unwrap" || name == "Is" || name == "As" }

// Naming conventions for the outcome of an attempt, used where no code shows it.
var (
	// RetryPredicateName matches the name of a predicate or table that selects the outcomes to repeat.
	RetryPredicateName = compileWords(`retry(able)?|retriable|transient|temporary`)
	// SuccessPredicateName matches the name of a predicate or table that selects the successful outcomes.
	SuccessPredicateName = compileWords(`ok|success(ful)?|succeeded`)
	// PollingFunc matches the name of a function that waits for a remote state.
	PollingFunc = compileWords(`a?wait|poll(ing)?|watch`)
	// ReleaseName matches the name of a library's method that ends a span, a timer or a measurement.
	ReleaseName = compileWords(`^(end|finish|stop|close|flush|sync|dec|sub)`)
	// ErrorField matches the name of a field of a response body that says whether the request failed.
	ErrorField = compileWords(`^(is )?(ok|success|err(or)?s?( code| no| msg| message)?|code)$`)
	// ProgressType matches the name of an enumeration of the states of a remote job.
	ProgressType = compileWords(`(status|state|phase)$`)

	progress   = compileWords(`pending|running|processing|queued|in progress|creating|provisioning|done|completed?|finished|succeeded|ready`)
	retryAfter = compileWords(`retry after|rate limit reset`)
)

// maxStateLength bounds the name of a state or header. A longer string is a sentence.
const maxStateLength = 32

// IsProgressState reports whether name, of a constant, field or error, says whether a remote job has finished.
func IsProgressState(name string) bool {
	return len(name) <= maxStateLength && progress.MatchString(name)
}

// IsRetryAfter reports whether name is that of a header or field by which a server sets the delay before the next attempt.
func IsRetryAfter(name string) bool {
	return len(name) >= len("RetryAfter") && len(name) <= maxStateLength && retryAfter.MatchString(name)
}

// IsNonIdempotentMethod reports whether a second request with the HTTP method can take effect again.
func IsNonIdempotentMethod(method string) bool { return method == "POST" || method == "PATCH" }

// IsSynchronizationPackage reports whether other goroutines can observe the calls into the package at path.
func IsSynchronizationPackage(path string) bool { return path == "sync" || IsAtomicPackage(path) }

// IsPowerOfTwoFunc reports whether the function name of the package at path raises two to its argument.
func IsPowerOfTwoFunc(path, name string) bool { return IsMathPackage(path) && name == "Exp2" }
