package after_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/after"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web/webtest"
	"github.com/reslint/reslint/runtime/taskqueue/pgtest"
)

const waitTimeout, pollInterval = time.Minute, 20 * time.Millisecond

func startProvider(t *testing.T) *fakeprovider.Provider {
	provider := fakeprovider.Start(time.Hour)
	t.Cleanup(provider.Close)
	return provider
}

func startService(t *testing.T, provider *fakeprovider.Provider, database string) *after.Service {
	t.Helper()
	t.Setenv("RESILIENCE__DEFAULTS__RETRY__INITIAL_DELAY_MS", "10")
	// No test waits for a timeout, and a loaded machine must not meet one.
	t.Setenv("RESILIENCE__DEFAULTS__TIMEOUT__CONNECT_TIMEOUT_MS", "50000")
	t.Setenv("RESILIENCE__DEFAULTS__TIMEOUT__READ_TIMEOUT_MS", "60000")
	t.Setenv("RESILIENCE__DEFAULTS__TIMEOUT__TOTAL_TIMEOUT_MS", "70000")
	service, err := after.New(t.Context(), after.Addresses{Payments: provider.PaymentsURL(), Customers: provider.CustomersURL(), Database: database})
	require.NoError(t, err)
	t.Cleanup(service.Close)
	return service
}

func getBody(service http.Handler, path string) string {
	_, body := webtest.Do(service, http.MethodGet, path, "")
	return body
}

func placeOrder(service http.Handler, id string) int {
	status, _ := webtest.Order(service, id, "c1")
	return status
}

func TestOrderIsChargedAndConfirmedOnce(t *testing.T) {
	provider := startProvider(t)
	service := startService(t, provider, "")
	for range 2 {
		assert.Equal(t, http.StatusOK, placeOrder(service, "1"))
	}
	assert.JSONEq(t, `{"id":"1","customer":"c1","sku":"tea","amountCents":450,"status":"confirmed"}`, getBody(service, "/orders/1"))
	assert.Equal(t, map[string]int{"1": 1}, provider.Stats().Charges)
	assert.Equal(t, map[string]int{"1": 1}, provider.Stats().Receipts)
}

func TestClientErrorsKeepTheBreakerClosed(t *testing.T) {
	t.Setenv("RESILIENCE__DEFAULTS__CB__MINIMUM_CALLS", "1")
	t.Setenv("RESILIENCE__DEFAULTS__CB__FAILURE_RATE_THRESHOLD", "0.1")
	service := startService(t, startProvider(t), "")
	require.Equal(t, http.StatusOK, placeOrder(service, "taken"))
	for _, test := range []struct {
		method, path, body string
		expected           int
	}{
		{http.MethodPut, "/orders/a", `{"customer":"` + fakeprovider.DeclinedCustomer + `","sku":"tea"}`, http.StatusPaymentRequired},
		{http.MethodPut, "/orders/a", `{"customer":"c1","sku":"tea"}`, http.StatusConflict},
		{http.MethodPut, "/orders/b", `{"customer":"` + fakeprovider.UnknownCustomer + `","sku":"tea"}`, http.StatusNotFound},
		{http.MethodPut, "/orders/c", `{"customer":"c1","sku":"coffee"}`, http.StatusNotFound},
		{http.MethodPut, "/orders/d", `{"customer":"..","sku":"tea"}`, http.StatusBadRequest},
		{http.MethodPut, "/orders/e", `{`, http.StatusBadRequest},
		{http.MethodPut, "/orders/taken", `{"customer":"c1","sku":"teapot"}`, http.StatusConflict},
		{http.MethodGet, "/orders/missing", "", http.StatusNotFound},
		{http.MethodGet, "/products/tea/price/XXX", "", http.StatusNotFound},
	} {
		status, body := webtest.Do(service, test.method, test.path, test.body)
		assert.Equal(t, test.expected, status, "%+v: %s", test, body)
	}
	assert.Equal(t, http.StatusOK, placeOrder(service, "next"))
}

func TestLostResponsesNeverChargeTwice(t *testing.T) {
	provider := startProvider(t)
	service := startService(t, provider, "")
	provider.SetMode(fakeprovider.DropResponses)
	assert.Equal(t, http.StatusBadGateway, placeOrder(service, "1"))
	assert.Equal(t, 3, provider.Stats().Calls[fakeprovider.DropResponses])

	provider.SetMode(fakeprovider.Healthy)
	assert.Equal(t, http.StatusOK, placeOrder(service, "1"))
	assert.Equal(t, map[string]int{"1": 1}, provider.Stats().Charges)
}

func TestOpenBreakerMeans503AndCachedPrices(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENTS__CB__HALF_OPEN_AFTER_MS", "3600000")
	provider := startProvider(t)
	service := startService(t, provider, "")
	assert.JSONEq(t, `{"cents":495,"stale":false}`, getBody(service, "/products/tea/price/USD"))

	provider.SetMode(fakeprovider.Unavailable)
	assert.Equal(t, http.StatusBadGateway, placeOrder(service, "1"))
	require.Eventually(t, func() bool { return placeOrder(service, "1") == http.StatusServiceUnavailable }, waitTimeout, pollInterval)
	calls := provider.Stats().Calls
	assert.Equal(t, http.StatusServiceUnavailable, placeOrder(service, "2"))
	assert.JSONEq(t, `{"cents":495,"stale":true}`, getBody(service, "/products/tea/price/USD"))
	status, _ := webtest.Do(service, http.MethodGet, "/products/tea/price/GBP", "")
	assert.Equal(t, http.StatusServiceUnavailable, status, "no rate is made up")
	assert.Equal(t, calls, provider.Stats().Calls)

	metrics := getBody(service, "/metrics")
	assert.Contains(t, metrics, `resilience_circuit_breaker_state{state="open",system="payments"} 1`)
	assert.Contains(t, metrics, `resilience_circuit_breaker_state{state="closed",system="customers"} 1`)
	assert.Contains(t, metrics, `resilience_bulkhead_capacity{system="customers"} 0`)
}

func TestFullBulkheadMeans503(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENTS__BULKHEAD__MAX_CONCURRENT", "1")
	t.Setenv("RESILIENCE__PAYMENTS__BULKHEAD__QUEUE_LIMIT", "0")
	var blocked sync.WaitGroup
	t.Cleanup(blocked.Wait)
	provider := startProvider(t)
	service := startService(t, provider, "")
	provider.SetMode(fakeprovider.Slow)
	blocked.Go(func() { placeOrder(service, "1") })
	require.Eventually(t, func() bool { return provider.Stats().Calls[fakeprovider.Slow] == 1 }, waitTimeout, pollInterval)
	assert.Equal(t, http.StatusServiceUnavailable, placeOrder(service, "2"))
}

func TestReadinessReportsEachSystemFromACache(t *testing.T) {
	provider := startProvider(t)
	service := startService(t, provider, "")
	provider.SetMode(fakeprovider.Unavailable)
	require.Eventually(t, func() bool { return !strings.Contains(getBody(service, "/readyz"), "unknown") }, waitTimeout, pollInterval)
	for range 3 {
		status, body := webtest.Do(service, http.MethodGet, "/readyz", "")
		assert.Equal(t, http.StatusOK, status)
		assert.Contains(t, body, `"system":"payments","status":"down"`)
		assert.Contains(t, body, `"system":"customers","status":"up"`)
	}
	assert.Equal(t, 1, provider.Stats().Calls[fakeprovider.Unavailable])
}

func TestBadSettingStopsStartUp(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENT__RETRY__MAX_ATTEMPTS", "2")
	_, err := after.New(t.Context(), after.Addresses{})
	assert.ErrorContains(t, err, "RESILIENCE__PAYMENT__RETRY__MAX_ATTEMPTS")
}

// runWorkers runs the service's task queue until stop is called.
func runWorkers(t *testing.T, service *after.Service) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() { assert.NoError(t, service.Work(ctx)) })
	stop = func() {
		cancel()
		worker.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func TestConfirmationOutlivesAnOutageAndARestart(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENTS__CB__MINIMUM_CALLS", "2")
	t.Setenv("RESILIENCE__TASKS__INITIAL_DELAY_MS", "100")
	database, provider := pgtest.New(t), startProvider(t)
	waitForBody := func(service http.Handler, path, expected string) {
		require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Contains(t, getBody(service, path), expected) }, waitTimeout, pollInterval)
	}

	// Through another replica, so that the worker's breaker sees only failures.
	require.Equal(t, http.StatusOK, placeOrder(startService(t, provider, database.URL), "1"))
	first := startService(t, provider, database.URL)
	provider.SetMode(fakeprovider.DropResponses)
	stop := runWorkers(t, first)
	waitForBody(first, "/metrics", `resilience_task_queue_depth{kind="confirm_order",schema="taskqueue",state="postponed"} 1`)
	assert.Contains(t, getBody(first, "/orders/1"), `"paid"`)
	stop()
	first.Close()
	assert.Contains(t, getBody(first, "/readyz"), "the database is down")

	provider.SetMode(fakeprovider.Healthy)
	second := startService(t, provider, database.URL)
	runWorkers(t, second)
	waitForBody(second, "/orders/1", `"confirmed"`)
	assert.Equal(t, map[string]int{"1": 1}, provider.Stats().Receipts)
}

func TestClientOfTheDirectoryAppliesItsPolicy(t *testing.T) {
	t.Setenv("RESILIENCE__CUSTOMERS__RETRY__INITIAL_DELAY_MS", "10")
	t.Setenv("RESILIENCE__CUSTOMERS__CB__MINIMUM_CALLS", "3")
	t.Setenv("RESILIENCE__CUSTOMERS__CB__HALF_OPEN_AFTER_MS", "3600000")
	provider := startProvider(t)
	provider.SetMode(fakeprovider.Unavailable)
	// Only the payments server has faults, so here it serves as the directory.
	service, err := after.New(t.Context(), after.Addresses{Payments: provider.PaymentsURL(), Customers: provider.PaymentsURL()})
	require.NoError(t, err)

	assert.Equal(t, http.StatusBadGateway, placeOrder(service, "retried"))
	assert.Equal(t, http.StatusServiceUnavailable, placeOrder(service, "rejected"))
	assert.Equal(t, 3, provider.Stats().Calls[fakeprovider.Unavailable])
	assert.Contains(t, getBody(service, "/metrics"), `resilience_circuit_breaker_state{state="open",system="customers"} 1`)
}
