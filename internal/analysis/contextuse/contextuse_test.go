package contextuse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/contextuse"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p

import ("context"; "log/slog"; "net/http"; "time")

var _ = slog.Info

func withTimeout(ctx context.Context, run func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return run(ctx)
}

func F(parent context.Context, req *http.Request, other func(context.Context)) {
`

func TestFindIgnoredContexts(t *testing.T) {
	const (
		derive     = `ctx, cancel := context.WithTimeout(parent, time.Second); defer cancel(); `
		send       = `http.DefaultClient.Do(req); `
		derivation = "Client.Do ignores context.WithTimeout"
	)
	for name, test := range map[string]struct {
		body     string
		expected []string
	}{
		"unused":                 {derive + `_ = ctx; ` + send, []string{derivation}},
		"only logged":            {derive + `slog.InfoContext(ctx, "sending"); ` + send, []string{derivation}},
		"request copy discarded": {derive + `req.WithContext(ctx); ` + send, []string{derivation}},
		"passed to request":      {derive + `http.DefaultClient.Do(req.WithContext(ctx))`, nil},
		"used by another call":   {derive + `other(ctx); ` + send, nil},
		"derived after call":     {send + derive + `_ = ctx`, nil},
		"call in goroutine":      {derive + `_ = ctx; go func() { ` + send + ` }()`, nil},
		"callback ignores it": {
			`withTimeout(parent, func(context.Context) error { ` + send + ` return nil })`, []string{"Client.Do ignores p.withTimeout"},
		},
		"callback passes it": {
			`withTimeout(parent, func(ctx context.Context) error { http.DefaultClient.Do(req.WithContext(ctx)); return nil })`, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			analyzed := stagetest.Analyze(t, header+test.body+"}")
			require.True(t, analyzed.Code.Summarize(stagetest.FindFunc(t, analyzed, "F")).EffectSet.Has(catalog.Outbound), "the outbound call was not seen")
			var actual []string
			for _, ignored := range contextuse.FindIgnoredContexts(analyzed.Code.Summarizer) {
				actual = append(actual, ignored.Callee+" ignores "+ignored.Source)
			}
			assert.Equal(t, test.expected, actual)
		})
	}
}
