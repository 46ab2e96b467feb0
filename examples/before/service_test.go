package before_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/before"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web/webtest"
)

func start(t *testing.T) (http.Handler, *fakeprovider.Provider) {
	t.Helper()
	provider := fakeprovider.Start(0)
	t.Cleanup(provider.Close)
	service, err := before.New(provider.PaymentsURL(), provider.CustomersURL())
	require.NoError(t, err)
	return service, provider
}

func TestWorksWhileTheProviderIsWell(t *testing.T) {
	service, provider := start(t)
	status, _ := webtest.Order(service, "1", "c1")
	assert.Equal(t, http.StatusOK, status)
	assert.Eventually(t, func() bool {
		_, order := webtest.Do(service, http.MethodGet, "/orders/1", "")
		return strings.Contains(order, `"confirmed"`)
	}, time.Minute, 10*time.Millisecond)
	assert.Equal(t, map[string]int{"1": 1}, provider.Stats().Charges)

	_, price := webtest.Do(service, http.MethodGet, "/products/tea/price/USD", "")
	assert.JSONEq(t, `{"cents":495}`, price)
}

func TestChargesThriceWhenRepliesAreLost(t *testing.T) {
	service, provider := start(t)
	provider.SetMode(fakeprovider.DropResponses)
	status, _ := webtest.Order(service, "1", "c1")
	assert.Equal(t, http.StatusInternalServerError, status)
	assert.Equal(t, map[string]int{"1": 3}, provider.Stats().Charges)
}

func TestBreakerNeverOpens(t *testing.T) {
	service, provider := start(t)
	provider.SetMode(fakeprovider.Unavailable)
	for range 5 {
		webtest.Order(service, "1", "c1")
	}
	assert.Equal(t, 15, provider.Stats().Calls[fakeprovider.Unavailable])
}
