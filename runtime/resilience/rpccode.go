package resilience

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/reslint/reslint/runtime/internal/causes"
)

// The status codes that gRPC and Connect share.
const (
	codeCanceled          = 1
	codeUnknown           = 2
	codeDeadlineExceeded  = 4
	codeResourceExhausted = 8
	codeInternal          = 13
	codeUnavailable       = 14
	codeDataLoss          = 15
)

// oversizedMessage matches how grpc-go, gRPC's C core, grpc-java and Connect report
// a message over a size limit. Only the text tells that from an overloaded server.
var oversizedMessage = regexp.MustCompile(`larger than (configured )?max|exceeds (maximum size|sendMaxBytes|getURLMaxBytes)|message too large|request body too large`)

// classifyRPCError returns the class of a gRPC or Connect error, and false for any other.
func classifyRPCError(err error) (Class, bool) {
	code, ok := findRPCCode(err)
	switch {
	case !ok:
		return Failure, false
	case code == codeResourceExhausted && oversizedMessage.MatchString(err.Error()):
		return Answer, true
	case code == codeInternal && strings.Contains(err.Error(), "grpc: error while marshaling"):
		return Uncounted, true
	}
	switch code {
	case codeUnavailable, codeDeadlineExceeded, codeResourceExhausted:
		return Retryable, true
	case codeInternal, codeUnknown, codeDataLoss:
		return Failure, true
	case codeCanceled:
		return Uncounted, true
	}
	return Answer, true
}

// findRPCCode reads the code by reflection, so that users of HTTP need not compile gRPC, Connect and protobuf.
func findRPCCode(err error) (uint64, bool) {
	for cause := range causes.Of(err) {
		status := reflect.ValueOf(cause)
		if t := status.Type(); t.Kind() != reflect.Pointer || t.Elem().PkgPath() != "connectrpc.com/connect" {
			status = callGetter(status.MethodByName("GRPCStatus"))
		}
		if status.Kind() != reflect.Pointer || status.IsNil() {
			continue
		}
		if code := callGetter(status.MethodByName("Code")); code.CanUint() {
			return code.Uint(), true
		}
	}
	return 0, false
}

func callGetter(method reflect.Value) reflect.Value {
	if !method.IsValid() || method.Type().NumIn() != 0 || method.Type().NumOut() != 1 {
		return reflect.Value{}
	}
	return method.Call(nil)[0]
}
