package catalog

var limiters = []Library{
	{Paths: paths("golang.org/x/sync/semaphore"), Policy: Bulkhead, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Weighted", Kind: PolicyType, Traits: Stateful | GenericSemaphore},
		{Names: "NewWeighted", Kind: Constructor, Args: roles(MaxConcurrency), Traits: Stateful | GenericSemaphore},
		{Names: "Weighted.Acquire Weighted.TryAcquire", Kind: AcquiresPermit, Args: roles(NestedOptions), Traits: GenericSemaphore},
		{Names: "Weighted.Release", Kind: ReleasesPermit, Args: roles(NestedOptions)},
	}},
	{Paths: paths("github.com/eapache/go-resiliency/semaphore"), Policy: Bulkhead, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Semaphore", Kind: PolicyType, Traits: Stateful | GenericSemaphore},
		{Names: "New", Kind: Constructor, Args: roles(MaxConcurrency, Threshold), Traits: Stateful | GenericSemaphore},
		{Names: "Semaphore.Acquire", Kind: AcquiresPermit, Args: roles(NestedOptions), Traits: GenericSemaphore},
		{Names: "Semaphore.Release", Kind: ReleasesPermit, Args: roles(NestedOptions)},
		{Names: "ErrNoTickets", Kind: RejectionError},
	}},
	{Paths: paths("github.com/eapache/go-resiliency/deadline"), Policy: Timeout, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Deadline", Kind: PolicyType},
		{Names: "New", Kind: Constructor, Args: roles(TotalTimeout)},
		{Names: "Deadline.Run", Kind: Executor, Args: roles(NestedOptions, Callback), Traits: ReturnsWithoutCancel},
		{Names: "ErrTimedOut", Traits: DeadlineError},
	}},
	{Paths: paths("golang.org/x/sync/errgroup"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Group.Go Group.TryGo", Kind: RunsCallback, Args: roles(NoRole, Callback)},
		{Names: "WithContext", Kind: DerivesContext, Args: roles(Context)},
	}},
	{Paths: paths("golang.org/x/sync/singleflight"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Group.Do Group.DoChan", Kind: RunsCallback, Args: roles(NoRole, NoRole, Callback)},
	}},
	{Paths: paths("golang.org/x/time/rate"), Policy: Limiter, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Limiter", Kind: PolicyType, Traits: Stateful},
		{Names: "NewLimiter", Kind: Constructor, Traits: Stateful},
		{Names: "Limiter.Allow Limiter.AllowN Limiter.Reserve Limiter.ReserveN", Kind: RateLimitCheck, Args: roles(NestedOptions)},
		{Names: "Limiter.Wait Limiter.WaitN", Kind: RateLimitCheck, Args: roles(NestedOptions), Effects: Waits | Pure},
	}},
	{Paths: paths("github.com/go-kit/kit/ratelimit"), Policy: Limiter, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewErroringLimiter NewDelayingLimiter", Kind: Middleware, Args: roles(NestedOptions)},
	}},

	{Paths: paths("github.com/go-chi/httprate"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "LimitAll LimitByIP LimitByRealIP", Kind: InboundRateLimiter},
		{Names: "Limit NewRateLimiter", Kind: InboundRateLimiter, Args: roles(NoRole, NoRole, NestedOptions)},
		{Names: "LimitBy", Kind: InboundRateLimiter, Args: roles(NoRole, NoRole, NoRole, NestedOptions)},
		{Names: "WithLimitCounter WithNoop", Presets: presets(preset(SharedStore, 1))},
		{Names: "WithKeyByIP WithKeyByRealIP WithKeyFuncs WithLimitHandler WithErrorHandler WithResponseHeaders"},
	}},
	{Paths: paths("github.com/labstack/echo/v4/middleware github.com/labstack/echo/v5/middleware"), Symbols: []SymbolSpec{
		{Names: "RateLimiter RateLimiterWithConfig", Kind: InboundRateLimiter, Args: roles(NestedOptions)},
		{Names: "RateLimiterConfig.Store", Args: roles(NestedOptions)},
		{Names: "NewRateLimiterMemoryStore NewRateLimiterMemoryStoreWithConfig"},
	}},
	{Paths: paths("github.com/gofiber/fiber/v2/middleware/limiter github.com/gofiber/fiber/v3/middleware/limiter"), Symbols: []SymbolSpec{
		{Names: "New", Kind: InboundRateLimiter, Args: roles(NestedOptions)},
		{Names: "Config.Storage", Args: roles(SharedStore)},
	}},
	{Paths: paths("github.com/didip/tollbooth/v5 github.com/didip/tollbooth/v6 github.com/didip/tollbooth/v7 github.com/didip/tollbooth/v8"), Symbols: []SymbolSpec{
		{Names: "LimitHandler LimitFuncHandler LimitByRequest LimitByKeys", Kind: InboundRateLimiter},
		{Names: "NewLimiter", Kind: Constructor, Policy: Limiter, Traits: Stateful, Effects: Pure},
	}},
	{
		Paths: paths("github.com/didip/tollbooth/v5/limiter github.com/didip/tollbooth/v6/limiter " +
			"github.com/didip/tollbooth/v7/limiter github.com/didip/tollbooth/v8/limiter"),
		Policy: Limiter, DefaultEffects: Pure, Symbols: []SymbolSpec{
			{Names: "Limiter", Kind: PolicyType, Traits: Stateful},
			{Names: "New", Kind: Constructor, Traits: Stateful},
			{Names: "Limiter.LimitReached", Kind: RateLimitCheck, Args: roles(NestedOptions)},
		},
	},
	{Paths: paths("github.com/didip/tollbooth/v8"), Symbols: []SymbolSpec{{Names: "HTTPMiddleware", Kind: InboundRateLimiter}}},
	{Paths: paths("github.com/ulule/limiter/v3/drivers/store/memory"), Symbols: []SymbolSpec{
		{Names: "NewStore NewStoreWithOptions", Kind: InboundRateLimiter},
	}},
}
