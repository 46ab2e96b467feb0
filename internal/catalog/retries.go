package catalog

const (
	retryGo3 = "github.com/avast/retry-go "
	retryGo4 = "github.com/avast/retry-go/v4 "
	retryGo5 = "github.com/avast/retry-go/v5 "
	backoff4 = "github.com/cenkalti/backoff/v4 "
	// Versions 6 and 7 have the API and the defaults of version 5.
	backoff5  = "github.com/cenkalti/backoff/v5 github.com/cenkalti/backoff/v6 github.com/cenkalti/backoff/v7 "
	fibonacci = 1.618
)

var (
	retryGoDefaults = presets(preset(Attempts, 10), preset(Delay, 100*millisecond), preset(BackoffFactor, 2))
	exponential     = presets(preset(Delay, 500*millisecond), preset(BackoffFactor, 1.5), preset(MaxDelay, minute))
	forever         = preset(Attempts, unlimited)
	quarterHour     = preset(MaxElapsed, 15*minute)
)

var retries = []Library{
	{Paths: paths(retryGo3 + retryGo4 + retryGo5), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Delay", Args: roles(Delay)},
		{Names: "MaxDelay", Args: roles(MaxDelay)},
		{Names: "MaxJitter", Args: roles(Jitter)},
		{Names: "DelayType", Args: roles(DelayFunc)},
		{Names: "FixedDelay RandomDelay", Presets: presets(preset(BackoffFactor, 1))},
		{Names: "BackOffDelay", Presets: presets(preset(BackoffFactor, 2))},
		{Names: "CombineDelay", Args: roles(DelayFunc)},
		{Names: "RetryIf", Args: roles(FailurePredicate)},
		{Names: "Context", Args: roles(Context)},
		{Names: "OnRetry LastErrorOnly"},
		{Names: "Unrecoverable", Kind: MarksPermanent},
	}},
	{Paths: paths(retryGo3 + retryGo4), Policy: Retry, Symbols: []SymbolSpec{
		{Names: "Do", Kind: Executor, Args: roles(Callback, NestedOptions), Presets: retryGoDefaults},
	}},
	{Paths: paths(retryGo3), Policy: Retry, Symbols: []SymbolSpec{{Names: "Attempts", Args: roles(Attempts)}}},
	{Paths: paths(retryGo4), Policy: Retry, Symbols: []SymbolSpec{
		{Names: "DoWithData", Kind: Executor, Args: roles(Callback, NestedOptions), Presets: retryGoDefaults},
	}},
	{Paths: paths(retryGo4 + retryGo5), Policy: Retry, Symbols: []SymbolSpec{
		{Names: "Attempts", Args: roles(Attempts), Traits: ZeroIsUnlimited},
		{Names: "UntilSucceeded", Presets: presets(forever)},
		{Names: "AttemptsForError", Args: roles(Threshold, ErrorFilter)},
		{Names: "FullJitterBackoffDelay", Presets: presets(preset(BackoffFactor, 2))},
		{Names: "WithTimer WrapContextErrorWithLastError"},
	}},
	{Paths: paths(retryGo5), Policy: Retry, Symbols: []SymbolSpec{
		{Names: "Retrier RetrierWithData", Kind: PolicyType},
		{Names: "New NewWithData", Kind: Constructor, Args: roles(NestedOptions), Presets: retryGoDefaults},
		{Names: "Retrier.Do RetrierWithData.Do", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "WithThrottle"},
		{Names: "NewFixedTokenBucketThrottle WithFixedTokenBucketThrottle", Kind: Constructor, Policy: Limiter, Traits: Stateful},
		{Names: "FixedTokenBucketThrottleConfig.*", Args: roles(Threshold)},
	}},

	{Paths: paths(backoff4 + backoff5), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "ExponentialBackOff", Traits: StatefulBackoff},
		{Names: "ZeroBackOff", Presets: presets(preset(Delay, 0), preset(BackoffFactor, 1))},
		{Names: "StopBackOff", Presets: presets(preset(Attempts, 1))},
		{Names: "ConstantBackOff", Presets: presets(preset(BackoffFactor, 1))},
		{Names: "NewConstantBackOff ConstantBackOff.Interval", Args: roles(Delay), Presets: presets(preset(BackoffFactor, 1))},
		{Names: "ExponentialBackOff.InitialInterval", Args: roles(Delay)},
		{Names: "ExponentialBackOff.MaxInterval", Args: roles(MaxDelay)},
		{Names: "ExponentialBackOff.Multiplier", Args: roles(BackoffFactor)},
		{Names: "ExponentialBackOff.RandomizationFactor", Args: roles(Jitter)},
		{Names: "*.NextBackOff", Args: roles(Backoff)},
		{Names: "NewTicker", Args: roles(Backoff), Presets: presets(forever), Traits: Periodic},
		{Names: "Ticker", Traits: Periodic},
		{Names: "Permanent", Kind: MarksPermanent},
	}},
	{Paths: paths(backoff4 + "github.com/cenkalti/backoff/v5"), Policy: Retry, Symbols: []SymbolSpec{{Names: "PermanentError", Kind: MarksPermanent}}},
	{Paths: paths(backoff4), Policy: Retry, Symbols: []SymbolSpec{
		{
			Names: "Retry RetryWithData RetryNotify RetryNotifyWithData RetryNotifyWithTimer RetryNotifyWithTimerAndData",
			Kind:  Executor, Args: roles(Callback, Backoff), Presets: presets(forever),
		},
		{Names: "NewExponentialBackOff", Args: roles(NestedOptions), Presets: append(presets(quarterHour), exponential...), Traits: StatefulBackoff},
		{Names: "WithMaxRetries", Args: roles(Backoff, Retries), Traits: StatefulBackoff},
		{Names: "WithContext", Args: roles(Backoff, Context)},
		{Names: "WithMaxElapsedTime ExponentialBackOff.MaxElapsedTime", Args: roles(MaxElapsed), Traits: ZeroIsUnlimited},
		{Names: "WithInitialInterval", Args: roles(Delay)},
		{Names: "WithMaxInterval", Args: roles(MaxDelay)},
		{Names: "WithMultiplier", Args: roles(BackoffFactor)},
		{Names: "WithRandomizationFactor", Args: roles(Jitter)},
	}},
	{Paths: paths(backoff5), Policy: Retry, Symbols: []SymbolSpec{
		{Names: "Retry", Kind: Executor, Args: roles(Context, Callback, NestedOptions), Presets: append(presets(forever, quarterHour), exponential...)},
		{Names: "NewExponentialBackOff", Presets: exponential, Traits: StatefulBackoff},
		{Names: "WithBackOff", Args: roles(Backoff)},
		{Names: "WithMaxTries", Args: roles(Attempts), Traits: ZeroIsUnlimited},
		{Names: "WithMaxElapsedTime", Args: roles(MaxElapsed), Traits: ZeroIsUnlimited},
		{Names: "WithNotify"},
		{Names: "RetryAfter", Kind: MarksTransient},
	}},

	{Paths: paths("github.com/sethvargo/go-retry"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Do DoValue", Kind: Executor, Args: roles(Context, Backoff, Callback), Presets: presets(forever), Traits: RetriesMarkedOnly},
		{Names: "Constant", Kind: Executor, Args: roles(Context, Delay, Callback), Presets: presets(forever, preset(BackoffFactor, 1)), Traits: RetriesMarkedOnly},
		{Names: "Exponential", Kind: Executor, Args: roles(Context, Delay, Callback), Presets: presets(forever, preset(BackoffFactor, 2)), Traits: RetriesMarkedOnly},
		{Names: "Fibonacci", Kind: Executor, Args: roles(Context, Delay, Callback), Presets: presets(forever, preset(BackoffFactor, fibonacci)), Traits: RetriesMarkedOnly},
		{Names: "NewConstant", Args: roles(Delay), Presets: presets(preset(BackoffFactor, 1))},
		{Names: "NewExponential", Args: roles(Delay), Presets: presets(preset(BackoffFactor, 2)), Traits: StatefulIfInterface},
		{Names: "NewFibonacci", Args: roles(Delay), Presets: presets(preset(BackoffFactor, fibonacci)), Traits: StatefulIfInterface},
		{Names: "WithMaxRetries", Args: roles(Retries, Backoff), Traits: StatefulIfInterface},
		{Names: "WithMaxDuration", Args: roles(MaxElapsed, Backoff), Traits: StatefulIfInterface},
		{Names: "WithCappedDuration", Args: roles(MaxDelay, Backoff)},
		{Names: "WithJitter WithJitterPercent", Args: roles(Jitter, Backoff)},
		{Names: "WithFullJitter", Args: roles(Backoff)},
		{Names: "RetryableError", Kind: MarksTransient},
	}},

	{Paths: paths("github.com/eapache/go-resiliency/retrier"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Retrier", Kind: PolicyType},
		{Names: "New", Kind: Constructor, Args: roles(Schedule, ErrorFilter)},
		{Names: "ConstantBackoff", Args: roles(Retries, Delay), Presets: presets(preset(BackoffFactor, 1))},
		{Names: "ExponentialBackoff LimitedExponentialBackoff", Args: roles(Retries, Delay, MaxDelay), Presets: presets(preset(BackoffFactor, 2))},
		{Names: "Retrier.WithInfiniteRetry", Args: roles(NestedOptions), Presets: presets(forever), Traits: MutatesReceiver},
		{Names: "Retrier.SetJitter", Args: roles(NestedOptions, Jitter), Traits: MutatesReceiver},
		{Names: "Retrier.Run", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "Retrier.RunCtx Retrier.RunFn", Kind: Executor, Args: roles(NestedOptions, Context, Callback)},
		{Names: "DefaultClassifier", Traits: ProcessDefault},
	}},

	{Paths: paths("github.com/go-kit/kit/sd/lb"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{
			Names: "Retry", Kind: Executor, Args: roles(Attempts, MaxElapsed, Callback),
			Presets: presets(preset(Delay, 0), preset(BackoffFactor, 1)), Traits: ReturnsFunc,
		},
		{
			Names: "RetryWithCallback", Kind: Executor, Args: roles(MaxElapsed, Callback, ErrorFilter),
			Presets: presets(preset(Delay, 0), preset(BackoffFactor, 1)), Traits: ReturnsFunc,
		},
		{Names: "NewRoundRobin NewRandom", Kind: RunsCallback, Args: roles(Callback), Traits: ReturnsFunc},
	}},

	// These backoffs only compute the next delay, for a retry loop in user code.
	{Paths: paths("github.com/jpillora/backoff"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Backoff.Min Backoff.Max Backoff.Factor", Args: roles(Threshold)},
	}},
	{Paths: paths("github.com/grafana/dskit/backoff"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Config.MinBackoff Config.MaxBackoff Config.MaxRetries", Args: roles(Threshold)},
		{Names: "New", Args: roles(Context, NestedOptions)},
		{Names: "Backoff.Wait", Effects: Waits | Pure},
	}},
	{Paths: paths("github.com/PuerkitoBio/rehttp"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewTransport", Kind: Constructor, Args: roles(Transport, NestedOptions, NestedOptions), Traits: ClassifiesErrors},
		{Names: "RetryAll RetryAny", Args: roles(NestedOptions)},
		{Names: "RetryMaxRetries", Args: roles(Retries)},
		{Names: "RetryHTTPMethods", Args: roles(ErrorFilter)},
		{Names: "ConstDelay", Args: roles(Delay), Presets: presets(preset(BackoffFactor, 1))},
		{Names: "ExpJitterDelay", Args: roles(Delay, MaxDelay), Presets: presets(preset(BackoffFactor, 2))},
	}},
	{Paths: paths("github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{
			Names: "UnaryClientInterceptor", Kind: Constructor, Args: roles(NestedOptions),
			Presets: presets(preset(Attempts, 1), preset(Delay, 50*millisecond), preset(BackoffFactor, 1)), Traits: ClassifiesErrors | AcceptsCallOptions,
		},
		{Names: "WithMax", Args: roles(Attempts)},
		{Names: "WithBackoff", Args: roles(NestedOptions)},
		{Names: "BackoffLinear BackoffLinearWithJitter", Args: roles(Delay, Jitter), Presets: presets(preset(BackoffFactor, 1))},
		{Names: "BackoffExponential BackoffExponentialWithJitter", Args: roles(Delay, Jitter), Presets: presets(preset(BackoffFactor, 2))},
		{Names: "WithPerRetryTimeout", Args: roles(TotalTimeout)},
		{Names: "WithCodes", Args: roles(ErrorFilter)},
	}},
}
