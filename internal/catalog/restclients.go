package catalog

import (
	"slices"
	"strings"
)

const (
	resty2 = "github.com/go-resty/resty/v2 "
	resty3 = "resty.dev/v3 "
	req3   = "github.com/imroc/req/v3 "
)

var (
	restyBackoff  = presets(preset(Delay, 100*millisecond), preset(MaxDelay, 2*second), preset(BackoffFactor, 2))
	restyDefaults = append(presets(preset(Retries, 0)), restyBackoff...)
	reqDefaults   = presets(preset(Retries, 0), preset(Delay, 100*millisecond), preset(BackoffFactor, 1), preset(TotalTimeout, 2*minute))
)

// forEachMethod returns a copy of spec for each HTTP method, which it presets, and whose name replaces "{}" in the spec's.
func forEachMethod(spec SymbolSpec) []SymbolSpec {
	var specs []SymbolSpec
	for _, method := range HTTPMethods {
		row := spec
		row.Names, row.Presets = strings.ReplaceAll(spec.Names, "{}", method[:1]+strings.ToLower(method[1:])), verb(method)
		specs = append(specs, row)
	}
	return specs
}

// setters returns the specs of the methods of Client and of Request that set args. Either list of names may be empty.
func setters(clientMethods, requestMethods string, spec SymbolSpec) []SymbolSpec {
	newSetter := func(owner, methods string, receiver Role) SymbolSpec {
		row := spec
		for method := range strings.FieldsSeq(methods) {
			row.Names += owner + "." + method + " "
		}
		row.Args, row.Traits = append(roles(receiver), spec.Args...), spec.Traits|MutatesReceiver
		return row
	}
	return []SymbolSpec{newSetter("Client", clientMethods, NestedOptions), newSetter("Request", requestMethods, Request)}
}

// restClients build each request by chained calls on their client.
var restClients = []Library{
	{Paths: paths(resty2 + resty3 + req3), Symbols: forEachMethod(SymbolSpec{Names: "Request.{}", Kind: OutboundCall, Args: roles(Request, URL)})},
	{Paths: paths(resty2 + resty3 + req3), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Client"},
		{Names: "Client.SetTimeout", Args: roles(NestedOptions, TotalTimeout), Traits: MutatesReceiver},
		{Names: "Client.R Client.NewRequest", Args: roles(Client), Traits: BuffersBody},
		{Names: "Request.SetContext", Args: roles(Request, Context), Traits: MutatesReceiver},
		{Names: "Request.SetBody", Args: roles(Request, Body), Traits: MutatesReceiver},
		{Names: "Request.SetHeader", Args: roles(Request, HeaderName), Traits: MutatesReceiver},
		{Names: "Request.Method", Args: roles(Method)},
	}},
	{Paths: paths(resty2 + resty3), Symbols: []SymbolSpec{
		{Names: "Client.SetTransport", Args: roles(NestedOptions, Transport), Traits: MutatesReceiver},
		{Names: "Request.SetHeaderVerbatim", Args: roles(Request, HeaderName), Traits: MutatesReceiver},
		{Names: "Request.Execute", Kind: OutboundCall, Args: roles(Request, Method, URL)},
		{Names: "Request.Send", Kind: OutboundCall, Args: roles(Request)},
		{Names: "Response.StatusCode Response.Status", Kind: ReadsStatus},
	}},
	{Paths: paths(resty2 + req3), Symbols: []SymbolSpec{
		{Names: "Client.OnAfterResponse", Args: roles(NestedOptions, Hook), Traits: MutatesReceiver | Accumulates},
		{Names: "Response.IsError", Kind: ReadsStatus, Presets: failureStatuses},
		{Names: "Response.IsSuccess", Kind: ReadsStatus, Presets: successStatuses},
	}},

	{Paths: paths(resty2), Symbols: slices.Concat(
		[]SymbolSpec{
			{Names: "New NewWithLocalAddr", Kind: Constructor, Policy: Retry | Pool, Presets: restyDefaults, Traits: Stateful | ClassifiesErrors | DrainsReader},
			{Names: "NewWithClient", Kind: Constructor, Policy: Retry, Args: roles(Transport), Presets: restyDefaults, Traits: ClassifiesErrors | DrainsReader},
			{Names: "Client.RetryCount", Policy: Retry, Args: roles(Retries)},
			{Names: "Backoff", Kind: Executor, Policy: Retry, Args: roles(Callback, NestedOptions), Presets: append(presets(preset(Retries, 3)), restyBackoff...)},
			{Names: "Retries", Policy: Retry, Args: roles(Retries)},
			{Names: "WaitTime", Policy: Retry, Args: roles(Delay)},
			{Names: "MaxWaitTime", Policy: Retry, Args: roles(MaxDelay)},
			{Names: "RetryConditions", Args: roles(ErrorFilter)},
		},
		setters("SetRetryCount", "", SymbolSpec{Policy: Retry, Args: roles(Retries)}),
		setters("SetRetryWaitTime", "", SymbolSpec{Policy: Retry, Args: roles(Delay)}),
		setters("SetRetryMaxWaitTime", "", SymbolSpec{Policy: Retry, Args: roles(MaxDelay)}),
		setters("SetRetryAfter", "", SymbolSpec{Args: roles(DelayFunc)}),
		setters("AddRetryCondition", "", SymbolSpec{Args: roles(ErrorFilter)}),
		setters("AddRetryAfterErrorCondition", "", SymbolSpec{Traits: RetriesClientErrors}),
		setters("SetContentLength", "SetContentLength", SymbolSpec{Args: roles(BuffersReader)}),
	)},
	{Paths: paths(resty3), Symbols: slices.Concat(
		[]SymbolSpec{
			{
				Names: "New NewWithLocalAddr NewWithDialer NewWithTransportSettings NewWithDialerAndTransportSettings", Kind: Constructor, Policy: Retry | Pool,
				Args: roles(NestedOptions, NestedOptions), Presets: restyDefaults, Traits: Stateful | ClassifiesErrors | RetriesIdempotentMethods,
			},
			{
				Names: "NewWithClient", Kind: Constructor, Policy: Retry,
				Args: roles(Transport), Presets: restyDefaults, Traits: ClassifiesErrors | RetriesIdempotentMethods,
			},
			{Names: "TransportSettings.DialerTimeout", Args: roles(ConnectTimeout)},
			{Names: "TransportSettings.ResponseHeaderTimeout", Args: roles(ReadTimeout)},
			{
				Names: "NewCircuitBreakerCount NewCircuitBreakerRatio", Kind: Constructor, Policy: Breaker,
				Args: roles(Threshold, Threshold, OpenDuration), Traits: Stateful | ClassifiesErrors | CountsServerErrors,
			},
			{Names: "ErrCircuitBreakerOpen", Kind: RejectionError},
			{Names: "Request.WithContext Request.Clone", Args: roles(Request, Context)},
			{Names: "Response.IsStatusFailure", Kind: ReadsStatus, Presets: failureStatuses},
			{Names: "Response.IsStatusSuccess", Kind: ReadsStatus, Presets: successStatuses},
			{Names: "SSESource.Get", Effects: Unknown},
		},
		setters("SetRetryCount", "SetRetryCount", SymbolSpec{Policy: Retry, Args: roles(Retries), Traits: NegativeIsZero}),
		setters("SetRetryWaitTime", "SetRetryWaitTime", SymbolSpec{Policy: Retry, Args: roles(Delay)}),
		setters("SetRetryMaxWaitTime", "SetRetryMaxWaitTime", SymbolSpec{Policy: Retry, Args: roles(MaxDelay)}),
		setters("SetRetryDelayStrategy", "SetRetryDelayStrategy", SymbolSpec{Args: roles(DelayFunc)}),
		setters("AddRetryConditions", "AddRetryConditions SetRetryConditions", SymbolSpec{Args: roles(ErrorFilter)}),
		setters("SetRetryAllowNonIdempotent", "SetRetryAllowNonIdempotent", SymbolSpec{Args: roles(RetriesAnyMethod)}),
		setters("SetCircuitBreaker", "", SymbolSpec{Args: roles(Interceptor)}),
		setters("AddResponseMiddleware", "", SymbolSpec{Args: roles(Hook), Traits: Accumulates}),
		setters("", "SetTimeout", SymbolSpec{Args: roles(TotalTimeout)}),
		setters("", "SetMethod", SymbolSpec{Args: roles(Method)}),
		setters("", "SetURL", SymbolSpec{Args: roles(URL)}),
	)},
	{Paths: paths(req3), Symbols: slices.Concat(
		[]SymbolSpec{
			{Names: "C NewClient", Kind: Constructor, Policy: Retry | Pool, Presets: reqDefaults, Traits: Stateful | ClassifiesErrors},
			{Names: "Client.Clone", Args: roles(NestedOptions)},
			{Names: "Client.Do", Kind: OutboundCall, Args: roles(NoRole, Request)},
			{Names: "Request.Do", Kind: OutboundCall, Args: roles(Request, Context)},
			{Names: "Request.Send", Kind: OutboundCall, Args: roles(Request, Method, URL)},
			{Names: "DefaultClient Client.GetClient Client.GetTransport", Presets: presets(unknownPreset(Transport))},
			{Names: "Response.GetStatusCode Response.GetStatus", Kind: ReadsStatus},
			{Names: "Response.IsErrorState", Kind: ReadsStatus, Presets: failureStatuses},
			{Names: "Response.IsSuccessState", Kind: ReadsStatus, Presets: successStatuses},
		},
		forEachMethod(SymbolSpec{Names: "Client.{}", Args: roles(Client, URL), Traits: BuffersBody}),
		forEachMethod(SymbolSpec{Names: "Request.Must{}", Kind: OutboundCall, Args: roles(Request, URL)}),
		forEachMethod(SymbolSpec{Names: "{} Must{}", Kind: OutboundCall, Args: roles(URL)}),
		setters("SetCommonRetryCount", "SetRetryCount", SymbolSpec{Policy: Retry, Args: roles(Retries)}),
		setters("SetCommonRetryFixedInterval", "SetRetryFixedInterval", SymbolSpec{Policy: Retry, Args: roles(Delay), Presets: presets(preset(BackoffFactor, 1))}),
		setters("SetCommonRetryBackoffInterval", "SetRetryBackoffInterval",
			SymbolSpec{Policy: Retry, Args: roles(Delay, MaxDelay), Presets: presets(preset(BackoffFactor, 2))}),
		setters("SetCommonRetryInterval", "SetRetryInterval", SymbolSpec{Args: roles(DelayFunc)}),
		setters("SetCommonRetryCondition AddCommonRetryCondition", "SetRetryCondition AddRetryCondition", SymbolSpec{Args: roles(ErrorFilter)}),
		setters("WrapRoundTripFunc", "", SymbolSpec{Args: roles(Interceptor), Traits: Accumulates}),
	)},
}

var (
	successStatuses = presets(preset(MinStatus, 200), preset(MaxStatus, 299))
	failureStatuses = presets(preset(MinStatus, 400), preset(MaxStatus, 999))
)
