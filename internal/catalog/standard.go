package catalog

var standard = []Library{
	{Paths: paths("context"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause", Kind: DerivesContext, Policy: Timeout, Args: roles(Context, TotalTimeout)},
		{Names: "WithCancel WithCancelCause WithValue", Kind: DerivesContext, Args: roles(Context)},
		{Names: "Background TODO WithoutCancel", Kind: RootContext},
		{Names: "Canceled", Traits: CanceledError, Effects: ChecksCancellation},
		{Names: "Context.Err Cause", Effects: ChecksCancellation | Pure},
		{Names: "Context.Done", Args: roles(Context)},
		{Names: "DeadlineExceeded", Traits: DeadlineError},
		{Names: "AfterFunc", Kind: RunsAsync, Args: roles(NoRole, Callback)},
	}},
	{Paths: paths("time"), DefaultEffects: Telemetry, Symbols: []SymbolSpec{
		{Names: "Sleep After NewTimer", Kind: Sleeps, Args: roles(Delay), Effects: Waits | Telemetry},
		{Names: "Timer.Reset", Kind: Sleeps, Args: roles(NoRole, Delay), Effects: Waits | Telemetry},
		{Names: "Tick NewTicker", Args: roles(Delay), Traits: Periodic},
		{Names: "Ticker", Traits: Periodic},
		{Names: "Now Since Until", Kind: ReadsClock, Effects: UsesClock | Telemetry},
		{Names: "AfterFunc", Kind: RunsAsync, Args: roles(NoRole, Callback)},
		{Names: "Duration.Nanoseconds", Kind: ScalesNumber, Presets: presets(preset(BackoffFactor, 1))},
		{Names: "Duration.Milliseconds", Kind: ScalesNumber, Presets: presets(preset(BackoffFactor, 1/millisecond))},
		{Names: "Duration.Seconds", Kind: ScalesNumber, Presets: presets(preset(BackoffFactor, 1/second))},
		{Names: "ParseDuration", Kind: ParsesText},
	}},
	{Paths: paths("os/signal"), Symbols: []SymbolSpec{{Names: "NotifyContext", Kind: DerivesContext, Args: roles(Context)}}},
	{Paths: paths("cmp"), DefaultEffects: Pure, Symbols: []SymbolSpec{{Names: "Or", Kind: Identity}}},
	{Paths: paths("strconv"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Atoi ParseInt ParseUint ParseFloat", Kind: ParsesText},
	}},
	{Paths: paths("sync"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Once.Do", Kind: RunsOnce, Args: roles(NoRole, Callback)},
		{Names: "OnceFunc OnceValue OnceValues", Kind: RunsOnce, Args: roles(Callback), Traits: ReturnsFunc},
		{Names: "WaitGroup.Go", Kind: RunsCallback, Args: roles(NoRole, Callback)},
		{Names: "Map.Load Map.LoadOrStore", Args: roles(NoRole, RegistryKey)},
	}},
	{Paths: paths("errors github.com/pkg/errors"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "New", Kind: WrapsError},
		{Names: "Is As", Kind: TestsError},
	}},
	{Paths: paths("errors"), Symbols: []SymbolSpec{
		{Names: "Join", Kind: WrapsError},
		{Names: "AsType", Kind: TestsError},
	}},
	{Paths: paths("github.com/pkg/errors"), Symbols: []SymbolSpec{
		{Names: "Errorf Wrap Wrapf WithStack WithMessage WithMessagef", Kind: WrapsError},
	}},
	{Paths: paths("fmt"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Errorf", Kind: WrapsError},
		{Names: "Sscan Sscanf Sscanln", Kind: ParsesText},
		{Names: "Print Printf Println", Effects: Telemetry},
	}},
	{Paths: paths("io"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Seeker.Seek", Effects: ResetsBody | Pure},
		{Names: "NopCloser LimitReader TeeReader", Args: roles(Body)},
		{Names: "Reader.Read Writer.Write Copy CopyN CopyBuffer ReadAll ReadFull", Effects: Unknown},
	}},
	{Paths: paths("bytes strings"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Reader.Seek Reader.Reset", Effects: ResetsBody | Pure},
	}},
	{Paths: paths("strings"), Symbols: []SymbolSpec{{Names: "ToLower ToUpper TrimSpace", Kind: Identity}}},
	{Paths: paths("bytes"), Symbols: []SymbolSpec{{Names: "Buffer.Reset", Effects: ResetsBody | Pure}}},
	{Paths: paths("os"), Symbols: []SymbolSpec{
		{Names: "Exit", Kind: ExitsProcess},
		{Names: "Getenv LookupEnv", Effects: Pure},
		{Names: "File.Seek", Effects: ResetsBody | Unknown},
	}},
	{Paths: paths("math/rand math/rand/v2"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Int Uint32 Uint64 Float64", Kind: Nondeterministic},
	}},
	{Paths: paths("math/rand"), Symbols: []SymbolSpec{{Names: "Intn Int63 Int63n", Kind: Nondeterministic}}},
	{Paths: paths("math/rand/v2"), Symbols: []SymbolSpec{{Names: "N IntN Int64 Int64N", Kind: Nondeterministic}}},
	{Paths: paths("crypto/rand"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "Text Int", Kind: Nondeterministic},
		{Names: "Read", Kind: Nondeterministic, Traits: MutatesReceiver},
	}},
	{Paths: paths("uuid"), DefaultEffects: Pure, Symbols: []SymbolSpec{{Names: "New NewV4 NewV7", Kind: Nondeterministic}}},
	{Paths: paths("github.com/google/uuid"), DefaultEffects: Pure, Symbols: []SymbolSpec{
		{Names: "New NewString NewRandom NewUUID NewV6 NewV7", Kind: Nondeterministic},
	}},
	{Paths: paths("github.com/gofrs/uuid/v5"), DefaultEffects: Pure, Symbols: []SymbolSpec{{Names: "NewV1 NewV4 NewV6 NewV7", Kind: Nondeterministic}}},
	{Paths: paths("github.com/oklog/ulid/v2"), DefaultEffects: Pure, Symbols: []SymbolSpec{{Names: "Make", Kind: Nondeterministic}}},
	{Paths: paths("github.com/rs/xid github.com/segmentio/ksuid"), DefaultEffects: Pure, Symbols: []SymbolSpec{{Names: "New", Kind: Nondeterministic}}},
}

// packagePrefixEffects holds the effects of all packages at or below an import path.
var packagePrefixEffects = func() map[string]EffectSet {
	all := map[string]EffectSet{}
	for effects, list := range map[EffectSet]string{
		Pure: `compress container crypto encoding hash html iter maps math mime net/netip net/url path
			reflect regexp runtime slices sort sync text unicode unique golang.org/x/crypto golang.org/x/exp
			golang.org/x/text github.com/samber/lo github.com/shopspring/decimal github.com/go-playground/validator
			google.golang.org/protobuf google.golang.org/grpc/codes google.golang.org/grpc/metadata`,
		Telemetry: `log expvar go.uber.org/zap github.com/rs/zerolog github.com/sirupsen/logrus github.com/go-logr
			github.com/go-kit/log github.com/go-kit/kit/log github.com/go-kit/kit/metrics k8s.io/klog
			github.com/prometheus/client_golang/prometheus go.opentelemetry.io/otel go.opencensus.io
			github.com/opentracing/opentracing-go`,
		DatabaseAccess: `github.com/jackc github.com/lib/pq github.com/Masterminds/squirrel github.com/uptrace/bun entgo.io/ent
			gorm.io github.com/jinzhu/gorm`,
		DatabaseSetup: `gorm.io/driver github.com/golang-migrate github.com/pressly/goose`,
		Unknown:       `bufio crypto/tls`,
	} {
		for _, path := range paths(list) {
			all[path] = effects
		}
	}
	return all
}()
