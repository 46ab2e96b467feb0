package failsafeservice_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/drill/failsafeservice"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web/webtest"
)

func TestPoliciesFollowTheRuntimesSettings(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENTS__RETRY__INITIAL_DELAY_MS", "10")
	t.Setenv("RESILIENCE__PAYMENTS__CB__HALF_OPEN_AFTER_MS", "3600000")
	provider := fakeprovider.Start(0)
	defer provider.Close()
	service, err := failsafeservice.New(provider.PaymentsURL(), provider.CustomersURL())
	require.NoError(t, err)

	status, body := webtest.Order(service, "paid", "c1")
	require.Equal(t, http.StatusOK, status, body)
	assert.Equal(t, map[string]int{"paid": 1}, provider.Stats().Charges)
	assert.Equal(t, map[string]int{"paid": 1}, provider.Stats().Receipts)

	provider.SetMode(fakeprovider.Unavailable)
	webtest.Order(service, "retried", "c1")
	assert.Equal(t, 3, provider.Stats().Calls[fakeprovider.Unavailable], "RETRY__MAX_ATTEMPTS")
	for index := range 20 {
		status, body = webtest.Order(service, strconv.Itoa(index), "c1")
	}
	assert.Equal(t, http.StatusBadGateway, status)
	assert.Contains(t, body, "circuit breaker open")
	assert.Equal(t, 25, provider.Stats().Calls[fakeprovider.Unavailable], "half of CB__SLIDING_WINDOW_SIZE")
}
