package catalog

const (
	goZeroPath = "github.com/zeromicro/go-zero"
	kratosPath = "github.com/go-kratos/kratos/v*"
)

var (
	goZeroMiddlewares = presets(preset(EnablesBreaker, 1), preset(EnablesTimeout, 1))
	goZeroDefaults    = append(presets(unknownPreset(TotalTimeout)), goZeroMiddlewares...)
	kratosDefaults    = presets(preset(TotalTimeout, 2*second))
)

// rpcClients are gRPC, Connect and the clients of service frameworks.
var rpcClients = []Library{
	{Paths: paths("google.golang.org/grpc"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewClient Dial", Kind: Constructor, Policy: Pool, Args: roles(NoRole, NestedOptions), Traits: Stateful},
		{Names: "DialContext", Kind: Constructor, Policy: Pool, Args: roles(NoRole, NoRole, NestedOptions), Traits: Stateful, Effects: Unknown},
		{Names: "WithUnaryInterceptor WithChainUnaryInterceptor", Args: roles(Interceptor), Traits: Accumulates},
		{Names: "WithDefaultServiceConfig", Args: roles(ServiceConfig), Traits: ClassifiesErrors},
		{Names: "WithDisableRetry", Presets: presets(preset(DisablesRetry, 1))},
		{Names: "ClientConn.Invoke ClientConnInterface.Invoke", Kind: OutboundCall, Args: roles(Client, Context, URL), Traits: RPC},
		{Names: "UnaryInvoker", Kind: OutboundCall, Args: roles(Context, URL), Traits: RPC | ForwardsRequest},
		{Names: "UnaryServerInfo StreamServerInfo", Kind: HandlerParam},
		{Names: "Server.Serve", Effects: Unknown | ServesRequests},
	}},
	{Paths: paths("google.golang.org/grpc/status"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Code FromError Convert", Effects: ReadsStatusCode | Pure},
	}},
	{Paths: paths("connectrpc.com/connect"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "WithInterceptors", Presets: presets(unknownPreset(Interceptor)), Traits: Accumulates},
	}},
	{Paths: paths("connectrpc.com/connect/v2"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Client"},
		{Names: "NewClient", Args: roles(Transport, Interceptor)},
		{Names: "Client.CallUnary Client.CallClientStream Client.CallServerStream", Kind: OutboundCall, Args: roles(Client, Context), Traits: RPC},
	}},
	{Paths: paths("connectrpc.com/connect/v2/connecthttp"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewTransport", Args: roles(Transport)},
	}},
	{Paths: paths("github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"), Policy: Timeout, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "UnaryClientInterceptor", Kind: Constructor, Args: roles(TotalTimeout)},
	}},

	{Paths: paths("github.com/go-kit/kit/transport/http"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewClient", Args: roles(Method, URL, NoRole, NoRole, NestedOptions), Traits: ProcessDefault},
		{Names: "NewExplicitClient", Args: roles(NoRole, NoRole, NestedOptions), Traits: ProcessDefault},
		{Names: "Server.ServeHTTP", Effects: Unknown},
		{Names: "SetClient", Args: roles(Client)},
		{Names: "Client.Endpoint", Kind: OutboundCall, Args: roles(Request), Traits: ReturnsFunc | BuffersBody},
	}},
	{Paths: paths("github.com/go-kit/kit/transport/grpc"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewClient", Args: roles(Client)},
		{Names: "Client.Endpoint", Kind: OutboundCall, Args: roles(Request), Traits: ReturnsFunc | RPC},
	}},
	{Paths: paths("github.com/go-kit/kit/endpoint"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Chain", Kind: Middleware, Args: roles(Callback, Callback)},
	}},

	{Paths: paths(goZeroPath + "/zrpc"), Symbols: []SymbolSpec{
		{Names: "MustNewClient NewClient", Kind: Constructor, Policy: Pool, Args: roles(DefaultedConfig, NestedOptions), Presets: goZeroDefaults, Traits: Stateful},
		{
			Names: "NewClientWithTarget", Kind: Constructor, Policy: Pool, Args: roles(NoRole, NestedOptions),
			Presets: append(presets(preset(TotalTimeout, 2*second)), goZeroMiddlewares...), Traits: Stateful,
		},
		{Names: "RpcClientConf.Timeout", Args: roles(TotalTimeout), Traits: Milliseconds},
		{Names: "RpcClientConf.Middlewares", Args: roles(DefaultedConfig), Presets: goZeroMiddlewares},
		{Names: "RpcClient.Conn", Args: roles(NestedOptions), Presets: goZeroDefaults, Effects: Pure},
	}},
	{Paths: paths(goZeroPath + "/zrpc/internal"), Symbols: []SymbolSpec{
		{Names: "Client"},
		{Names: "Client.Conn", Args: roles(NestedOptions), Presets: goZeroDefaults, Effects: Pure},
		{Names: "ClientMiddlewaresConf.Breaker", Args: roles(EnablesBreaker)},
		{Names: "ClientMiddlewaresConf.Timeout", Args: roles(EnablesTimeout)},
	}},
	{Paths: paths(goZeroPath + "/rest/httpc"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Do", Kind: OutboundCall, Args: roles(Context, Method, URL), Traits: ProcessDefault},
		{Names: "DoRequest", Kind: OutboundCall, Args: roles(Request), Traits: ProcessDefault},
		{Names: "Service"},
		{Names: "NewService", Kind: Constructor, Presets: presets(preset(EnablesBreaker, 1))},
		{Names: "NewServiceWithClient", Kind: Constructor, Args: roles(NoRole, Transport), Presets: presets(preset(EnablesBreaker, 1))},
		{Names: "Service.Do", Kind: OutboundCall, Args: roles(Client, Context, Method, URL)},
		{Names: "Service.DoRequest", Kind: OutboundCall, Args: roles(Client, Request)},
	}},
	{Paths: paths(goZeroPath + "/core/breaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Breaker", Kind: PolicyType, Traits: Stateful},
		{Names: "NewBreaker", Kind: Constructor, Traits: Stateful},
		{Names: "Breaker.Allow Breaker.AllowCtx", Kind: AcquiresPermit, Args: roles(NestedOptions)},
		{Names: "Breaker.Do", Kind: Executor, Args: roles(NestedOptions, Callback)},
		{Names: "Breaker.DoCtx", Kind: Executor, Args: roles(NestedOptions, Context, Callback)},
		{Names: "Breaker.DoWithAcceptable", Kind: Executor, Args: roles(NestedOptions, Callback, SuccessPredicate)},
		{Names: "Breaker.DoWithAcceptableCtx", Kind: Executor, Args: roles(NestedOptions, Context, Callback, SuccessPredicate)},
		{Names: "Breaker.DoWithFallback Breaker.DoWithFallbackAcceptable", Kind: Executor, Args: roles(NestedOptions, Callback, FallbackFunc, SuccessPredicate)},
		{
			Names: "Breaker.DoWithFallbackCtx Breaker.DoWithFallbackAcceptableCtx", Kind: Executor,
			Args: roles(NestedOptions, Context, Callback, FallbackFunc, SuccessPredicate),
		},
		{Names: "Do DoWithAcceptable", Kind: Executor, Args: roles(RegistryKey, Callback, SuccessPredicate)},
		{Names: "DoCtx DoWithAcceptableCtx", Kind: Executor, Args: roles(Context, RegistryKey, Callback, SuccessPredicate)},
		{Names: "DoWithFallback DoWithFallbackAcceptable", Kind: Executor, Args: roles(RegistryKey, Callback, FallbackFunc, SuccessPredicate)},
		{Names: "DoWithFallbackCtx DoWithFallbackAcceptableCtx", Kind: Executor, Args: roles(Context, RegistryKey, Callback, FallbackFunc, SuccessPredicate)},
		{Names: "ErrServiceUnavailable", Kind: RejectionError},
	}},

	{Paths: paths(kratosPath + "/transport/grpc " + kratosPath + "/transport/http"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "WithTimeout", Args: roles(TotalTimeout)},
		{Names: "WithMiddleware", Args: roles(Interceptor), Traits: Accumulates},
	}},
	{Paths: paths(kratosPath + "/transport/grpc"), Symbols: []SymbolSpec{
		{Names: "Dial DialInsecure", Kind: Constructor, Policy: Pool, Args: roles(NoRole, NestedOptions), Presets: kratosDefaults, Traits: Stateful, Effects: Unknown},
		{Names: "WithUnaryInterceptor", Args: roles(Interceptor), Traits: Accumulates},
		{Names: "WithOptions", Args: roles(NestedOptions)},
	}},
	{Paths: paths(kratosPath + "/transport/http"), Symbols: []SymbolSpec{
		{Names: "Client"},
		{Names: "NewClient", Kind: Constructor, Args: roles(NoRole, NestedOptions), Presets: kratosDefaults},
		{Names: "WithTransport", Args: roles(Transport)},
		{Names: "Client.Invoke", Kind: OutboundCall, Args: roles(Client, Context, Method, URL), Traits: StatusIsError},
		{Names: "Client.Do", Kind: OutboundCall, Args: roles(Client, Request), Traits: StatusIsError},
	}},
	{Paths: paths(kratosPath + "/middleware/circuitbreaker"), Policy: Breaker, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Client", Kind: Constructor, Traits: Stateful | ClassifiesErrors},
		{Names: "ErrNotAllowed", Kind: RejectionError},
	}},
}
