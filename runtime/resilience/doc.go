// Package resilience protects calls to other systems with a retry, a circuit
// breaker, a bulkhead and a timeout, always in that order from the outside in.
//
// [Load] reads one [Config] per system from the environment. At start-up, [New]
// makes the system's [Policy] and [NewHTTPClient] its client. [Call] and [Do]
// run an operation once under a policy; [CallIdempotent] and [DoIdempotent] also
// retry transient failures, and [Stream] is for long responses. A client made
// [WithPolicy] applies the policy itself. [NewGroup] keeps a policy per host.
//
// An error that matches [ErrUnavailable] means that the operation never ran. After
// any other error it may have happened.
package resilience
