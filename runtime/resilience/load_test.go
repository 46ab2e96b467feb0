package resilience_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

type systems struct {
	Sber         resilience.Config
	OrderService resilience.Config `resilience:"internal"`
}

func loadSystems(assignments string) (systems, error) {
	return resilience.Load[systems](resilience.FromMap(parseAssignments("RESILIENCE__", assignments)))
}

// listReportedVariables returns the variables that err lists, without their common prefix.
func listReportedVariables(t *testing.T, err error) []string {
	t.Helper()
	require.Error(t, err)
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^  RESILIENCE__(\S*):`).FindAllStringSubmatch(err.Error(), -1) {
		names = append(names, match[1])
	}
	return names
}

func TestDefaults(t *testing.T) {
	cfg := loadConfig(t, "")
	assert.Equal(t, resilience.BreakerConfig{
		SlidingWindowSize: 50, MinimumCalls: 10, FailureRateThreshold: 0.5, HalfOpenAfter: 30 * time.Second, HalfOpenAttempts: 3,
	}, cfg.Breaker)
	assert.Equal(t, resilience.RetryConfig{MaxAttempts: 3, InitialDelay: 500 * time.Millisecond}, cfg.Retry)
	assert.Equal(t, resilience.BulkheadConfig{MaxConcurrent: 10, QueueLimit: 200}, cfg.Bulkhead)
	assert.Equal(t, resilience.TimeoutConfig{Connect: time.Second, Read: 5 * time.Second, Total: 8 * time.Second}, cfg.Timeout)
}

func TestSystemOverridesSingleValues(t *testing.T) {
	s, err := loadSystems("DEFAULTS__RETRY__MAX_ATTEMPTS=2 DEFAULTS__RETRY__INITIAL_DELAY_MS=200 ORDER_SERVICE__RETRY__MAX_ATTEMPTS=5 TASKS__ANYTHING=x")
	require.NoError(t, err)
	assert.Equal(t, resilience.RetryConfig{MaxAttempts: 2, InitialDelay: 200 * time.Millisecond}, s.Sber.Retry)
	assert.Equal(t, resilience.RetryConfig{MaxAttempts: 5, InitialDelay: 200 * time.Millisecond}, s.OrderService.Retry)
}

func TestAllowedValues(t *testing.T) {
	for key, testCase := range map[string]struct{ valid, invalid string }{
		"CB__SLIDING_WINDOW_SIZE":     {valid: "10 200", invalid: "9 201 ten 10.0 99999999999999999999"},
		"CB__MINIMUM_CALLS":           {valid: "1 50", invalid: "0 51 -1"},
		"CB__FAILURE_RATE_THRESHOLD":  {valid: "0.1 1", invalid: "0.09 1.01 50 50% 0,5 NaN Inf"},
		"CB__SLOW_CALL_MS":            {valid: "0 7999", invalid: "-1 8000"},
		"CB__HALF_OPEN_AFTER_MS":      {valid: "5000 3600000", invalid: "4999 3600001 30s 9223372036854775807 18446744078710"},
		"CB__HALF_OPEN_ATTEMPTS":      {valid: "1 1000", invalid: "0 4294967297"},
		"RETRY__MAX_ATTEMPTS":         {valid: "1 5", invalid: "0 6"},
		"RETRY__INITIAL_DELAY_MS":     {valid: "10 3600000", invalid: "9 3600001"},
		"RETRY__BUDGET_PERCENT":       {valid: "0 20 100", invalid: "-1 101 20% 0.2"},
		"CB__MODE":                    {valid: "auto open closed observe OPEN", invalid: "off 1 half-open"},
		"BULKHEAD__MAX_CONCURRENT":    {valid: "1 2147483647", invalid: "0 -1"},
		"BULKHEAD__QUEUE_LIMIT":       {valid: "0 2147483647", invalid: "-1"},
		"TIMEOUT__CONNECT_TIMEOUT_MS": {valid: "50 4999", invalid: "49 5000"},
		"TIMEOUT__READ_TIMEOUT_MS":    {valid: "50 7999", invalid: "49 8000"},
		"TIMEOUT__TOTAL_TIMEOUT_MS":   {valid: "50 3600000", invalid: "0 49 3600001"},
	} {
		for _, section := range []string{"DEFAULTS", "SBER", "ORDER_SERVICE"} {
			name := section + "__" + key
			for value := range strings.FieldsSeq(testCase.valid) {
				s, err := loadSystems(name + "=" + value)
				require.NoError(t, err, "%s=%s", name, value)
				for _, cfg := range []resilience.Config{s.Sber, s.OrderService} {
					_, err = resilience.New(cfg)
					assert.NoError(t, err, "%s=%s", name, value)
				}
			}
			for _, value := range append(strings.Fields(testCase.invalid), "") {
				s, err := loadSystems(name + "=" + value)
				assert.Equal(t, []string{name}, listReportedVariables(t, err), "value %q", value)
				assert.Zero(t, s)
			}
		}
	}
}

func TestOneErrorListsEveryProblem(t *testing.T) {
	_, err := loadSystems(`DEFAULTS__RETRY__MAX_ATTEMPTS=9 SBER__TIMEOUT__READ_TIMEOUT_MS=5s SBER__RETRY__ATTEMPTS=2
		SBRE__RETRY__MAX_ATTEMPTS=2 ORDER_SERVICE__TIMEOUT__CONNECT_TIMEOUT_MS=6000 sber__retry__max_attempts=2`)
	assert.EqualError(t, err, `resilience: invalid settings:
  RESILIENCE__DEFAULTS__RETRY__MAX_ATTEMPTS: is 9, must be at most 5
  RESILIENCE__ORDER_SERVICE__TIMEOUT__CONNECT_TIMEOUT_MS: TIMEOUT__CONNECT_TIMEOUT_MS (6000) must be below TIMEOUT__READ_TIMEOUT_MS (5000)
  RESILIENCE__SBER__RETRY__ATTEMPTS: unknown key; expected one of RETRY__MAX_ATTEMPTS, RETRY__INITIAL_DELAY_MS, RETRY__BUDGET_PERCENT
  RESILIENCE__SBER__TIMEOUT__READ_TIMEOUT_MS: "5s" is not a whole number of milliseconds
  RESILIENCE__SBRE__RETRY__MAX_ATTEMPTS: unknown system; expected RESILIENCE__<SYSTEM>__<KEY> with one of DEFAULTS, SBER, ORDER_SERVICE
  RESILIENCE__sber__retry__max_attempts: must be written in upper case`)
}

func TestInheritedTimeoutsShrink(t *testing.T) {
	const connect, read, total = "__TIMEOUT__CONNECT_TIMEOUT_MS=", "__TIMEOUT__READ_TIMEOUT_MS=", "__TIMEOUT__TOTAL_TIMEOUT_MS="
	for assignments, expected := range map[string]string{
		"SBER" + total + "3000":                               "{1s 2.999s 3s}",
		"SBER" + total + "500":                                "{498ms 499ms 500ms}",
		"SBER" + read + "800":                                 "{799ms 800ms 8s}",
		"DEFAULTS" + total + "900":                            "{898ms 899ms 900ms}",
		"DEFAULTS" + read + "7000 SBER" + total + "2000":      "{1s 1.999s 2s}",
		"DEFAULTS" + total + "900 SBER" + total + "20000":     "{1s 5s 20s}",
		"SBER" + connect + "1900 SBER" + total + "2000":       "{1.9s 1.999s 2s}",
		"DEFAULTS" + connect + "4000 SBER" + total + "2000":   "{1.998s 1.999s 2s}",
		"DEFAULTS" + total + "30000 SBER" + read + "20000":    "{1s 20s 30s}",
		"ORDER_SERVICE" + total + "600 SBER" + total + "8000": "{1s 5s 8s}",
	} {
		s, err := loadSystems(assignments)
		require.NoError(t, err, assignments)
		assert.Equal(t, expected, fmt.Sprint(s.Sber.Timeout), assignments)
	}
}

func TestWrittenConflictsNameTheirVariables(t *testing.T) {
	for assignments, expected := range map[string]string{
		"SBER__TIMEOUT__READ_TIMEOUT_MS=3000 SBER__TIMEOUT__TOTAL_TIMEOUT_MS=3000":    "SBER__TIMEOUT__READ_TIMEOUT_MS SBER__TIMEOUT__TOTAL_TIMEOUT_MS",
		"SBER__TIMEOUT__CONNECT_TIMEOUT_MS=3000 SBER__TIMEOUT__TOTAL_TIMEOUT_MS=2000": "SBER__TIMEOUT__CONNECT_TIMEOUT_MS SBER__TIMEOUT__TOTAL_TIMEOUT_MS",
		"DEFAULTS__CB__MINIMUM_CALLS=40 SBER__CB__SLIDING_WINDOW_SIZE=20":             "SBER__CB__SLIDING_WINDOW_SIZE",
		"DEFAULTS__CB__SLOW_CALL_MS=4000 SBER__TIMEOUT__TOTAL_TIMEOUT_MS=2000":        "SBER__TIMEOUT__TOTAL_TIMEOUT_MS",
		"SBER__TIMEOUT__READ_TIMEOUT_MS=9000 SBER__TIMEOUT__TOTAL_TIMEOUT_MS=10s":     "SBER__TIMEOUT__TOTAL_TIMEOUT_MS",
	} {
		_, err := loadSystems(assignments)
		assert.Equal(t, strings.Fields(expected), listReportedVariables(t, err), assignments)
	}
}

func TestInternalSystemHasNoBulkheadUnlessItSetsOne(t *testing.T) {
	for assignments, expected := range map[string]resilience.BulkheadConfig{
		"":                                     {},
		"DEFAULTS__BULKHEAD__MAX_CONCURRENT=4": {},
		"ORDER_SERVICE__BULKHEAD__MAX_CONCURRENT=4": {MaxConcurrent: 4, QueueLimit: 200},
		"ORDER_SERVICE__BULKHEAD__QUEUE_LIMIT=2":    {MaxConcurrent: 10, QueueLimit: 2},
	} {
		s, err := loadSystems(assignments)
		require.NoError(t, err)
		assert.Equal(t, expected, s.OrderService.Bulkhead, assignments)
	}
}

func TestSources(t *testing.T) {
	const name = "RESILIENCE__SBER__RETRY__MAX_ATTEMPTS"
	t.Setenv(name, "4")
	attempts := func(opts ...resilience.LoadOption) int {
		s, err := resilience.Load[systems](opts...)
		require.NoError(t, err)
		return s.Sber.Retry.MaxAttempts
	}
	file := resilience.FromMap(map[string]string{"\ufeff" + name + " ": " 2\r", "HOME": "/"})
	assert.Equal(t, 4, attempts())
	assert.Equal(t, 3, attempts(resilience.FromMap(nil)))
	assert.Equal(t, 2, attempts(file))
	assert.Equal(t, 4, attempts(file, resilience.FromEnvironment()))
}

func TestSystemNames(t *testing.T) {
	s, err := resilience.Load[struct{ OrderService, SMSGateway, S3Store, OAuth, ShortURLs, CRM resilience.Config }](resilience.FromMap(nil))
	require.NoError(t, err)
	assert.Equal(t, []string{"order_service", "sms_gateway", "s3_store", "oauth", "short_urls", "crm"}, []string{
		s.OrderService.System(), s.SMSGateway.System(), s.S3Store.System(), s.OAuth.System(), s.ShortURLs.System(), s.CRM.System(),
	})
}

func getLoadError[T any]() error {
	_, err := resilience.Load[T](resilience.FromMap(nil))
	return err
}

func TestLoadRejectsOtherShapes(t *testing.T) {
	type mistagged struct {
		Sber resilience.Config `resilience:"intrenal"`
	}
	assert.ErrorContains(t, getLoadError[struct{ Tasks resilience.Config }](), "Tasks has a reserved name")
	assert.ErrorContains(t, getLoadError[struct{ Defaults resilience.Config }](), "Defaults has a reserved name")
	assert.ErrorContains(t, getLoadError[struct{ Sber *resilience.Config }](), "field Sber must be")
	assert.ErrorContains(t, getLoadError[struct{ _ resilience.Config }](), "field _ must be")
	assert.ErrorContains(t, getLoadError[struct{ Crm, CRM resilience.Config }](), "would share RESILIENCE__CRM__*")
	assert.ErrorContains(t, getLoadError[mistagged](), `unknown tag "intrenal"`)
	for _, err := range []error{getLoadError[resilience.Config](), getLoadError[*systems](), getLoadError[struct{}](), getLoadError[any]()} {
		assert.ErrorContains(t, err, "one Config field per system")
	}
}

func TestNewRejectsAConfigThatLoadDidNotMake(t *testing.T) {
	loaded := loadConfig(t, "")
	copied := resilience.Config{Breaker: loaded.Breaker, Retry: loaded.Retry, Bulkhead: loaded.Bulkhead, Timeout: loaded.Timeout}
	for _, cfg := range []resilience.Config{{}, copied} {
		_, err := resilience.New(cfg)
		assert.ErrorContains(t, err, "not loaded")
	}
	loaded.Bulkhead.MaxConcurrent, loaded.Timeout.Total = 0, time.Second
	_, err := resilience.New(loaded)
	assert.ErrorContains(t, err, "BULKHEAD__MAX_CONCURRENT: is 0")
	assert.ErrorContains(t, err, "must be below TIMEOUT__TOTAL_TIMEOUT_MS")
}

func TestImportingCompilesNoTelemetryOrDatabaseCode(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".").Output()
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"github.com/caarlos0/env/v11", "github.com/subosito/gotenv", "go.yaml.in/yaml/v3", "golang.org/x/text"},
		slices.Compact(slices.Sorted(strings.FieldsSeq(string(out)))))
}
