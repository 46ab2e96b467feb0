package whereprot

import (
	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-WHERE-1",
	Summary: "A call to an external system runs under a timeout, a breaker and a bulkhead.",
	Rationale: "When a provider slows down, an unprotected call holds a goroutine and a connection for each " +
		"request, until the calling service fails too. The timeout bounds each call, the bulkhead bounds the number " +
		"of concurrent calls, and the breaker stops calling a system that keeps failing. reslint's runtime supplies all three: " +
		"to a client with `resilience.WithPolicy`, or to one call with `resilience.Call`. An adapter then maps the policy's " +
		"rejection to an error of its own (R-RES-CB-6). Where users choose the hosts, keep a policy for each host.",
	Exceptions: "Policies anywhere on the path from an entry point: in a caller, a decorator, a transport, an interceptor " +
		"or a middleware. The bulkhead, in a worker that takes its jobs from a long-lived channel, or on a route " +
		"with a concurrency limit. The timeout, when the client cannot be traced. A callback passed to an unknown " +
		"executor, the branch for a nil policy, a branch that a constant argument rules out, " +
		"`//reslint:protected`, constant loopback addresses, start-up code and one-shot programs. A transport or " +
		"a `Do` method that only forwards its request: its caller is judged. A health probe needs only the " +
		"timeout; a method named `Ping` that sends a POST is none.",
	Limitations: "Protection that a `main` in another module wires around the call: mark it with `//reslint:protected`. " +
		"Reverse proxies. In code that no `main` reaches, a constant argument rules out only the branches in its " +
		"own package.",
	Bad: `
type Billing struct{ api *billingapi.Client }

func NewBilling(url string) (*Billing, error) {
	api, err := billingapi.NewClient(url)
	return &Billing{api}, err
}

func (b *Billing) GetInvoice(ctx context.Context, id string) (*http.Response, error) {
	return b.api.GetInvoice(ctx, id)
}`,
	Good: `
var ErrUnavailable = errors.New("billing is unavailable")

type Billing struct{ api *billingapi.Client }

func NewBilling(url string, config resilience.Config, policy *resilience.Policy) (*Billing, error) {
	client := resilience.NewHTTPClient(config, resilience.WithPolicy(policy))
	api, err := billingapi.NewClient(url, billingapi.WithHTTPClient(client))
	return &Billing{api}, err
}

func (b *Billing) GetInvoice(ctx context.Context, id string) (*http.Response, error) {
	resp, err := b.api.GetInvoice(ctx, id)
	if errors.Is(err, resilience.ErrUnavailable) {
		return nil, ErrUnavailable
	}
	return resp, err
}`,
	Check: func(pass *rule.Pass) { checkProtection(pass, false) },

	LocationNoun: "call",
})

// checkProtection reports the unprotected calls to internal systems, or else those to external ones.
func checkProtection(pass *rule.Pass, isInternal bool) {
	for _, call := range pass.Calls {
		if call.System.IsInternal != isInternal {
			continue
		}
		path, missing := call.FindLeastProtectedPath()
		if missing == 0 {
			continue
		}
		entry := ""
		if path.Entry.FindOutermost() != call.In.FindOutermost() {
			entry = " when reached from " + path.Entry.String()
		}
		cause := call.System.Name
		if path.IsProbe {
			cause = "probes of " + cause
		}
		pass.WithCause(cause).WithExtent(computeExtent(call, missing)).ReportLinkedf(call.Range, &path.Linkage, "outbound call %s to the system %s has no %s%s%s, so an outage there can exhaust this service; %s",
			call.Callee, call.System.Name, rule.JoinWords(missing.Names(), "or"), pass.FormatScope(), entry, describeRemedy(path, missing))
	}
}

// describeRemedy says how to add the missing policies to path without causing a finding of another rule.
func describeRemedy(path *callpath.Path, missing catalog.PolicyKind) string {
	var remedy string
	switch {
	case path.IsProbe:
		return "give the probe a timeout"
	case missing == catalog.Timeout:
		return "give its client or its context a configured timeout"
	case path.Kinds.Policy.Has(catalog.Retry):
		// The policy of a client or a connection would add a second retry.
		remedy = "run each attempt under reslint's resilience.Call"
	case path.IsRPC:
		remedy = "dial with reslint's resiliencegrpc.DialOptions(policy) or run it under resilience.Call"
	default:
		remedy = "send it through reslint's resilience.NewHTTPClient(cfg, resilience.WithPolicy(policy))"
	}
	return remedy + ", and map resilience.ErrUnavailable to a domain error"
}

// computeExtent returns the policies that call lacks, and the operations that lack any of them.
func computeExtent(call *callpath.Call, missing catalog.PolicyKind) *rule.Extent {
	extent := &rule.Extent{Operations: call.ListOperations(func(operation callpath.Operation) bool { return operation.Missing.Has(missing) })}
	for _, name := range missing.Names() {
		extent.Defects = append(extent.Defects, "no "+name)
	}
	return extent
}
