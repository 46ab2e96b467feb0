package catalog

const runtimePath = "github.com/reslint/reslint/runtime"

const runtimeClientTraits = ClassifiesErrors | CountsServerErrors | Reentrant | RetriesIdempotentMethods | RetriesKeyedRequests

// The linter identifies the runtime by import path only, so that neither module depends on the other.
var runtime = []Library{
	{Paths: paths(runtimePath + "/resilience"), Policy: Breaker | Bulkhead | Timeout, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Policy Group", Kind: PolicyType, Traits: Stateful},
		{Names: "New NewGroup", Kind: Constructor, Args: roles(NestedOptions), Traits: Stateful | ClassifiesErrors},
		{Names: "Group.Policy", Args: roles(NestedOptions)},
		{Names: "Policy.Update Group.Update"},
		{Names: "Call Do Stream", Kind: Executor, Args: roles(Context, NestedOptions, Callback), Traits: PassesContext | ClassifiesErrors | Reentrant},
		{
			Names: "CallIdempotent DoIdempotent", Kind: Executor, Policy: Retry | Breaker | Bulkhead | Timeout,
			Args: roles(Context, NestedOptions, Callback), Traits: PassesContext | ClassifiesErrors | Reentrant,
		},
		{
			Names: "NewHTTPClient", Kind: Constructor, Policy: Pool, Args: roles(NoRole, NestedOptions),
			Presets: presets(unknownPreset(TotalTimeout)), Traits: Stateful,
		},
		{Names: "WithPolicy WithGroup", Kind: ClientPolicy, Policy: Protections, Args: roles(NestedOptions), Traits: runtimeClientTraits},
		{Names: "WithBackgroundPriority", Kind: DerivesContext, Args: roles(Context)},
		{Names: "Config.Breaker Config.Retry Config.Bulkhead Config.Timeout", Args: roles(NestedOptions)},
		{Names: "BreakerConfig.* BulkheadConfig.* RetryConfig.InitialDelay RetryConfig.BudgetPercent", Args: roles(Threshold)},
		{Names: "BreakerConfig.Mode"},
		{Names: "RetryConfig.MaxAttempts", Args: roles(Attempts)},
		{Names: "TimeoutConfig.Connect", Args: roles(ConnectTimeout)},
		{Names: "TimeoutConfig.Read", Args: roles(ReadTimeout)},
		{Names: "TimeoutConfig.Total", Args: roles(TotalTimeout)},
		{Names: "CheckStatus", Kind: ChecksStatus},
		{Names: "Permanent", Kind: MarksPermanent},
		{Names: "Transient", Kind: MarksTransient},
		{Names: "ErrUnavailable ErrOpen ErrFull", Kind: RejectionError},
		{Names: "ErrTimeout", Traits: DeadlineError},
	}},
	{Paths: paths(runtimePath + "/resiliencegrpc"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "DialOptions", Kind: ClientPolicy, Policy: Protections, Args: roles(NestedOptions), Traits: runtimeClientTraits},
	}},
	{Paths: paths(runtimePath + "/health"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewCheck", Kind: RunsHealthProbe, Args: roles(NoRole, Callback)},
	}},
	{Paths: paths(runtimePath + "/taskqueue"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "Handle", Kind: RunsTask, Args: roles(NoRole, NoRole, Callback)},
		{Names: "OnFailure", Kind: RunsTask, Args: roles(Callback)},
		{Names: "Queue.Migrate", Effects: DatabaseSetup},
		{Names: "Queue.Run", Effects: Unknown | ServesRequests},
	}},
}
