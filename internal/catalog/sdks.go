package catalog

import (
	"regexp"
	"slices"
	"sync"
)

// The keys of the specs that stand for the functions of any SDK.
const (
	// SDKConstructor is an unlisted function that returns a client or its settings. Its arguments are
	// the HTTP client that it receives, and a list of the clients and settings.
	SDKConstructor = "sdk constructor"
	// RetryLimitOption sets the retry limit of an SDK that is not in the catalog. RetryOption and
	// RetrySetter change its retry in any other way.
	RetryLimitOption = "retry limit option"
	RetryOption      = "retry option"
	RetrySetter      = "retry setter"
	// InferredRetry is the retry of such an SDK. Its arguments are the attempt limit, and the number
	// that turns the argument of a RetryLimitOption into one.
	InferredRetry = "inferred retry"
	// FrameworkBreaker is the breaker that EnablesBreaker switches.
	FrameworkBreaker = "framework breaker"
	// RequestSetter is a method of a generated request's parameters that may give it a timeout.
	RequestSetter = "request setter"
)

// SDK is a vendor's client library.
type SDK struct {
	// path matches its packages, in every major version.
	path *regexp.Regexp
	// operations and iterators match the functions that send, as "Function" or "Type.Method", among those that
	// return an error and those that do not. Any other operation is inferred from the SDK's source.
	operations, iterators *regexp.Regexp
	methods               []methodRule
	// defaults are the policies of an operation. The first entry that matches it applies.
	defaults []sdkDefaults
}

// methodRule gives the HTTP method of the operations that match names. An empty method is unknown.
type methodRule struct {
	names  *regexp.Regexp
	method string
}

type sdkDefaults struct {
	key string
	// operations matches "path.Type.Method". Nil matches every operation.
	operations *regexp.Regexp
	presets    []Preset
	traits     Trait
}

func compileWhole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }

func matches(pattern *regexp.Regexp, text string) bool {
	return pattern != nil && pattern.MatchString(text)
}

var (
	awsBackoff        = presets(preset(Delay, 2*second), preset(BackoffFactor, 2), preset(MaxDelay, 20*second))
	stainlessDefaults = presets(preset(Retries, 2), preset(Delay, 500*millisecond), preset(BackoffFactor, 2), preset(MaxDelay, 8*second))
	stripeDefaults    = []sdkDefaults{{
		key: "stripe", traits: CreatesKeyPerCall,
		presets: presets(preset(Retries, 2), preset(Delay, 500*millisecond), preset(BackoffFactor, 2), preset(MaxDelay, 5*second), preset(TotalTimeout, 80*second)),
	}}
)

var sdks = sync.OnceValue(func() []*SDK {
	stripeMethods := []methodRule{
		{compileWhole(`(\w+\.)?((Get|Retrieve|List)\w*|Search|Find|PDF|Preview|PreviewLines)`), "GET"},
		{compileWhole(`(\w+\.)?(Del|Delete|DeleteDiscount)`), "DELETE"},
		// Cancel and Detach are a DELETE for some resources. The others are a POST that is safe to repeat.
		{compileWhole(`(\w+\.)?(Cancel|Detach|Update|CreatePreview)`), ""},
		{compileWhole(`.+`), "POST"},
	}
	return []*SDK{
		{path: compileWhole(`golang\.org/x/oauth2(/clientcredentials)?`), operations: compileWhole(`Config\.(Exchange|PasswordCredentialsToken|DeviceAuth|DeviceAccessToken|Token)`)},
		{path: compileWhole(`github\.com/coreos/go-oidc/v\d+/oidc`), operations: compileWhole(`Provider\.UserInfo`)},
		{path: compileWhole(`github\.com/shurcooL/githubv4`), operations: compileWhole(`Client\.(Query|Mutate)`)},
		{path: compileWhole(`github\.com/slack-go/slack`), operations: compileWhole(`Client\.\w+|PostWebhook\w*`)},
		{path: compileWhole(`github\.com/SherClockHolmes/webpush-go`), operations: compileWhole(`SendNotification\w*`)},
		{
			path: compileWhole(`github\.com/google/go-github(/v\d+)?/github`), defaults: []sdkDefaults{{key: "github"}},
			operations: compileWhole(`\w+Service\.\w+|Client\.(Do|BareDo)`), iterators: compileWhole(`\w+Service\.\w+Iter`),
		},
		{
			path: compileWhole(`gitlab\.com/gitlab-org/api/client-go(/v\d+)?|github\.com/xanzy/go-gitlab`), operations: compileWhole(`\w+Service(Interface)?\.\w+|Client\.Do`),
			defaults: []sdkDefaults{{key: "gitlab", presets: presets(preset(Retries, 5))}},
		},
		{
			path: compileWhole(`github\.com/stripe/stripe-go/v\d+(/(client|form|webhook))?`), methods: stripeMethods, defaults: stripeDefaults,
			operations: compileWhole(`v\d\w+Service\.\w+`), iterators: compileWhole(`v\d\w+Service\.(List\w*|Search)`),
		},
		{
			// Each other package is one resource.
			path: compileWhole(`github\.com/stripe/stripe-go/v\d+/.+`), methods: stripeMethods, defaults: stripeDefaults,
			operations: compileWhole(`(Client\.)?\w+`), iterators: compileWhole(`(Client\.)?(List\w*|Search)`),
		},
		{path: compileWhole(`github\.com/aws/aws-sdk-go-v2/.+`), defaults: []sdkDefaults{
			// DynamoDB makes 4 or 10 attempts, and a default read timeout reaches one service after another.
			{key: "aws dynamodb", operations: regexp.MustCompile(`/service/dynamodb`), presets: presets(unknownPreset(Attempts)), traits: MayHaveTimeout},
			{key: "aws", presets: append(presets(preset(Attempts, 3)), awsBackoff...), traits: MayHaveTimeout},
		}},
		{path: compileWhole(`cloud\.google\.com/go/.+|google\.golang\.org/api/.+|github\.com/googleapis/gax-go/v\d+`), defaults: []sdkDefaults{
			{
				// These operations are always idempotent, and are retried until their context ends.
				key: "google storage", operations: regexp.MustCompile(`/go/storage\.(\w+Handle\.(Attrs|NewReader|NewRangeReader)|\w+Iterator\.Next)$`),
				presets: presets(forever, preset(Delay, second), preset(BackoffFactor, 2), preset(MaxDelay, 30*second)), traits: MayHaveTimeout,
			},
			{key: "google", traits: MayRetry | MayHaveTimeout},
		}},
		{path: compileWhole(`github\.com/Azure/azure-sdk-for-go/sdk/.+`), defaults: []sdkDefaults{
			// The messaging clients use AMQP, with a retry of their own.
			{key: "azure messaging", operations: regexp.MustCompile(`/sdk/messaging/`), traits: MayRetry | MayHaveTimeout},
			{key: "azure", presets: presets(preset(Retries, 3), preset(Delay, 800*millisecond), preset(BackoffFactor, 3), preset(MaxDelay, minute))},
		}},
		// OpenAI's recent versions, and some of Anthropic's operations, give up after 10 minutes.
		{path: compileWhole(`github\.com/openai/openai-go(/.+)?`), defaults: []sdkDefaults{{key: "openai", presets: stainlessDefaults, traits: MayHaveTimeout}}},
		{path: compileWhole(`github\.com/anthropics/anthropic-sdk-go(/.+)?`), defaults: []sdkDefaults{{key: "anthropic", presets: stainlessDefaults, traits: MayHaveTimeout}}},
		{path: compileWhole(`github\.com/twilio/twilio-go(/.+)?`), defaults: []sdkDefaults{{key: "twilio", presets: presets(preset(TotalTimeout, 10*second))}}},
		{
			path:     compileWhole(`k8s\.io/client-go/(kubernetes|dynamic|metadata|gentype|rest|tools/clientcmd)(/.+)?`),
			defaults: []sdkDefaults{{key: "kubernetes", presets: presets(preset(Retries, 10)), traits: RetriesOnRetryAfter}},
		},
	}
})

// sdkSpecs returns the specs that belong to no single symbol, by key.
func sdkSpecs() map[string]*SymbolSpec {
	specs := map[string]*SymbolSpec{
		SDKConstructor:   {Args: roles(Transport, SDKOptions), Traits: SDKClient},
		RetryLimitOption: {},
		RetryOption:      {},
		RetrySetter:      {Traits: MutatesReceiver | SDKClient},
		InferredRetry:    {Args: roles(Attempts), Traits: BuiltIn | ClassifiesErrors},
		FrameworkBreaker: {Traits: BuiltIn | ClassifiesErrors},
		RequestSetter:    {Args: roles(NestedOptions), Traits: MutatesReceiver},
	}
	for _, sdk := range sdks() {
		for _, defaults := range sdk.defaults {
			specs[defaults.key] = &SymbolSpec{Presets: defaults.presets, Traits: defaults.traits | BuiltIn | ClassifiesErrors}
		}
	}
	return specs
}

// ObjectStore matches the packages of object storage SDKs. A write there names its object, so repeating it is safe whatever its HTTP method.
var ObjectStore = regexp.MustCompile(`^(cloud\.google\.com/go/storage|google\.golang\.org/api/storage|github\.com/(aws/aws-sdk-go(-v2)?/(service|feature)/s3|` +
	`Azure/(azure-sdk-for-go/sdk/storage/azblob|azure-storage-blob-go)|minio/minio-go|tencentyun/cos-go-sdk-v5|aliyun/aliyun-oss-go-sdk))(/|$)`)

// sdksByPath memoizes FindSDK.
var sdksByPath sync.Map

// FindSDK returns the SDK that the package importPath belongs to, or nil.
func FindSDK(importPath string) *SDK {
	if known, ok := sdksByPath.Load(importPath); ok {
		return known.(*SDK)
	}
	var found *SDK
	if index := slices.IndexFunc(sdks(), func(sdk *SDK) bool { return sdk.path.MatchString(importPath) }); index >= 0 {
		found = sdks()[index]
	}
	sdksByPath.Store(importPath, found)
	return found
}

// HasOperation reports whether s, which may be nil, lists name, as "Function" or "Type.Method", as an outbound call.
func (s *SDK) HasOperation(name string, returnsError bool) bool {
	return s != nil && (returnsError && matches(s.operations, name) || matches(s.iterators, name))
}

// FindMethod returns the HTTP method of the operation name, which is empty if unknown, and whether s lists its methods.
func (s *SDK) FindMethod(name string) (method string, isListed bool) {
	for _, rule := range s.methods {
		if rule.names.MatchString(name) {
			return rule.method, true
		}
	}
	return "", false
}

// HasDefaults reports whether the catalog knows the built-in policies of s, which may be nil.
func (s *SDK) HasDefaults() bool { return s != nil && len(s.defaults) > 0 }

// FindDefaultsKey returns the key of the spec that holds the built-in policies of an operation, or "".
func (s *SDK) FindDefaultsKey(importPath, name string) string {
	for _, defaults := range s.defaults {
		if defaults.operations == nil || defaults.operations.MatchString(importPath+"."+name) {
			return defaults.key
		}
	}
	return ""
}

// Naming conventions of SDKs and generated clients.
var (
	// SDKClientType matches the name of a type through which an SDK sends.
	SDKClientType = compileWords(`(client(set)?|factory|service|api|interface|handle|iterator|paginator|waiter|uploader|downloader|backends?)$`)
	// SDKSettingsType matches the name of a type that configures such a client.
	SDKSettingsType = compileWords(`(options?( func)?|config|client params)$`)
	// RetryLimit matches the name of an option that sets how often an SDK retries.
	RetryLimit = compileWords(`retries|retry (max|count|limit)|max (retry|tries)$|attempts`)
	// RetrySetting matches the name of any option, setter or field that configures an SDK's retry.
	RetrySetting = compileWords(`retr(y|ies|yer|ier)|attempts|tries`)
	// RequestLimit matches the name of a field or setter of generated parameters that may give the request a timeout.
	RequestLimit = compileWords(`^((set|with) )?(timeout|context|ctx|http client|inner)$`)
)
