package catalog

import "time"

const (
	millisecond = float64(time.Millisecond)
	second      = float64(time.Second)
	minute      = float64(time.Minute)
	unlimited   = -1
)

var breakers = []Library{
	{Paths: paths("github.com/sony/gobreaker github.com/sony/gobreaker/v2"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "CircuitBreaker TwoStepCircuitBreaker", Kind: PolicyType, Traits: Stateful},
		{Names: "NewCircuitBreaker NewTwoStepCircuitBreaker", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful | SupportsName | SupportsStateHook},
		{Names: "CircuitBreaker.Execute", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "TwoStepCircuitBreaker.Allow", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "Settings.Name", Args: roles(PolicyName)},
		{Names: "Settings.MaxRequests Settings.Interval", Args: roles(Threshold)},
		{Names: "Settings.Timeout", Args: roles(OpenDuration)},
		{Names: "Settings.OnStateChange", Args: roles(Hook)},
		{Names: "Settings.IsSuccessful", Args: roles(SuccessPredicate)},
		{Names: "Counts", Args: roles(Threshold)},
		{Names: "ErrOpenState ErrTooManyRequests", Kind: RejectionError},
	}},
	{Paths: paths("github.com/sony/gobreaker/v2"), Policy: Breaker, Symbols: []SymbolSpec{
		{Names: "DistributedCircuitBreaker", Kind: PolicyType},
		{Names: "NewDistributedCircuitBreaker", Kind: Constructor, Args: roles(NoRole, NestedOptions), Traits: SupportsName | SupportsStateHook},
		{Names: "DistributedCircuitBreaker.Execute", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "Settings.BucketPeriod", Args: roles(Threshold)},
		{Names: "Settings.IsExcluded", Args: roles(SuccessPredicate), Traits: Accumulates},
	}},
	{Paths: paths("github.com/eapache/go-resiliency/breaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Breaker", Kind: PolicyType, Traits: Stateful},
		{Names: "New", Kind: Constructor, Args: roles(Threshold, Threshold, OpenDuration), Traits: Stateful},
		{Names: "Breaker.Run Breaker.Go", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "ErrBreakerOpen", Kind: RejectionError},
	}},
	{Paths: paths("github.com/afex/hystrix-go/hystrix"), Policy: Breaker | Bulkhead | Timeout, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Do Go", Kind: Executor, Args: roles(RegistryKey, Callback, FallbackFunc), Traits: ReturnsWithoutCancel},
		{Names: "DoC GoC", Kind: Executor, Args: roles(Context, RegistryKey, Callback, FallbackFunc), Traits: ReturnsWithoutCancel},
		{Names: "ConfigureCommand", Args: roles(PolicyName, NestedOptions)},
		{Names: "CommandConfig.Timeout", Args: roles(TotalTimeout)},
		{
			Names: "CommandConfig.MaxConcurrentRequests CommandConfig.RequestVolumeThreshold " +
				"CommandConfig.SleepWindow CommandConfig.ErrorPercentThreshold",
			Args: roles(Threshold),
		},
		{Names: "ErrCircuitOpen ErrMaxConcurrency CircuitError", Kind: RejectionError},
		{Names: "ErrTimeout", Traits: DeadlineError},
	}},
	{Paths: paths("github.com/go-kit/kit/circuitbreaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Gobreaker HandyBreaker", Kind: Middleware, Args: roles(NestedOptions)},
		{Names: "Hystrix", Kind: Middleware, Policy: Breaker | Bulkhead | Timeout, Args: roles(RegistryKey), Traits: ReturnsWithoutCancel},
	}},
	{Paths: paths("github.com/mercari/go-circuitbreaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "CircuitBreaker", Kind: PolicyType, Traits: Stateful},
		{Names: "New", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful | SupportsStateHook | ClassifiesErrors},
		{Names: "CircuitBreaker.Do", Kind: Executor, Args: roles(NestedOptions, Context, Callback)},
		{Names: "CircuitBreaker.Ready", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "WithOpenTimeout", Args: roles(OpenDuration)},
		{Names: "WithTripFunc", Args: roles(NestedOptions)},
		{Names: "WithOnStateChangeHookFn", Args: roles(Hook)},
		{
			Names: "WithCounterResetInterval WithHalfOpenMaxSuccesses NewTripFuncThreshold " +
				"NewTripFuncConsecutiveFailures NewTripFuncFailureRate",
			Args: roles(Threshold, Threshold),
		},
		{Names: "ErrOpen", Kind: RejectionError},
	}},
}
