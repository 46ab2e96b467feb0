package callmap_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/config"
)

func loadCallsByFunction(t *testing.T) map[string]callmap.Call {
	root, err := filepath.Abs("../../testdata")
	require.NoError(t, err)
	modelAnalyzer := model.New(&config.Settings{})
	calls := map[string]callmap.Call{}
	analysistest.Run(t, root, &analysis.Analyzer{
		Name: "map", Doc: "collects the map", Requires: []*analysis.Analyzer{modelAnalyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, call := range callmap.Build(pass.ResultOf[modelAnalyzer].(*model.Result).Package).Calls {
				calls[call.Function] = call
			}
			return nil, nil
		},
	}, "./callmap")
	return calls
}

func TestBuildReportsOnlyProvenProtection(t *testing.T) {
	calls := loadCallsByFunction(t)
	require.Len(t, calls, 7)

	protected := calls["Bank.Balance"]
	assert.Equal(t, "GET", protected.Method)
	assert.Equal(t, callmap.Yes, protected.Protected)
	assert.Equal(t, callmap.Layer{Cover: callmap.Yes, Value: "2s"}, protected.Timeout)
	assert.Equal(t, callmap.Layer{Cover: callmap.Yes, Value: "opens for 30s"}, protected.Breaker)
	assert.Equal(t, callmap.Layer{Cover: callmap.Yes, Value: "8 at once"}, protected.Bulkhead)
	assert.Equal(t, callmap.Bound[int64]{Known: true, Value: 3}, protected.Attempts)
	assert.Equal(t, callmap.Bound[time.Duration]{Known: true, Value: 3*2*time.Second + time.Second + 2*time.Second}, protected.Wait)

	perCall := calls["Bank.Refund"]
	assert.Equal(t, callmap.No, perCall.Protected)
	assert.Equal(t, callmap.Layer{Cover: callmap.No, Value: "made per call"}, perCall.Breaker)

	unprotected := calls["Bare"]
	assert.Equal(t, callmap.No, unprotected.Timeout.Cover)
	assert.True(t, unprotected.Wait.Unlimited)

	configured := calls["Configured"]
	assert.Equal(t, callmap.Yes, configured.Protected)
	assert.False(t, configured.Attempts.Known)
	assert.False(t, configured.Wait.Known)

	assert.Equal(t, callmap.No, calls["Ignoring"].Protected)
	assert.Equal(t, callmap.Layer{Cover: callmap.No, Value: "not passed on"}, calls["Ignoring"].Timeout)

	assert.Equal(t, callmap.Unknown, calls["Login"].Retry.Cover, "an SDK may retry by itself")
	assert.Equal(t, callmap.Unknown, calls["Meshed"].Protected)
}
