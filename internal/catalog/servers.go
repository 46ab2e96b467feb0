package catalog

var servers = []Library{
	{Paths: paths("net/http"), Symbols: []SymbolSpec{
		{Names: "ResponseWriter", Kind: HandlerParam},
		{Names: "Request.Context", Effects: Pure},
		{Names: "Flusher.Flush Hijacker.Hijack ResponseController.Flush ResponseController.Hijack", Effects: StreamsResponse | Pure},
		{
			Names:   "ListenAndServe ListenAndServeTLS Serve Server.ListenAndServe Server.ListenAndServeTLS Server.Serve",
			Effects: Unknown | ServesRequests,
		},
		{Names: "TimeoutHandler", Kind: InboundDeadline, Args: roles(NoRole, TotalTimeout)},
		{Names: "Handler.ServeHTTP HandlerFunc.ServeHTTP Server.Shutdown", Effects: Unknown},
	}},
	{Paths: paths("github.com/gin-gonic/gin"), Symbols: []SymbolSpec{
		{Names: "Context", Kind: HandlerParam},
		{Names: "Context.Stream Context.SSEvent", Effects: Unknown | StreamsResponse},
		{Names: "Engine.Run", Effects: Unknown | ServesRequests},
	}},
	{Paths: paths("github.com/labstack/echo/v4 github.com/labstack/echo/v5"), Symbols: []SymbolSpec{
		{Names: "Context", Kind: HandlerParam},
		{Names: "Response.Flush", Effects: Unknown | StreamsResponse},
		{Names: "Echo.Start", Effects: Unknown | ServesRequests},
	}},
	{Paths: paths("github.com/gofiber/fiber/v2 github.com/gofiber/fiber/v3"), Symbols: []SymbolSpec{
		{Names: "Ctx", Kind: HandlerParam},
		{Names: "App.Listen", Effects: Unknown | ServesRequests},
	}},
	{Paths: paths(goZeroPath + "/rest"), Symbols: []SymbolSpec{
		{Names: "Server.Start Server.StartWithOpts", Effects: Unknown | ServesRequests},
		{Names: "MustNewServer NewServer", Kind: InboundDeadline, Args: roles(DefaultedConfig), Presets: presets(unknownPreset(TotalTimeout))},
		{Names: "RestConf.Timeout", Kind: InboundDeadline, Args: roles(TotalTimeout), Traits: Milliseconds},
		{Names: "WithTimeout", Kind: InboundDeadline, Args: roles(TotalTimeout)},
	}},
	{Paths: paths(goZeroPath + "/zrpc"), Symbols: []SymbolSpec{
		{Names: "RpcServer.Start", Effects: Unknown | ServesRequests},
	}},
	{Paths: paths(goZeroPath + "/core/service"), Symbols: []SymbolSpec{{Names: "ServiceGroup.Start", Effects: Unknown | ServesRequests}}},
	{Paths: paths(kratosPath), Symbols: []SymbolSpec{{Names: "App.Run", Effects: Unknown | ServesRequests}}},
	{Paths: paths(kratosPath + "/transport/grpc " + kratosPath + "/transport/http"), Symbols: []SymbolSpec{
		{Names: "Server.Start", Effects: Unknown | ServesRequests},
		{Names: "NewServer", Kind: InboundDeadline, Args: roles(NestedOptions), Presets: presets(preset(TotalTimeout, second))},
		{Names: "Timeout", Kind: InboundDeadline, Args: roles(TotalTimeout)},
	}},
	{Paths: paths(kratosPath + "/transport/http"), Symbols: []SymbolSpec{{Names: "Context", Kind: HandlerParam}}},

	{Paths: paths("github.com/go-chi/chi/v5/middleware"), Symbols: []SymbolSpec{
		{Names: "Timeout", Kind: InboundDeadline, Args: roles(TotalTimeout)},
		{Names: "Throttle ThrottleBacklog ThrottleWithOpts", Kind: InboundBulkhead},
	}},
	{Paths: paths("github.com/labstack/echo/v4/middleware github.com/labstack/echo/v5/middleware"), Symbols: []SymbolSpec{
		{Names: "ContextTimeout ContextTimeoutConfig.Timeout", Kind: InboundDeadline, Args: roles(TotalTimeout)},
		{Names: "ContextTimeoutWithConfig", Kind: InboundDeadline, Args: roles(NestedOptions)},
	}},
	{Paths: paths("github.com/gofiber/fiber/v2/middleware/timeout"), Symbols: []SymbolSpec{
		{Names: "NewWithContext", Kind: InboundDeadline, Args: roles(NoRole, TotalTimeout)},
	}},
	{Paths: paths("github.com/gofiber/fiber/v3/middleware/timeout"), Symbols: []SymbolSpec{
		{Names: "New", Kind: InboundDeadline, Args: roles(NoRole, NestedOptions)},
		{Names: "Config.Timeout", Kind: InboundDeadline, Args: roles(TotalTimeout)},
	}},

	{Paths: paths("github.com/gorilla/websocket"), Symbols: []SymbolSpec{{Names: "Upgrader.Upgrade", Effects: Unknown | StreamsResponse}}},
	{Paths: paths("github.com/coder/websocket"), Symbols: []SymbolSpec{{Names: "Accept", Effects: Unknown | StreamsResponse}}},

	{Paths: paths("github.com/robfig/cron/v3"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Cron.AddFunc Cron.AddJob Cron.Schedule", Kind: SchedulesJob, Args: roles(NoRole, NoRole, Callback)},
	}},
	{Paths: paths("github.com/go-co-op/gocron/v2"), Symbols: []SymbolSpec{{Names: "NewTask", Kind: SchedulesJob, Args: roles(Callback)}}},

	{Paths: paths("github.com/spf13/cobra"), Symbols: []SymbolSpec{{Names: "Command", Kind: CLIParam}}},
	{Paths: paths("github.com/urfave/cli/v2"), Symbols: []SymbolSpec{{Names: "Context", Kind: CLIParam}}},
	{Paths: paths("github.com/urfave/cli/v3"), Symbols: []SymbolSpec{{Names: "Command", Kind: CLIParam}}},
	{Paths: paths("github.com/alecthomas/kong"), Symbols: []SymbolSpec{{Names: "Context", Kind: CLIParam}}},
	{Paths: paths("github.com/alecthomas/kingpin/v2"), Symbols: []SymbolSpec{{Names: "ParseContext", Kind: CLIParam}}},
}
