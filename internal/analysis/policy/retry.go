package policy

import (
	"math"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// RetryConfig is how a retry repeats.
type RetryConfig struct {
	// MaxElapsed limits the time over all attempts, and TotalDelay is the sum of the delays between them.
	Attempts, MaxElapsed, TotalDelay Quantity
	// CallTimeout, unlike MaxElapsed, also ends the attempt that is running.
	CallTimeout Quantity
	Backoff     BackoffKind
	// RetriesMarkedOnly says that it repeats only the errors that are marked as transient.
	RetriesMarkedOnly bool
	// RetriesClientErrors says that a library's own condition repeats 4xx responses.
	RetriesClientErrors bool
	// RetriesOnRetryAfter says that it repeats a response only if the server asks for that.
	RetriesOnRetryAfter bool
	// DrainsReader says that only its first attempt sends a body that is an io.Reader.
	DrainsReader bool
	// SharedBackoff names the field or variable that holds its stateful back-off.
	SharedBackoff string
	// IsBackoffInjected says that the caller of a wrapper chose that back-off.
	IsBackoffInjected bool

	// retriesAnyMethod says whether a client's retry repeats a POST. If not, retriesKeyedRequests exempts one with a key.
	retriesAnyMethod     summary.Tristate
	retriesKeyedRequests bool
}

// BackoffKind is how the delay changes between attempts.
type BackoffKind uint8

// The kinds of back-off.
const (
	UnknownBackoff BackoffKind = iota
	NoDelay
	FixedDelay
	GrowingDelay
)

// CountAttempts returns the most requests that one call can send under policies.
func CountAttempts(policies []*Policy) Quantity {
	total := NewConstant(1)
	for _, policy := range policies {
		switch {
		case policy.Kind != catalog.Retry:
		case policy.Attempts.IsUnlimited():
			return policy.Attempts
		case policy.Attempts.IsConstant() && total.IsConstant():
			total.Value *= policy.Attempts.Value
		default:
			total = Quantity{}
		}
	}
	return total
}

// ComputeRetryConfig evaluates the options of a retry or polling loop.
func (r *Resolver) ComputeRetryConfig(options *request.Options) RetryConfig {
	config := RetryConfig{
		Attempts: r.evaluateOption(options, catalog.Attempts), MaxElapsed: r.evaluateOption(options, catalog.MaxElapsed),
		CallTimeout:       r.FindTightest(options.Values[catalog.CallTimeout]),
		RetriesMarkedOnly: options.Has(catalog.RetriesMarkedOnly), RetriesClientErrors: options.Has(catalog.RetriesClientErrors),
		RetriesOnRetryAfter: options.Has(catalog.RetriesOnRetryAfter), DrainsReader: options.Has(catalog.DrainsReader) && !options.IsSet(catalog.BuffersReader),
	}
	config.retriesAnyMethod, config.retriesKeyedRequests = r.evaluateRetriesAnyMethod(options), options.Has(catalog.RetriesKeyedRequests)
	if shared := options.SharedBackoff; shared != nil && !r.program.LivesForOneCall(shared.Root()) {
		config.SharedBackoff = shared.Name[strings.LastIndexByte(shared.Name, '.')+1:]
		config.IsBackoffInjected = shared.Definition != nil && !r.program.IsLibraryCall(shared.Definition)
	}
	if options.Values[catalog.Schedule] != nil {
		r.applySchedule(&config, options)
	} else {
		r.applyBackoff(&config, options)
	}
	return config
}

func (r *Resolver) evaluateRetriesAnyMethod(options *request.Options) summary.Tristate {
	switch allowed := r.evaluateOption(options, catalog.RetriesAnyMethod); {
	case !options.Has(catalog.RetriesIdempotentMethods), allowed.Value != 0:
		return summary.Yes
	case allowed.IsConfigured():
		return summary.Unknown
	}
	return summary.No
}

func isLoop(options *request.Options) bool {
	return options.Constructor != nil && options.Constructor.Name == term.LoopKey
}

func (r *Resolver) applyBackoff(config *RetryConfig, options *request.Options) {
	delay, maxDelay := r.evaluateOption(options, catalog.Delay), r.evaluateOption(options, catalog.MaxDelay)
	factor := r.evaluateOption(options, catalog.BackoffFactor)
	if function := options.Values[catalog.DelayFunc]; function != nil {
		if factor = r.computeGrowthFactor(function); function.Spec() == nil {
			delay = Quantity{}
		}
	}
	switch {
	case !factor.IsConstant():
	case delay == NewConstant(0):
		config.Backoff = NoDelay
	case factor.Value <= 1 || isCappedAtFirstDelay(options, delay, maxDelay):
		config.Backoff = FixedDelay
	default:
		config.Backoff = GrowingDelay
	}
	isComputable := config.Attempts.IsConstant() && delay.IsConstant() && factor.IsConstant() && !maxDelay.IsConfigured()
	switch {
	case isLoop(options) && options.Constructor.Number > 0:
		config.TotalDelay = NewConstant(options.Constructor.Number)
	case isComputable && (!isLoop(options) || factor.Value == 1):
		// The factor of a loop only says whether its delay grows.
		config.TotalDelay = NewConstant(sumDelays(config.Attempts.Value, delay.Value, factor.Value, maxDelay.Value))
	}
}

func isCappedAtFirstDelay(options *request.Options, delay, maxDelay Quantity) bool {
	first, limit := options.Values[catalog.Delay], options.Values[catalog.MaxDelay]
	if first == nil || limit == nil || options.Values[catalog.DelayFunc] != nil {
		return false
	}
	if delay.IsConstant() && maxDelay.IsConstant() && maxDelay.Value > 0 && maxDelay.Value <= delay.Value {
		return true
	}
	// Two calls with equal arguments need not return equal values.
	return first.Op != term.OpUnknown && first.Op != term.OpCall && term.Equal(first, limit)
}

func sumDelays(attempts, delay, factor, maxDelay float64) float64 {
	const maxSummedAttempts = 1000
	total := 0.0
	for range int(min(attempts, maxSummedAttempts)) - 1 {
		if maxDelay > 0 {
			delay = min(delay, maxDelay)
		}
		total, delay = total+delay, delay*factor
	}
	return min(total, math.MaxInt64/2)
}

// computeGrowthFactor returns the factor of a library's delay function, or 1 for a user's that ignores its arguments.
func (r *Resolver) computeGrowthFactor(function *term.Term) Quantity {
	var largest Quantity
	for _, alternative := range r.terms.ResolveElements(function).Alternatives() {
		var factor Quantity
		switch spec, body := alternative.Spec(), r.program.FindSummary(alternative); {
		case alternative.Op == term.OpCall && spec != nil && spec.Role(0) == catalog.DelayFunc:
			factor = r.computeGrowthFactor(alternative.Arg(0))
		case spec != nil:
			factor = r.evaluateOption(r.requests.ReadOptions(alternative), catalog.BackoffFactor)
		case body != nil && len(body.Results) == 1 && !mayVary(body.Results[0], body.Owner):
			factor = NewConstant(1)
		}
		if !factor.IsConstant() {
			return Quantity{}
		}
		largest = NewConstant(max(largest.Value, factor.Value))
	}
	return largest
}

// mayVary reports whether the result of the function owner can differ between its calls.
func mayVary(result *term.Term, owner string) bool {
	return result.Contains(func(part *term.Term) bool {
		isOwnParam := part.Op == term.OpParam && part.Name == owner
		return isOwnParam || part.Op == term.OpUnknown || part.Op == term.OpCall || part.Op == term.OpUnion
	})
}

// applySchedule fills in config from a list of delays.
func (r *Resolver) applySchedule(config *RetryConfig, options *request.Options) {
	delays := r.terms.Resolve(options.Values[catalog.Schedule])
	repeatsLastDelay := config.Attempts.IsUnlimited() && options.Constructor != nil && !isLoop(options)
	if !repeatsLastDelay {
		config.Attempts = Quantity{State: Configured}
	}
	isVariable := func(delay *term.Term) bool { return delay.Op != term.OpNumber }
	if delays.Op != term.OpList || len(delays.Args) == 0 || slices.ContainsFunc(delays.Args, isVariable) {
		return
	}
	config.TotalDelay, config.Backoff = NewConstant(0), FixedDelay
	for _, delay := range delays.Args {
		if config.TotalDelay.Value += delay.Number; delay.Number > delays.Args[0].Number {
			config.Backoff = GrowingDelay
		}
	}
	switch count := float64(len(delays.Args)); {
	case isLoop(options):
		config.Attempts = NewConstant(count)
	case !repeatsLastDelay:
		config.Attempts = NewConstant(count + 1)
	}
}
