package infer

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
	"github.com/reslint/reslint/internal/catalog"
)

// telemetryPrefixes are the import paths of exporters of logs, metrics, traces and crash reports, beyond those
// in the catalog. What they send is not the caller's outbound call.
var telemetryPrefixes = strings.Fields(`
	go.opentelemetry.io/otel go.opentelemetry.io/proto go.opentelemetry.io/auto contrib.go.opencensus.io go.elastic.co/apm
	github.com/getsentry github.com/bugsnag github.com/rollbar github.com/airbrake github.com/honeybadger-io
	github.com/newrelic/go-agent github.com/DataDog/dd-trace-go gopkg.in/DataDog github.com/DataDog/datadog-go
	github.com/honeycombio github.com/openzipkin github.com/uber/jaeger-client-go github.com/lightstep
	github.com/grafana/pyroscope-go github.com/uptrace/uptrace-go github.com/aws/aws-xray-sdk-go github.com/fluent
	github.com/armon/go-metrics github.com/hashicorp/go-metrics github.com/rcrowley/go-metrics
	cloud.google.com/go/errorreporting cloud.google.com/go/profiler`)

// telemetryPackage matches the last element of the import path of such a package in any other module.
var telemetryPackage = regexp.MustCompile(`^(log[cx]?|logger|logging|trace|tracer|tracing|metrics?|stat|statsd|telemetry|prof|profiler)$`)

// isOpaquePackage reports whether the search does not enter pkg, because its effects are known.
func isOpaquePackage(pkg Package) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(pkg.Path+"/", prefix+"/") }
	return declaresOperations(pkg.Path) ||
		catalog.LookupPackageEffects(pkg.Path).Has(catalog.Telemetry|catalog.DatabaseAccess|catalog.DatabaseSetup) ||
		!pkg.FirstParty && telemetryPackage.MatchString(path.Base(pkg.Path)) || slices.ContainsFunc(telemetryPrefixes, hasPrefix) ||
		hasPrefix("google.golang.org/protobuf") || hasPrefix("google.golang.org/grpc/internal")
}

// compilePrefix returns a pattern for the identifiers whose leading whole words match expression.
func compilePrefix(expression string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + expression + `)(?:[A-Z0-9_]|$)`)
}

var (
	// presignName matches the functions that sign a request for another party to send.
	presignName = compilePrefix(`Pre[sS]ign(ed)?|(Get|Generate)?Signed(URL|Url)|Sign(URL|Url|HTTP)|GenerateSignedPostPolicy`)
	// signatureCheckName matches the functions that verify a signature, for which they may fetch and cache keys.
	signatureCheckName = compilePrefix(`(Verify|Validate)(Signature|IDToken|JWT|SessionCookie)`)
	// localName matches the functions that process a document, for which they may fetch what it references.
	localName = compilePrefix(`(Must)?(Load|Parse|Compile|Validate|Verify|Marshal|Unmarshal|Encode|Decode|Resolve|Expand|ReadInConfig|ReadConfig)`)
	// lifecycleName matches the methods that run or stop a server, a worker or a client.
	lifecycleName = regexp.MustCompile(`^(Run|Start|Serve|Listen|ListenAndServe|Init|Open|Connect|Disconnect|Stop|Shutdown|Close)(Context|WithContext)?$`)
	// constructorName matches the functions that create a client, or its configuration or credentials.
	constructorName = compilePrefix(`(Must)?(New|Dial|Connect|Open|Init|Setup|Load|Build|From|Default|FindDefault|Detect)`)
	clientName      = regexp.MustCompile(`(Client|Service|API|Api)$`)
	attemptName     = regexp.MustCompile(`(^(retr(y|ies)|attempts?|try|tries)|Retr(y|ies)|Attempts?|Tries)([A-Z_]|$)`)
)

// isExempt reports whether a call of target is not an outbound call even if it can reach the network.
func isExempt(target resolve.Reference, isFirstParty bool) bool {
	function, _ := target.Type.GetSignature()
	_, receiverName := target.Owner.GetName()
	handlesSignature := presignName.MatchString(target.Name) || signatureCheckName.MatchString(target.Name)
	processesDocument := localName.MatchString(target.Name) && !isClient(target.Owner)
	// A generated server calls the interface that its generator's client implements too.
	isGeneratedHandler := isFirstParty && slices.ContainsFunc(function.Params, isResponseWriter)
	servesRequest := target.Name == "ServeHTTP" || isRequestContext(target.Owner) || isGeneratedHandler
	return handlesSignature || processesDocument || servesRequest || catalog.NeutralType.MatchString(receiverName) ||
		isLifecycleMethod(target.Name, function) || !canReportFailure(target) || isConstructor(target, function)
}

// isLifecycleMethod reports whether the function name runs or stops something. With a result, or with both a
// request and a response parameter, a method named Run or Start is an operation.
func isLifecycleMethod(name string, function resolve.Signature) bool {
	hasResult := len(function.Results) > 0 && !function.Results[0].IsError()
	return lifecycleName.MatchString(name) && !hasResult && len(slices.DeleteFunc(slices.Clone(function.Params), isContext)) <= 1
}

func isContext(t resolve.Type) bool { return t.IsNamed("context", "Context") }

// returnsLazyResult reports whether declared is an operation whose result, such as a channel or a reader, a
// goroutine can fill under the caller's context.
func returnsLazyResult(declared *resolve.Declaration) bool {
	syntax, ok := declared.GetSyntax().(*ast.FuncDecl)
	if !ok || !syntax.Name.IsExported() || constructorName.MatchString(syntax.Name.Name) {
		return false
	}
	function, _ := resolve.Type{File: declared.File, Expr: syntax.Type}.GetSignature()
	return slices.ContainsFunc(function.Params, isContext) && len(function.Results) > 0 && !function.Results[0].IsError()
}

// canReportFailure reports whether the function target takes a context, panics on failure, or returns an error,
// alone or inside a result. A caller cannot protect any other function, so its body is not searched.
func canReportFailure(target resolve.Reference) bool {
	function, _ := target.Type.GetSignature()
	return slices.ContainsFunc(function.Results, resolve.Type.IsError) ||
		slices.ContainsFunc(function.Params, isContext) ||
		strings.HasPrefix(target.Name, "Must") || returnsIterator(target) || slices.ContainsFunc(function.Results, containsError)
}

// containsError reports whether t is a result wrapper or a list of errors.
func containsError(t resolve.Type) bool {
	for field := range t.ListMembers() {
		if field.Type.IsError() {
			return true
		}
	}
	return t.GetElement().IsError() || resolve.FindMember(t, "Err").IsCallable() || resolve.FindMember(t, "Error").IsCallable()
}

func returnsIterator(target resolve.Reference) bool {
	function, _ := target.Type.GetSignature()
	return len(function.Results) == 1 && function.Results[0].IsNamed("iter", "Seq2")
}

// isConstructor reports whether target returns a client, its configuration or credentials, or a lazy iterator.
func isConstructor(target resolve.Reference, function resolve.Signature) bool {
	if len(function.Results) == 0 || function.Results[0].IsError() {
		return false
	}
	result, isMethod := function.Results[0], target.Owner.Expr != nil
	_, resultName := result.GetName()
	switch {
	case isSerialized(result):
		// This is a remote resource, which a plain New creates, unless the name says otherwise.
		return !isMethod && target.Name != "New" && constructorName.MatchString(target.Name)
	case isCredentials(result), len(function.Results) == 1 && strings.HasSuffix(resultName, "Iterator"):
		return true
	case strings.HasSuffix(resultName, "Client"):
		return !isStream(result)
	case isMethod:
		return constructorName.MatchString(target.Name) && catalog.SDKHandle.MatchString(resultName)
	}
	return constructorName.MatchString(target.Name) || hasFieldOfType(result, "net/http", "Client")
}

// isCredentials reports whether t fetches and caches a token on behalf of a client's requests.
func isCredentials(t resolve.Type) bool {
	_, name := t.GetName()
	return slices.ContainsFunc(credentialsSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

var credentialsSuffixes = []string{"Credentials", "CredentialsProvider", "CredentialsCache", "TokenCredential", "TokenSource"}

func isResponseWriter(t resolve.Type) bool { return t.IsNamed("net/http", "ResponseWriter") }

// isStream reports whether t is the client's end of a gRPC stream, whose generated name also ends in "Client".
func isStream(t resolve.Type) bool {
	_, name := t.GetName()
	return strings.Contains(name, "_") || strings.HasSuffix(name, "StreamingClient") || resolve.FindMember(t, "CloseSend").IsCallable()
}

// isSerialized reports whether t is a struct with a tagged field.
func isSerialized(t resolve.Type) bool {
	structType, ok := t.GetUnderlying().Expr.(*ast.StructType)
	return ok && slices.ContainsFunc(structType.Fields.List, func(field *ast.Field) bool { return field.Tag != nil })
}

// isClient reports whether t is named as an API client, or has a field whose type is.
func isClient(t resolve.Type) bool {
	for field := range t.ListMembers() {
		if fieldPath, name := field.Type.GetName(); fieldPath != "net/http" && clientName.MatchString(name) {
			return true
		}
	}
	_, name := t.GetName()
	return clientName.MatchString(name)
}

// isRequestContext reports whether t is a router's context for one inbound request.
func isRequestContext(t resolve.Type) bool {
	return hasFieldOfType(t, "net/http", "ResponseWriter") || hasFieldOfType(t, "github.com/valyala/fasthttp", "RequestCtx")
}

func hasFieldOfType(t resolve.Type, importPath, name string) bool {
	for field := range t.ListMembers() {
		if field.Type.IsNamed(importPath, name) {
			return true
		}
	}
	return false
}
