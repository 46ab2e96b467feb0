package catalog

func verb(method string) []Preset { return presets(Preset{Role: Method, Text: method}) }

// verbs returns a spec for each function that is named after its HTTP method.
func verbs(prefix string, traits Trait, before ...Role) []SymbolSpec {
	row := func(name, method string, args ...Role) SymbolSpec {
		all := append(append([]Role{}, before...), args...)
		return SymbolSpec{Names: prefix + name, Kind: OutboundCall, Args: all, Presets: verb(method), Traits: traits}
	}
	return []SymbolSpec{
		row("Get", "GET", URL), row("Head", "HEAD", URL),
		row("Post", "POST", URL, NoRole, Body), row("PostForm", "POST", URL),
	}
}

var retryableDefaults = presets(preset(Retries, 4), preset(Delay, second), preset(MaxDelay, 30*second), preset(BackoffFactor, 2))

var clients = []Library{
	{Paths: paths("net/http"), Symbols: verbs("", ProcessDefault)},
	{Paths: paths("net/http"), Symbols: verbs("Client.", 0, Client)},
	{Paths: paths("net/http"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Client.Do", Kind: OutboundCall, Args: roles(Client, Request)},
		{Names: "RoundTripper.RoundTrip Transport.RoundTrip", Kind: OutboundCall, Args: roles(Client, Request), Traits: ForwardsRequest},
		{Names: "NewRequest", Args: roles(Method, URL, Body)},
		{Names: "NewRequestWithContext", Args: roles(Context, Method, URL, Body)},
		{Names: "Request.WithContext Request.Clone", Args: roles(Request, Context)},
		{Names: "Request"},
		{Names: "Request.Method", Args: roles(Method)},
		{Names: "Request.URL", Args: roles(URL)},
		{Names: "Request.Body", Args: roles(Body)},
		{Names: "Request.GetBody", Effects: ResetsBody},
		{Names: "Header.Set Header.Add", Args: roles(NestedOptions, HeaderName), Traits: MutatesReceiver},
		{Names: "Header.Get"},
		{Names: "NoBody", Traits: ProcessDefault},
		{Names: "Response.StatusCode Response.Status", Kind: ReadsStatus, Effects: ReadsStatusCode},

		{Names: "Client", Kind: Constructor},
		{Names: "Client.Timeout", Args: roles(TotalTimeout)},
		{Names: "Client.Transport", Args: roles(Transport)},
		{Names: "Transport Transport.Clone", Kind: Constructor, Policy: Pool, Traits: Stateful},
		{Names: "Transport.ResponseHeaderTimeout", Args: roles(ReadTimeout)},
		{Names: "Transport.DialContext Transport.Dial", Args: roles(NestedOptions)},
		{Names: "Transport.DisableKeepAlives", Args: roles(DisablesPooling)},
		{Names: "DefaultClient DefaultTransport", Traits: ProcessDefault},
	}},
	{Paths: paths("net"), Symbols: []SymbolSpec{
		{Names: "Dialer"},
		{Names: "Dialer.Timeout", Args: roles(ConnectTimeout)},
		{Names: "JoinHostPort SplitHostPort ParseIP", Effects: Pure},
	}},

	{Paths: paths("github.com/hashicorp/go-retryablehttp"), Policy: Retry, Symbols: verbs("Client.", BuffersBody, Client)},
	{Paths: paths("github.com/hashicorp/go-retryablehttp"), Policy: Retry, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Get", Kind: OutboundCall, Args: roles(URL), Presets: append(verb("GET"), retryableDefaults...), Traits: ProcessDefault | ClassifiesErrors},
		{Names: "Head", Kind: OutboundCall, Args: roles(URL), Presets: append(verb("HEAD"), retryableDefaults...), Traits: ProcessDefault | ClassifiesErrors},
		{Names: "Post PostForm", Kind: OutboundCall, Args: roles(URL), Presets: append(verb("POST"), retryableDefaults...), Traits: ProcessDefault | ClassifiesErrors},
		{Names: "NewClient", Kind: Constructor, Policy: Retry | Pool, Presets: retryableDefaults, Traits: Stateful | ClassifiesErrors},
		{Names: "Client", Kind: Constructor, Presets: presets(preset(Retries, 0), preset(Delay, 0), preset(BackoffFactor, 2)), Traits: ClassifiesErrors},
		{Names: "Client.Do", Kind: OutboundCall, Args: roles(Client, Request), Traits: BuffersBody},
		{Names: "Client.StandardClient RoundTripper.Client", Args: roles(Transport)},
		{Names: "RoundTripper"},
		{Names: "Client.HTTPClient", Args: roles(Transport)},
		{Names: "Client.RetryMax", Args: roles(Retries)},
		{Names: "Client.RetryWaitMin", Args: roles(Delay)},
		{Names: "Client.RetryWaitMax", Args: roles(MaxDelay)},
		{Names: "Client.Backoff", Args: roles(DelayFunc)},
		{Names: "Client.CheckRetry", Args: roles(ErrorFilter)},
		{Names: "DefaultRetryPolicy ErrorPropagatedRetryPolicy", Traits: ProcessDefault},
		{Names: "DefaultBackoff", Presets: presets(preset(BackoffFactor, 2))},
		{Names: "NewRequest", Args: roles(Method, URL, Body), Traits: BuffersBody},
		{Names: "NewRequestWithContext", Args: roles(Context, Method, URL, Body), Traits: BuffersBody},
		{Names: "FromRequest", Args: roles(Request), Traits: BuffersBody},
		{Names: "Request.WithContext", Args: roles(Request, Context)},
	}},
	{Paths: paths("github.com/hashicorp/go-cleanhttp"), Policy: Pool, DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "DefaultPooledClient DefaultPooledTransport", Kind: Constructor, Traits: Stateful},
		{Names: "DefaultClient DefaultTransport", Kind: Constructor},
	}},

	// These add headers or telemetry to a transport, and no protection.
	{Paths: paths("go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"), DefaultEffects: Telemetry, Symbols: []SymbolSpec{
		{Names: "NewTransport", Args: roles(Transport)},
	}},
	{Paths: paths("golang.org/x/oauth2"), Symbols: []SymbolSpec{
		{Names: "Transport"},
		{Names: "Transport.Base", Args: roles(Transport)},
	}},
}

// IsIdempotentMethod reports whether a request with the HTTP method is safe to repeat.
func IsIdempotentMethod(method string) bool {
	return method != "" && method != "POST" && method != "PATCH"
}
