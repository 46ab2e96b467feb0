package catalog

import "regexp"

// Conventions for paths, URLs and statements. Each alternative is delimited, so it matches whole words only.
var (
	// CorePackage matches an import path that has an element of the domain layer.
	CorePackage = regexp.MustCompile(`(^|/)(core|domain|usecases?|ports?|entity|entities)(/|$)`)
	// HealthPath matches the URL path of a health check.
	HealthPath = regexp.MustCompile(`(?i)(^|[/ _.-])(healthz?|healthcheck|healthy|readyz?|readiness|livez?|liveness|alive|ping)/?(\?.*)?$`)
	// Loopback matches a URL or address whose host is the loopback interface or a Unix socket.
	Loopback = regexp.MustCompile(`^(\w+://)?(localhost|127(\.\d+){3}|\[::1\]|unix)([:/]|$)`)
	// SchemaChange matches an SQL statement that changes a database schema.
	SchemaChange = regexp.MustCompile(`^\s*(?i:create|alter)\s+(?i:table|index|unique|schema|extension|database|type)\b`)
)

// Naming conventions, used where types carry no information.
var (
	// Repository matches the name of an interface to the service's own database.
	Repository = compileWords(`(repository|repo|(data |key |blob |file |meta |kv )?store|storage|dao|querier)( interface)?$`)
	// NotFound matches the name of an error for a missing record.
	NotFound = compileWords(`not found|no rows|not exists?|no such`)
	// ConditionalWrite matches the name of a function or field by which code writes only if a value is unchanged.
	ConditionalWrite = compileWords(`compare and (swap|set)|^cas|rows affected`)
	// NeutralType matches the name of an interface for logs, metrics, traces or time.
	NeutralType = compileWords(`(^log|logger|logging|metrics?|tracer|span|clock|counter|histogram|gauge|observer)( interface)?$`)
	// HealthHandler matches the name of a function that serves a health check.
	HealthHandler = compileWords(`^(handle|serve|get|check)? (health z?|ready z?|readiness|live z?|liveness) (check|probe)? (handler)?$`)
	// HealthType matches the name of a type that serves a health check.
	HealthType = compileWords(`^(healthz?|readiness|liveness|readyz?)( check(er)?)?`)
	// ProbeMethod matches the name of a method that probes the health of a remote system.
	ProbeMethod = compileWords(`^(get|check|run|do|perform)? (ping|health z?|probe|readiness|liveness) (check|context|with response)?$`)
	// QueryMethod matches the name of an SDK's operation that only reads.
	QueryMethod = compileWords(`^(batch )?(get|list|search|query|describe|find|look up|fetch|read|retrieve|check|count)`)
	// SetUp matches the name of a function that initializes or reinitializes an object.
	SetUp = compileWords(`^(must )?(re )?(new|init(iali[sz]e)?|set( up)?|start( up)?|open|connect|dial|load|configure|build|provision|prepare)`)
	// LongRunning matches the name of a method that runs until it is stopped.
	LongRunning = compileWords(`^(run|start|serve|listen|consume|watch|loop|work(er)?|subscribe)`)
	// Decoding matches the name of a function that writes through a pointer argument.
	Decoding = compileWords(`unmarshall?|decode|parse|process|(re)?load|read|bind|[sf]?scan(f|ln)?`)
	// SDKHandle matches the name of a type that an SDK's constructors return.
	SDKHandle = compileWords(`(client|service|api|config|session|conn)$`)
	// SDKHelper matches the name of an SDK function that sends nothing. A plain "New" creates a remote resource.
	SDKHelper = compileWords(`^(parse|marshal|unmarshal|encode|decode|valid(ate)?|close$|construct|with|new_\w+)`)
	// BreakerWord matches the identifiers of a circuit breaker, given as a space-separated list.
	BreakerWord = compileWords(`(circuit )?breakers?|circuits?|half open|tripped|open(ed)? (at|until)|^(is )?open(ed)?$`)
	// LockOut matches the identifiers of a login lockout, which counts failures as a breaker does.
	LockOut = compileWords(`log ins?|sign ins?|lock(ed)? outs?|locked until|passwords?|brute( force)?`)
	// FailureCount matches the name of a field that counts failures.
	FailureCount = compileWords(`(n|num )?(fail(s|ed|ing|ures?)?( count)?|err(or)?s$)|err(or)?s? count(er)?|strikes|misses|consecutive`)
	// PolicyPackage matches the import path of an uncatalogued library that may provide a policy.
	PolicyPackage = compileWords(`(go )?((circuit )?breakers?|circuits?|hystrix|heimdall|resilien(t|ce|cy)|sentinel)`)

	databaseSetup  = compileWords(`^(ping|connect)|(auto )?migrat(e|ions?)`)
	idempotencyKey = compileWords(`idempoten(t|cy|ce)( key| token)?`)
	// 40001 and 40P01 are the SQLSTATE codes of a serialization failure and a deadlock.
	txConflict = compileWords(`40001|40 p 01|serialization|deadlock(s|ed)?|busy|conflict(s|ed|ing)?|locked|optimistic|` +
		`version mismatch|stale (version|object|err(or)?)|err stale`)
	dataStatement = regexp.MustCompile(`(?i)^\s*(select|insert|update|delete)\s`)
)

// Longer strings are sentences or queries that mention a term, and are not evidence.
const (
	maxIdempotencyKeyLength = 39
	maxConflictTextLength   = 48
)

// IsIdempotencyKey reports whether name, of a header, field or parameter, denotes an idempotency key.
func IsIdempotencyKey(name string) bool {
	return len(name) >= len("idempotent") && len(name) <= maxIdempotencyKeyLength && idempotencyKey.MatchString(name)
}

// IsConflict reports whether text, an identifier or a string constant, denotes a transaction conflict that is safe to retry.
func IsConflict(text string) bool {
	return len(text) <= maxConflictTextLength && txConflict.MatchString(text) && !dataStatement.MatchString(text)
}

// IsDatabaseSetupName reports whether name is that of a function that connects to, pings or migrates a database.
func IsDatabaseSetupName(name string) bool { return databaseSetup.MatchString(name) }

// HTTPMethods lists the request methods that the analysis recognizes.
var HTTPMethods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
