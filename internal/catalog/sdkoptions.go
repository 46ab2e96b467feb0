package catalog

const (
	awsPath    = "github.com/aws/aws-sdk-go-v2"
	azurePath  = "github.com/Azure/azure-sdk-for-go/sdk"
	stripePath = "github.com/stripe/stripe-go/v*"
)

// sdkOptions are the settings that change the defaults in sdks. An SDK's constructors, and the
// options that inject an HTTP client, need no row: SDKConstructor models them by their signatures.
var sdkOptions = []Library{
	{Paths: paths(awsPath + "/service/*"), Symbols: []SymbolSpec{
		{Names: "Options.RetryMaxAttempts", Args: roles(Attempts), Traits: ZeroIsDefault},
		{Names: "Options.Retryer", Args: roles(NestedOptions)},
		{Names: "Options.HTTPClient", Args: roles(Transport)},
	}},
	{Paths: paths(awsPath + "/aws"), Symbols: []SymbolSpec{
		{Names: "Config.RetryMaxAttempts", Args: roles(Attempts), Traits: ZeroIsDefault},
		{Names: "Config.Retryer", Args: roles(OptionFactory)},
		{Names: "Config.HTTPClient", Args: roles(Transport)},
		{Names: "NopRetryer", Presets: presets(preset(Attempts, 1))},
	}},
	{Paths: paths(awsPath + "/config"), Symbols: []SymbolSpec{
		{Names: "WithRetryMaxAttempts LoadOptions.RetryMaxAttempts", Args: roles(Attempts), Traits: ZeroIsDefault},
		{Names: "WithRetryer LoadOptions.Retryer", Args: roles(OptionFactory)},
		{Names: "LoadOptions.HTTPClient", Args: roles(Transport)},
	}},
	{Paths: paths(awsPath + "/aws/retry"), Symbols: []SymbolSpec{
		{Names: "NewStandard", Args: roles(SDKOptions), Presets: presets(preset(Attempts, 3))},
		{Names: "StandardOptions.MaxAttempts", Args: roles(Attempts), Traits: ZeroIsDefault},
		{Names: "StandardOptions.MaxBackoff", Args: roles(MaxDelay), Traits: ZeroIsDefault},
		{Names: "AddWithMaxAttempts", Args: roles(NestedOptions, Attempts), Traits: ZeroIsUnlimited},
		{Names: "AddWithMaxBackoffDelay", Args: roles(NestedOptions, MaxDelay)},
		{Names: "AddWithErrorCodes", Args: roles(NestedOptions)},
	}},
	{Paths: paths(awsPath + "/aws/transport/http"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "NewBuildableClient", Kind: Constructor, Policy: Pool, Traits: Stateful},
		{Names: "BuildableClient.Do", Kind: OutboundCall, Args: roles(Client, Request)},
		{Names: "BuildableClient.WithTimeout", Args: roles(NestedOptions, TotalTimeout)},
		{Names: "BuildableClient.WithReadTimeout", Args: roles(NestedOptions, ReadTimeout)},
		{Names: "BuildableClient.WithTransportOptions BuildableClient.WithDialerOptions", Args: roles(NestedOptions, SDKOptions)},
	}},

	{Paths: paths(azurePath + "/azcore/policy"), Symbols: []SymbolSpec{
		{Names: "ClientOptions.Retry", Args: roles(SDKOptions)},
		{Names: "ClientOptions.Transport", Args: roles(Transport)},
		{Names: "ClientOptions.PerCallPolicies ClientOptions.PerRetryPolicies", Presets: presets(unknownPreset(Interceptor)), Traits: Accumulates},
		{Names: "RetryOptions.MaxRetries", Args: roles(Retries), Traits: ZeroIsDefault | NegativeIsZero},
		{Names: "RetryOptions.RetryDelay", Args: roles(Delay), Traits: ZeroIsDefault | NegativeIsZero},
		{Names: "RetryOptions.MaxRetryDelay", Args: roles(MaxDelay), Traits: ZeroIsDefault},
		{Names: "RetryOptions.TryTimeout", Args: roles(TotalTimeout)},
	}},
	{Paths: paths(azurePath + "/*/* " + azurePath + "/*/*/*"), Symbols: []SymbolSpec{{Names: "*.ClientOptions", Args: roles(SDKOptions)}}},

	{Paths: paths("cloud.google.com/go/storage"), Symbols: []SymbolSpec{
		{Names: "Client.SetRetry", Args: roles(SDKOptions, SDKOptions), Traits: MutatesReceiver | SDKClient},
		{Names: "WithMaxAttempts", Args: roles(Attempts)},
		{Names: "WithMaxRetryDuration", Args: roles(MaxElapsed), Traits: ZeroIsUnlimited},
		{Names: "WithBackoff", Presets: presets(unknownPreset(Delay))},
		{Names: "WithPolicy WithErrorFunc", Traits: MayRetry},
	}},
	{Paths: paths("github.com/googleapis/gax-go/v*"), Symbols: []SymbolSpec{{Names: "WithTimeout", Args: roles(CallTimeout)}}},
	{Paths: paths("google.golang.org/api/option"), Symbols: []SymbolSpec{
		{Names: "WithGRPCConn", Args: roles(Transport)},
		{Names: "WithGRPCDialOption", Args: roles(NestedOptions)},
	}},

	{
		Paths: paths("github.com/openai/openai-go/option github.com/openai/openai-go/v*/option github.com/anthropics/anthropic-sdk-go/option"),
		Symbols: []SymbolSpec{
			{Names: "WithMaxRetries", Args: roles(Retries)},
			{Names: "WithRequestTimeout", Args: roles(TotalTimeout)},
			{Names: "WithMiddleware", Args: roles(Interceptor), Traits: Accumulates},
			{Names: "WithHeader WithHeaderAdd", Args: roles(HeaderName)},
		},
	},
	{Paths: paths("github.com/openai/openai-go/v*/option"), Symbols: []SymbolSpec{{Names: "WithMaxRetryDelay", Args: roles(MaxDelay)}}},

	{Paths: paths(stripePath), Symbols: []SymbolSpec{
		{Names: "BackendConfig.MaxNetworkRetries", Args: roles(Retries)},
		{Names: "BackendConfig.HTTPClient", Args: roles(Transport)},
		{Names: "Backends.API", Args: roles(SDKOptions)},
		{Names: "*.Params *.ListParams", Args: roles(SDKOptions)},
		{Names: "Params.Context ListParams.Context", Args: roles(Context)},
		{Names: "Params.SetIdempotencyKey", Args: roles(NestedOptions, IdempotencyKey), Traits: MutatesReceiver, Effects: Pure | UsesIdempotencyKey},
		{Names: "NewIdempotencyKey", Kind: Nondeterministic, Effects: Pure},
		{Names: "Int64 String", Kind: Identity, Effects: Pure},
	}},
	{Paths: paths(stripePath + "/client"), Symbols: []SymbolSpec{
		{Names: "API.Init", Args: roles(NoRole, NoRole, SDKOptions), Traits: MutatesReceiver | SDKClient},
	}},
	{Paths: paths(stripePath + "/*"), Symbols: []SymbolSpec{{Names: "Client.B", Args: roles(SDKOptions)}}},

	{Paths: paths("github.com/twilio/twilio-go"), Symbols: []SymbolSpec{
		{Names: "ClientParams.Client", Args: roles(SDKOptions)},
		{Names: "RestClient.SetTimeout", Args: roles(SDKOptions, TotalTimeout), Traits: MutatesReceiver | SDKClient},
	}},
	{Paths: paths("github.com/twilio/twilio-go/client"), Symbols: []SymbolSpec{
		{Names: "Client.HTTPClient", Args: roles(Transport)},
		{Names: "Client.SetTimeout", Args: roles(SDKOptions, TotalTimeout), Traits: MutatesReceiver},
	}},

	{Paths: paths("gitlab.com/gitlab-org/api/client-go gitlab.com/gitlab-org/api/client-go/v* github.com/xanzy/go-gitlab"), Symbols: []SymbolSpec{
		{Names: "WithCustomRetryMax", Args: roles(Retries)},
		{Names: "WithoutRetries", Presets: presets(preset(DisablesRetry, 1))},
		{Names: "WithCustomRetry", Traits: MayRetry},
		{Names: "WithContext", Args: roles(Context)},
	}},

	{Paths: paths("k8s.io/client-go/rest"), Symbols: []SymbolSpec{
		{Names: "Config.Timeout", Args: roles(CallTimeout)},
		{Names: "Config.Transport", Args: roles(Transport)},
		{Names: "Config.WrapTransport", Args: roles(Interceptor)},
		{Names: "Config.Wrap", Args: roles(SDKOptions, Interceptor), Traits: MutatesReceiver | Accumulates},
	}},
}
