package resiliencetest_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencetest"
)

// bankAdapter is the code under test.
type bankAdapter struct{ client *http.Client }

func (a bankAdapter) Charge(ctx context.Context) (receipt string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://bank.test/charges", nil)
	if err != nil {
		return "", err
	}
	resp, err := a.client.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	return string(body), errors.Join(resilience.CheckStatus(resp), err)
}

func TestLostResponseDoesNotChargeTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		transport := resiliencetest.NewTransport(nil, resiliencetest.DropResponse())
		adapter := bankAdapter{transport.NewClient(resiliencetest.NewPolicy(t))}
		_, err := adapter.Charge(t.Context())
		assert.Error(t, err)
		assert.Equal(t, 1, transport.RequestCount())
	})
}

func TestFaults(t *testing.T) {
	for name, testCase := range map[string]struct {
		fault           resiliencetest.Fault
		expectedReceipt string
		expectedErr     error
		expectedCharges int
	}{
		"none":      {nil, "paid", nil, 1},
		"refused":   {resiliencetest.RefuseConnection(), "", syscall.ECONNREFUSED, 0},
		"dropped":   {resiliencetest.DropResponse(), "", syscall.ECONNRESET, 1},
		"slow":      {resiliencetest.DelayResponse(7 * time.Second), "paid", nil, 1},
		"hung":      {resiliencetest.DelayResponse(time.Hour), "", resilience.ErrTimeout, 0},
		"truncated": {resiliencetest.TruncateBody(), "pa", io.ErrUnexpectedEOF, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			chargeCount, policy := 0, resiliencetest.NewPolicy(t, "CB__MINIMUM_CALLS=1")
			transport := resiliencetest.NewTransport(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
				chargeCount++
				_, _ = io.Copy(w, req.Body)
				_, _ = io.WriteString(w, "paid")
			}), testCase.fault)
			receipt, err := bankAdapter{transport.NewClient(policy)}.Charge(t.Context())
			assert.Equal(t, testCase.expectedReceipt, receipt, name)
			assert.ErrorIs(t, err, testCase.expectedErr, name)
			assert.Equal(t, testCase.expectedCharges, chargeCount, name)
			assert.Equal(t, err != nil, policy.State() == resilience.Open, name)
		})
	}
}

func TestFaultsApplyInOrderAndThenEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		transport := resiliencetest.NewTransport(nil, resiliencetest.RefuseConnection(), resiliencetest.RespondWithStatus(503))
		resp, err := transport.NewClient(resiliencetest.NewPolicy(t)).Get("https://bank.test/balance")
		require.NoError(t, err)
		assert.NoError(t, errors.Join(resilience.CheckStatus(resp), resp.Body.Close()))
		assert.Equal(t, 3, transport.RequestCount())
	})
}

func TestOpenPolicySendsNothing(t *testing.T) {
	transport := resiliencetest.NewTransport(nil)
	_, err := bankAdapter{transport.NewClient(resiliencetest.NewOpenPolicy(t))}.Charge(t.Context())
	assert.ErrorIs(t, err, resilience.ErrOpen)
	assert.Zero(t, transport.RequestCount())
}

func TestPassThroughPolicyNeitherRetriesNorRejects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy, errTransient, runCount := resiliencetest.NewPassThroughPolicy(t), resilience.Transient(io.EOF), 0
		for range 100 {
			assert.Same(t, errTransient, resilience.DoIdempotent(t.Context(), policy, func(context.Context) error {
				runCount++
				time.Sleep(time.Minute)
				return errTransient
			}))
		}
		assert.Equal(t, 100, runCount)
	})
}
