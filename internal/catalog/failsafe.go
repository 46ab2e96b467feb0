package catalog

const failsafePath = "github.com/failsafe-go/failsafe-go"

var failsafeRetryDefaults = presets(preset(Attempts, 3), preset(Delay, 0), preset(BackoffFactor, 1))

// Version 0.7 renamed the builders, and 0.9 replaced Run, Get and NewExecutor by With.
var failsafe = []Library{
	{Paths: paths(failsafePath), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Executor Policy", Kind: PolicyType},
		{Names: "With WithAny NewExecutor", Kind: Composition, Args: roles(NestedOptions)},
		{Names: "Executor.Compose Executor.ComposeAny", Kind: Composition, Args: roles(NestedOptions, NestedOptions)},
		{Names: "Executor.WithContext", Args: roles(NestedOptions, Context)},
		{Names: "Executor.Run Executor.Get Executor.RunAsync Executor.GetAsync", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{
			Names: "Executor.RunWithExecution Executor.GetWithExecution Executor.RunAsyncWithExecution " +
				"Executor.GetAsyncWithExecution Executor.RunWithExecutionAsync Executor.GetWithExecutionAsync",
			Kind: Executor, Args: roles(NestedOptions, Callback), Traits: PassesContext,
		},
		{Names: "Run Get RunAsync GetAsync", Kind: Executor, Args: roles(Callback, NestedOptions)},
		{
			Names: "RunWithExecution GetWithExecution RunWithExecutionAsync GetWithExecutionAsync",
			Kind:  Executor, Args: roles(Callback, NestedOptions), Traits: PassesContext,
		},
		{Names: "ExecutionInfo.Context", Kind: DerivesContext, Args: roles(Context)},
		{Names: "*.HandleIf", Args: roles(NestedOptions, FailurePredicate), Traits: MutatesReceiver | Accumulates},
		{Names: "*.HandleErrors *.HandleErrorTypes", Args: roles(NestedOptions, ErrorFilter), Traits: MutatesReceiver},
		{Names: "*.HandleResult *.OnSuccess *.OnFailure", Args: roles(NestedOptions), Traits: MutatesReceiver},
		{Names: "*.WithDelay", Policy: Retry, Args: roles(NestedOptions, Delay), Traits: MutatesReceiver},
		{Names: "*.WithDelayFunc", Args: roles(NestedOptions, DelayFunc), Traits: MutatesReceiver},
	}},
	{Paths: paths(failsafePath + "/circuitbreaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "CircuitBreaker", Kind: PolicyType, Traits: Stateful},
		{Names: "NewWithDefaults WithDefaults", Kind: Constructor, Traits: Stateful | SupportsStateHook},
		{Names: "NewBuilder Builder"},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful | SupportsStateHook},
		{Names: "CircuitBreaker.TryAcquirePermit", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "*.WithDelay", Args: roles(NestedOptions, OpenDuration), Traits: MutatesReceiver},
		{
			Names: "*.WithFailureThreshold *.WithFailureThresholdPeriod *.WithFailureRateThreshold " +
				"*.WithSuccessThreshold *.WithRandomDelay *.WithJitter *.WithJitterFactor",
			Args: roles(NestedOptions, Threshold, Threshold, Threshold), Traits: MutatesReceiver,
		},
		{Names: "*.WithFailureThresholdRatio *.WithSuccessThresholdRatio", Args: roles(NestedOptions, Threshold, Threshold), Traits: MutatesReceiver | Ratio},
		{Names: "*.OnStateChanged *.OnOpen *.OnClose *.OnHalfOpen", Args: roles(NestedOptions, Hook), Traits: MutatesReceiver},
		{Names: "ErrOpen", Kind: RejectionError},
	}},
	{Paths: paths(failsafePath + "/retrypolicy"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "RetryPolicy", Kind: PolicyType},
		{Names: "NewWithDefaults WithDefaults", Kind: Constructor, Presets: failsafeRetryDefaults},
		{Names: "NewBuilder Builder", Presets: failsafeRetryDefaults},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions)},
		{Names: "*.WithMaxAttempts", Args: roles(NestedOptions, Attempts), Traits: MutatesReceiver | ZeroIsUnlimited},
		{Names: "*.WithMaxRetries", Args: roles(NestedOptions, Retries), Traits: MutatesReceiver},
		{Names: "*.WithMaxDuration", Args: roles(NestedOptions, MaxElapsed), Traits: MutatesReceiver | ZeroIsUnlimited},
		{Names: "*.WithBackoff", Args: roles(NestedOptions, Delay, MaxDelay), Presets: presets(preset(BackoffFactor, 2)), Traits: MutatesReceiver},
		{Names: "*.WithBackoffFactor", Args: roles(NestedOptions, Delay, MaxDelay, BackoffFactor), Traits: MutatesReceiver},
		{Names: "*.WithRandomDelay", Args: roles(NestedOptions, Jitter, Delay), Presets: presets(preset(BackoffFactor, 1)), Traits: MutatesReceiver},
		{Names: "*.WithJitter *.WithJitterFactor", Args: roles(NestedOptions, Jitter), Traits: MutatesReceiver},
		{Names: "*.AbortIf", Args: roles(NestedOptions, SuccessPredicate), Traits: MutatesReceiver | Accumulates},
		{Names: "*.AbortOnErrors *.AbortOnErrorTypes *.AbortOnResult", Args: roles(NestedOptions, ErrorFilter), Traits: MutatesReceiver},
		{Names: "ErrExceeded", Traits: DeadlineError},
	}},
	{Paths: paths(failsafePath + "/bulkhead"), Policy: Bulkhead, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Bulkhead", Kind: PolicyType, Traits: Stateful},
		{Names: "New With", Kind: Constructor, Args: roles(MaxConcurrency), Traits: Stateful},
		{Names: "NewBuilder Builder", Args: roles(MaxConcurrency)},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful},
		{Names: "*.WithMaxWaitTime", Args: roles(NestedOptions, Threshold), Traits: MutatesReceiver},
		{Names: "*.AcquirePermit *.AcquirePermitWithMaxWait *.TryAcquirePermit", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "*.ReleasePermit", Kind: ReleasesPermit, Args: roles(NestedOptions)},
		{Names: "ErrFull", Kind: RejectionError},
	}},
	{Paths: paths(failsafePath + "/adaptivelimiter"), Policy: Bulkhead, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "AdaptiveLimiter PriorityLimiter", Kind: PolicyType, Traits: Stateful},
		{Names: "NewWithDefaults", Kind: Constructor, Traits: Stateful},
		{Names: "NewBuilder"},
		{Names: "Builder.Build Builder.BuildPrioritized", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful},
		{
			Names: "*.WithLimits *.WithMaxLimitFactor *.WithRecentWindow *.WithRecentQuantile *.WithBaselineWindow " +
				"*.WithCorrelationWindow *.WithQueueing *.WithMaxWaitTime",
			Args: roles(NestedOptions, Threshold, Threshold, Threshold), Traits: MutatesReceiver,
		},
		{Names: "*.AcquirePermit *.AcquirePermitWithMaxWait *.TryAcquirePermit", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "ErrExceeded", Kind: RejectionError},
	}},
	{Paths: paths(failsafePath + "/adaptivethrottler"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "AdaptiveThrottler", Kind: PolicyType, Traits: Stateful},
		{Names: "NewWithDefaults", Kind: Constructor, Traits: Stateful},
		{Names: "NewBuilder"},
		{Names: "Builder.Build Builder.BuildPrioritized", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful},
		{Names: "*.WithFailureRateThreshold *.WithMaxRejectionRate", Args: roles(NestedOptions, Threshold, Threshold, Threshold), Traits: MutatesReceiver},
		{Names: "ErrExceeded", Kind: RejectionError},
	}},
	{Paths: paths(failsafePath + "/budget"), Policy: Bulkhead, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Budget", Kind: PolicyType, Traits: Stateful},
		{Names: "New", Kind: Constructor, Traits: Stateful},
		{Names: "NewBuilder"},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful},
		{Names: "*.WithMaxRate *.WithMinConcurrency", Args: roles(NestedOptions, Threshold), Traits: MutatesReceiver},
	}},
	{Paths: paths(failsafePath + "/ratelimiter"), Policy: Limiter, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "RateLimiter", Kind: PolicyType, Traits: Stateful},
		{Names: "NewSmooth NewSmoothWithMaxRate NewBursty Smooth SmoothWithMaxRate Bursty *.Build", Kind: Constructor, Traits: Stateful},
		{Names: "*.AcquirePermit *.AcquirePermitWithMaxWait *.TryAcquirePermit", Kind: RateLimitCheck, Args: roles(NestedOptions)},
	}},
	{Paths: paths(failsafePath + "/timeout"), Policy: Timeout, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Timeout", Kind: PolicyType},
		{Names: "New", Kind: Constructor, Args: roles(TotalTimeout), Traits: CancelsOnReturn},
		{Names: "NewBuilder", Args: roles(TotalTimeout), Traits: CancelsOnReturn},
		// The versions with these names cancel only when the timeout expires.
		{Names: "With", Kind: Constructor, Args: roles(TotalTimeout)},
		{Names: "Builder", Args: roles(TotalTimeout)},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions)},
		{Names: "ErrExceeded", Traits: DeadlineError},
	}},
	// A hedge repeats a call as a retry does, but before it has failed.
	{Paths: paths(failsafePath + "/hedgepolicy"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "HedgePolicy", Kind: PolicyType},
		{Names: "NewWithDelay WithDelay", Kind: Constructor, Args: roles(Threshold), Presets: presets(preset(Retries, 1)), Traits: ClassifiesErrors},
		{Names: "NewWithDelayFunc WithDelayFunc", Kind: Constructor, Presets: presets(preset(Retries, 1)), Traits: ClassifiesErrors},
		{Names: "NewWithDelayQuantile", Kind: Constructor, Args: roles(Threshold, Threshold, Threshold), Traits: Stateful | ClassifiesErrors},
		{
			Names: "NewBuilderWithDelay BuilderWithDelay NewBuilderWithDelayQuantile",
			Args:  roles(Threshold, Threshold, Threshold), Presets: presets(preset(Retries, 1)),
		},
		{Names: "*.WithMaxHedges", Args: roles(NestedOptions, Retries), Traits: MutatesReceiver},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions), Traits: ClassifiesErrors},
	}},
	{Paths: paths(failsafePath + "/fallback"), Policy: Fallback, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Fallback", Kind: PolicyType},
		{Names: "NewWithResult WithResult", Kind: Constructor, Args: roles(FallbackValue)},
		{Names: "NewWithFunc WithFunc", Kind: Constructor, Args: roles(FallbackFunc)},
		{Names: "NewWithError WithError", Kind: Constructor},
		{Names: "NewBuilderWithResult BuilderWithResult", Args: roles(FallbackValue)},
		{Names: "NewBuilderWithFunc BuilderWithFunc", Args: roles(FallbackFunc)},
		{Names: "*.Build", Kind: Constructor, Args: roles(NestedOptions)},
	}},
	{Paths: paths(failsafePath + "/failsafehttp"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewRoundTripper NewRoundTripperWithExecutor", Kind: Composition, Args: roles(Transport, NestedOptions)},
		{Names: "NewRequest NewRequestWithExecutor", Kind: Composition, Args: roles(Request, Client, NestedOptions), Traits: BuffersBody},
		{Names: "Request.Do", Kind: OutboundCall, Args: roles(Request)},
		{Names: "NewHandler NewHandlerWithExecutor", Kind: InboundRateLimiter, Policy: Limiter, Args: roles(NoRole, NestedOptions), Traits: AcceptsAnyPolicy},
		// It waits only for a Retry-After header.
		{Names: "NewRetryPolicyBuilder RetryPolicyBuilder", Policy: Retry, Presets: failsafeRetryDefaults, Traits: ClassifiesErrors},
	}},
	{Paths: paths(failsafePath + "/failsafegrpc"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewUnaryClientInterceptor NewUnaryClientInterceptorWithExecutor", Kind: Composition, Args: roles(NestedOptions)},
		{Names: "NewRetryPolicyBuilder RetryPolicyBuilder", Policy: Retry, Presets: failsafeRetryDefaults, Traits: ClassifiesErrors},
	}},
}
