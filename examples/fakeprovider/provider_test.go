package fakeprovider_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/fakeprovider"
)

// postCharge returns the status of one request, or 0 when no response came.
func postCharge(t *testing.T, provider *fakeprovider.Provider, order, key string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, provider.PaymentsURL()+"/charges", strings.NewReader(`{"orderId":"`+order+`"}`))
	require.NoError(t, err)
	request.Header.Set("Idempotency-Key", key)
	request.Close = true // net/http resends a keyed request that fails on a reused connection
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	require.NoError(t, response.Body.Close())
	return response.StatusCode
}

func TestIdempotencyKey(t *testing.T) {
	provider := fakeprovider.Start(0)
	defer provider.Close()
	for range 2 {
		assert.Equal(t, http.StatusCreated, postCharge(t, provider, "keyed", "k"))
		assert.Equal(t, http.StatusCreated, postCharge(t, provider, "unkeyed", ""))
	}
	assert.Equal(t, http.StatusConflict, postCharge(t, provider, "other", "k"))
	assert.Equal(t, map[string]int{"keyed": 1, "unkeyed": 2}, provider.Stats().Charges)
	assert.Equal(t, 1, provider.Stats().CountDoubleCharges())
	assert.Equal(t, 2, provider.Stats().DeduplicatedCharges)
}

func TestModes(t *testing.T) {
	for _, test := range []struct {
		mode            fakeprovider.Mode
		status, charges int
	}{
		{fakeprovider.Healthy, http.StatusCreated, 1},
		{fakeprovider.Slow, http.StatusCreated, 1},
		{fakeprovider.Unavailable, http.StatusServiceUnavailable, 0},
		{fakeprovider.DropResponses, 0, 1},
	} {
		t.Run(string(test.mode), func(t *testing.T) {
			provider := fakeprovider.Start(10 * time.Millisecond)
			defer provider.Close()
			provider.SetMode(test.mode)
			assert.Equal(t, test.status, postCharge(t, provider, "a", ""))
			assert.Equal(t, test.charges, provider.Stats().Charges["a"])
			assert.Equal(t, map[fakeprovider.Mode]int{test.mode: 1}, provider.Stats().Calls)
		})
	}
}

func TestPartialModeFailsTheSameRequestsForASeed(t *testing.T) {
	provider := fakeprovider.Start(0)
	defer provider.Close()
	provider.SetMode(fakeprovider.Partial)
	listFailures := func(seed uint64) (indexes []int) {
		provider.SetSeed(seed)
		for index := range 200 {
			if postCharge(t, provider, "a", "") == http.StatusServiceUnavailable {
				indexes = append(indexes, index)
			}
		}
		return indexes
	}
	failures := listFailures(1)
	assert.InDelta(t, 80, len(failures), 20)
	assert.Equal(t, 200-len(failures), provider.Stats().Charges["a"])
	assert.Equal(t, failures, listFailures(1))
	assert.NotEqual(t, failures, listFailures(2))
}
