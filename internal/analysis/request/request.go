package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Request is what is known about one outbound call.
type Request struct {
	// Method is the HTTP method, if it is known.
	Method string
	// Context is nil if the call has none. Body, URL and Client are nil if absent or unknown.
	Context, Body, URL, Client *term.Term
	// Unresolved is the request object, if it is built elsewhere.
	Unresolved *term.Term
	// CallOptions are the arguments of an operation that may override its client's settings.
	CallOptions []*term.Term
	// OverridesClient says that a library's request has retry or timeout settings of its own.
	OverridesClient bool
	Traits          catalog.Trait
}

// Has reports whether the request has any of traits.
func (r *Request) Has(traits catalog.Trait) bool { return r.Traits&traits != 0 }

// IsRPC reports whether the call is a gRPC or Connect call.
func (r *Request) IsRPC() bool { return r.Has(catalog.RPC) }

// GetRequest describes the outbound call term call.
func (r *Reader) GetRequest(call *term.Term) *Request {
	if known := r.requests[call]; known != nil {
		return known
	}
	request := &Request{}
	r.requests[call] = request
	if call.Name == term.OperationKey {
		request.Method, request.Client, request.Context, request.Body = call.Text, call.Arg(0), call.Arg(1), call.Arg(2)
		if call.IsOperation(term.RPCOperation) {
			request.Traits = catalog.RPC
		}
		r.readCallOptions(request, call)
	} else {
		r.readLibraryRequest(request, call)
	}
	if body := request.Body; body != nil && (body.Op == term.OpZero && body.IsZero() || body.Spec().Has(catalog.ProcessDefault)) {
		request.Body = nil
	}
	return request
}

// readCallOptions finds the call options and the context among the other arguments of the operation call.
func (r *Reader) readCallOptions(request *Request, call *term.Term) {
	defaults := GetDefaults(call).Spec()
	if defaults != nil {
		request.Traits |= defaults.Traits & catalog.CreatesKeyPerCall
	}
	if defaults == nil && !request.IsRPC() {
		return
	}
	for _, arg := range term.NewList(term.Map(call.Arg(3).Args, r.terms.Resolve)).Args {
		isLiteral := arg.Op == term.OpObject && !arg.Is(term.MayBeClobbered)
		if isLiteral || arg.Op == term.OpCall && arg.Spec() != nil || arg.Op == term.OpFunc && r.modifiesSettings(arg) {
			request.CallOptions = append(request.CallOptions, arg)
		}
	}
	if request.Context.Op == term.OpUnknown {
		options := &Options{}
		r.readInto(options, term.NewList(request.CallOptions), catalog.SDKOptions)
		request.Context = cmp.Or(options.Values[catalog.Context], request.Context)
	}
}

// modifiesSettings tells a functional option from any other callback of an operation.
func (r *Reader) modifiesSettings(function *term.Term) bool {
	return slices.ContainsFunc(r.terms.Update(term.Zero, function, 0).Fields, func(field term.Field) bool { return field.Key != "" })
}

// GetDefaults returns the built-in policies of the SDK that the outbound call term call belongs to, or Zero.
func GetDefaults(call *term.Term) *term.Term {
	const defaultsIndex = term.OperationSystemIndex + 1
	if call.Name != term.OperationKey || len(call.Args) <= defaultsIndex {
		return term.Zero
	}
	return call.Args[defaultsIndex]
}

// clientRoles are the settings of a client that some libraries let a request override.
var clientRoles = []catalog.Role{
	catalog.Attempts, catalog.TotalTimeout, catalog.Delay, catalog.DelayFunc, catalog.ErrorFilter, catalog.RetriesAnyMethod, catalog.BuffersReader,
}

func (r *Reader) readLibraryRequest(request *Request, call *term.Term) {
	options := r.ReadOptions(call)
	request.Context, request.Body = options.Values[catalog.Context], options.Values[catalog.Body]
	request.URL, request.Client = options.Values[catalog.URL], options.Values[catalog.Client]
	request.Unresolved, request.Traits = options.Unresolved, options.Traits
	request.OverridesClient = slices.ContainsFunc(clientRoles, func(role catalog.Role) bool { return options.Values[role] != nil })
	if method := options.Values[catalog.Method]; method != nil {
		text, _ := r.terms.EvaluateText(method)
		request.Method = strings.ToUpper(text)
	}
	if request.Context == nil && request.Unresolved != nil {
		// A request that is a parameter stands for the context in it.
		request.Context = term.Unknown
		if request.Unresolved.Root().Op == term.OpParam {
			request.Context = request.Unresolved
		}
	}
}

// ForwardsRequest reports whether call only passes on the request that a transport or interceptor received.
func (r *Reader) ForwardsRequest(call *term.Term) bool {
	request := r.GetRequest(call)
	isRoundTrip := request.Has(catalog.ForwardsRequest)
	if isRoundTrip && request.IsRPC() {
		return true
	}
	if request.Unresolved == nil || request.Unresolved.Root().Op != term.OpParam {
		return false
	}
	owner := request.Unresolved.Root().Func
	if isRoundTrip || owner == nil {
		return isRoundTrip
	}
	// A Do method that decorates another one is a transport too. One that calls an http.Client ends the chain.
	isDecorator := owner.Name == catalog.DoMethod && request.Client != nil && request.Client.Var != nil && request.Client.Var.IsInterface
	return owner.HasRoundTripSignature && (owner.Parent != nil || owner.Name == catalog.RoundTripMethod || isDecorator)
}

// IsProbe reports whether effect only asks whether its system is up.
func (r *Reader) IsProbe(effect *summary.Effect) bool {
	// A name is no evidence against a request that is not idempotent. A library that runs probes detaches them.
	isNamedProbe := effect.Frames.HasContext(summary.Probe) || effect.Call.IsOperation(term.ProbeOperation)
	isRegisteredProbe := slices.ContainsFunc(effect.Frames, func(frame summary.PolicyFrame) bool {
		return frame.Context.Has(summary.Probe) && frame.Context.Has(summary.Detached)
	})
	if sent := r.GetRequest(effect.Call); isRegisteredProbe || isNamedProbe && (sent.IsRPC() || !catalog.IsNonIdempotentMethod(sent.Method)) {
		return true
	}
	url := r.GetRequest(effect.Call).URL
	return url != nil && catalog.HealthPath.MatchString(r.FindTextSuffix(url))
}

// IsLoopback reports whether call always goes to this host.
func (r *Reader) IsLoopback(call *term.Term) bool {
	url := r.GetRequest(call).URL
	return url != nil && catalog.Loopback.MatchString(r.FindTextPrefix(url))
}

// maxTextDepth bounds how many concatenations and formats are searched for constant text.
const maxTextDepth = 6

// FindTextPrefix returns the constant text at the start of the string t, as far as it is known.
func (r *Reader) FindTextPrefix(t *term.Term) string { return r.findTextPrefix(t, maxTextDepth) }

func (r *Reader) findTextPrefix(t *term.Term, depth int) string {
	if depth < 0 {
		return ""
	}
	findPrefix := func(part *term.Term) string { return r.findTextPrefix(part, depth-1) }
	switch t = r.terms.Resolve(t); {
	case t.Op == term.OpText:
		return t.Text
	case t.Op == term.OpUnion:
		// Addresses of this host are interchangeable.
		if !slices.ContainsFunc(t.Args, func(alternative *term.Term) bool { return !catalog.Loopback.MatchString(findPrefix(alternative)) }) {
			return findPrefix(t.Args[0])
		}
	case isConcatenation(t):
		if left := r.terms.Resolve(t.Args[0]); left.Op == term.OpText {
			return left.Text + findPrefix(t.Args[1])
		}
		return findPrefix(t.Args[0])
	default:
		parts := listFormatArguments(t)
		if len(parts) == 0 {
			break
		}
		if literal, _, hasVerb := strings.Cut(parts[0].Text, "%"); hasVerb && len(parts) > 1 {
			return literal + findPrefix(parts[1])
		}
		return findPrefix(parts[0])
	}
	return ""
}

// FindTextSuffix returns the constant text at the end of the string t, as far as it is known.
func (r *Reader) FindTextSuffix(t *term.Term) string {
	for range maxTextDepth + 1 {
		t = r.terms.Resolve(t)
		parts := listFormatArguments(t)
		switch {
		case t.Op == term.OpText:
			return t.Text
		case t.Op == term.OpUnion && len(t.Args) == 2 && t.Args[0].Op == term.OpUnknown:
			// A default path says what the other values are for.
			return t.Args[1].Text
		case isConcatenation(t):
			t = t.Args[1]
		case len(parts) == 0:
			return ""
		case strings.Contains(parts[0].Text, "%") && !strings.HasSuffix(parts[0].Text, "%s"):
			t = parts[0]
		default:
			t = parts[len(parts)-1]
		}
	}
	return ""
}

func isConcatenation(t *term.Term) bool {
	return t.Op == term.OpBinary && term.Operator(t.Index) == term.Add
}

// listFormatArguments lists the arguments of a call that may format or join strings.
func listFormatArguments(t *term.Term) []*term.Term {
	if t.Op != term.OpCall || t.Spec() != nil {
		return nil
	}
	return term.NewList(t.Args).Args
}
