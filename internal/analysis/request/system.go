package request

import (
	"regexp"
	"strings"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

var (
	// hostPattern matches the start of an absolute URL. Its submatches are the host and the delimiter after it.
	hostPattern = regexp.MustCompile(`^(?i:https?)://(?:[^/@]*@)?([\w.-]*\w)([:/?#]|$)`)
	// rpcMethodPattern matches the full name of a gRPC method. Its submatch is the service.
	rpcMethodPattern = regexp.MustCompile(`^/?([\w.]+)/`)
)

// FindSystemName returns the name of what call goes to: its gRPC service, SDK, generated client or constant
// host. It returns "" if the term shows none of them.
func (r *Reader) FindSystemName(call *term.Term) string {
	if call.Name == term.OperationKey {
		return call.Arg(term.OperationSystemIndex).Text
	}
	request := r.GetRequest(call)
	if request.URL == nil {
		return ""
	}
	prefix := r.FindTextPrefix(request.URL)
	if match := rpcMethodPattern.FindStringSubmatch(prefix); match != nil && request.IsRPC() {
		return catalog.NameRPCService(match[1])
	}
	match := hostPattern.FindStringSubmatch(prefix)
	if match == nil || catalog.Loopback.MatchString(prefix) {
		return ""
	}
	// A single label at the end of the constant text, as in "https://api" + domain, may be part of a host.
	host, delimiter := strings.ToLower(match[1]), match[2]
	if isComplete := delimiter != "" || strings.Contains(host, ".") || r.terms.Resolve(request.URL).Op == term.OpText; !isComplete {
		return ""
	}
	return host
}
