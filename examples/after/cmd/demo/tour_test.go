package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/after"
	"github.com/reslint/reslint/examples/fakeprovider"
)

func TestTourShowsWhatItSays(t *testing.T) {
	t.Setenv("RESILIENCE__DEFAULTS__RETRY__INITIAL_DELAY_MS", "100")
	provider := fakeprovider.Start(0)
	defer provider.Close()
	service, err := after.New(t.Context(), after.Addresses{Payments: provider.PaymentsURL(), Customers: provider.CustomersURL()})
	require.NoError(t, err)

	var out strings.Builder
	require.NoError(t, runTour(t.Context(), &out, service, provider))
	for _, expected := range []string{"this order was charged: 1", " 503 {", `"stale":true`, `state{state="open",system="payments"} 1`} {
		assert.Contains(t, out.String(), expected)
	}
}
