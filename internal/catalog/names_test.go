package catalog

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAppendWordsSplitsIdentifiers(t *testing.T) {
	for text, expected := range map[string]string{
		"":                       "",
		"saveImmigrationCase":    "save immigration case",
		"HTTPServer":             "http server",
		"UserDAO":                "user dao",
		"__SQLITE_BUSY__":        "sqlite busy",
		"X-Idempotency-Key":      "x idempotency key",
		`"40P01"`:                "40 p 01",
		"isOpen, maxOpenConns ":  "is open\nmax open conns",
		"größeÜberschritten\xff": "größe überschritten",
	} {
		assert.Equal(t, expected, string(appendWords(nil, text)), "text %q", text)
	}
}

func TestHeuristicsMatchWholeWordsOnly(t *testing.T) {
	for name, test := range map[string]struct {
		match              func(string) bool
		positive, negative string // comma-separated
	}{
		"CorePackage":   {CorePackage.MatchString, "internal/core,domain/order", "internal/score,reports"},
		"HealthPath":    {HealthPath.MatchString, "/healthz,GET /v1/ping", "/shopping,/already,/deliveries/olive"},
		"Loopback":      {Loopback.MatchString, "http://localhost:80,127.0.0.1", "https://localhost.example.com"},
		"SchemaChange":  {SchemaChange.MatchString, "CREATE TABLE users", "create tablet"},
		"Repository":    {Repository.MatchString, "UserRepo,orderDAO,Datastore,BlobStorage", "Restore,StoreClient"},
		"NeutralType":   {NeutralType.MatchString, "Log,FieldLogger,MetricsInterface", "Encounter,Biometrics,Lifespan,AuditLog"},
		"HealthHandler": {HealthHandler.MatchString, "healthz,HandleHealthCheck,readyzHandler", "HealthRecord,deliver"},
		"HealthType":    {HealthType.MatchString, "HealthServer,healthchecker", "HealthcareHandler"},
		"ProbeMethod":   {ProbeMethod.MatchString, "PingContext,healthcheck,GetHealthWithResponse", "PingUser,Shipping"},
		"SetUp":         {SetUp.MatchString, "MustNewClient,Initialize,reconnect,setup,SetPolicy", "Settle,Newsletter,InitiatePayment,Dialog"},
		"LongRunning":   {LongRunning.MatchString, "Run,ListenAndServe", "Workflow,Server,Runtime"},
		"Decoding":      {Decoding.MatchString, "UnmarshalJSON,ShouldBindJSON,Sscanf", "Ready,Processor,Scanner,Upload"},
		"SDKHandle":     {SDKHandle.MatchString, "Client,PaymentsAPI", "ClientSecret,Obsession"},
		"SDKHelper":     {SDKHelper.MatchString, "WithContext,NewRequest,Close,ValidateSignature", "Withdraw,New,Newsletter,CloseAccount"},
		"BreakerWord":   {BreakerWord.MatchString, "circuitbreaker,gate pay isOpen,half_open,openedAt", "tiebreaker,stripped,pool maxOpenConns,reopenAt"},
		"LockOut":       {LockOut.MatchString, "loginGuard,SignIn,locked_out", "catalogIndex,designInfo,blockout"},
		"FailureCount":  {FailureCount.MatchString, "failures,failCount,numErrors,errcount", "failover,mirrors,dismisses"},
		"PolicyPackage": {PolicyPackage.MatchString, "example.com/gobreaker,example.com/go-resiliency/x", "example.com/linebreaker,example.com/circuitry"},
		"IsDatabaseSetupName": {
			IsDatabaseSetupName, "PingContext,AutoMigrate,runMigrations", "SaveImmigrationCase,Emigrate,Pingback,Connections",
		},
		"IsIdempotencyKey": {IsIdempotencyKey, "Idempotency-Key,IDEMPOTENCY_KEY,idempotencykey", "nonidempotent,key"},
		"IsConflict": {
			IsConflict, `database is locked,SQLITE_BUSY,"40P01",40001,ErrStaleObject,UpdateConflict`,
			"blocked,unlocked,busybox,140001,ErrDeserialization,insert into t on conflict do nothing",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for text := range strings.SplitSeq(test.positive, ",") {
				assert.True(t, test.match(text), "%q must match", text)
			}
			for text := range strings.SplitSeq(test.negative, ",") {
				assert.False(t, test.match(text), "%q must not match", text)
			}
		})
	}
}
