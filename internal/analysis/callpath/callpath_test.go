package callpath_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

const header = `package p
import ("context"; "net/http"; "time")
var _ = time.Sleep
var timed = &http.Client{Timeout: 100}
func send(ctx context.Context, c *http.Client, method string) error {
	r, _ := http.NewRequestWithContext(ctx, method, "https://example.com", nil)
	_, err := c.Do(r)
	return err
}
`

func TestComputeMaxWait(t *testing.T) {
	const retry = `for range 3 { if send(ctx, timed, "GET") == nil { break }; time.Sleep(10) }`
	for body, expected := range map[string]policy.Quantity{
		`send(ctx, timed, "GET")`:                                        policy.NewConstant(100),
		`send(ctx, http.DefaultClient, "GET")`:                           {},
		`send(context.Background(), http.DefaultClient, "GET")`:          {State: policy.Unlimited},
		`ctx, _ = context.WithTimeout(ctx, 40); send(ctx, timed, "GET")`: policy.NewConstant(40),
		retry: policy.NewConstant(3*100 + 2*10),
		`ctx, _ = context.WithTimeout(ctx, 150); ` + retry: policy.NewConstant(150),
	} {
		calls := stagetest.Analyze(t, header+"func F(ctx context.Context) {"+body+"}").Calls
		require.Len(t, calls, 1)
		path, _ := calls[0].FindLeastProtectedPath()
		assert.Equal(t, expected, path.ComputeMaxWait(), body)
	}
}

func newPath(kinds catalog.PolicyKind, context summary.ExecContext) *callpath.Path {
	return &callpath.Path{Kinds: summary.FrameKinds{Policy: kinds, Context: context}, HasTimeout: summary.No}
}

func TestIsProtected(t *testing.T) {
	external, internal := ref.System{}, ref.System{IsInternal: true}
	assert.Equal(t, summary.Yes, newPath(catalog.Timeout|catalog.Breaker|catalog.Bulkhead, 0).IsProtected(external))
	assert.Equal(t, summary.No, newPath(catalog.Timeout|catalog.Breaker, 0).IsProtected(external))
	assert.Equal(t, summary.Yes, newPath(catalog.Timeout|catalog.Breaker, 0).IsProtected(internal))
	assert.Equal(t, summary.Unknown, newPath(0, summary.UnknownExecutor).IsProtected(external))

	probe, exempt := newPath(catalog.Timeout, 0), newPath(0, 0)
	probe.IsProbe, exempt.IsExempt = true, true
	assert.Equal(t, summary.Yes, probe.IsProtected(external))
	assert.Equal(t, summary.Unknown, exempt.IsProtected(external))
}

func TestLeastProtectedPathDoesNotDependOnOrder(t *testing.T) {
	weakest := newPath(catalog.Timeout, 0)
	paths := []*callpath.Path{newPath(0, summary.UnknownExecutor), weakest, newPath(catalog.Timeout|catalog.Breaker, 0)}
	for first := range paths {
		path, missing := (&callpath.Call{Paths: slices.Concat(paths[first:], paths[:first])}).FindLeastProtectedPath()
		assert.Same(t, weakest, path)
		assert.Equal(t, catalog.Breaker|catalog.Bulkhead, missing)
	}
}

func TestEquivalentPathsAreMerged(t *testing.T) {
	calls := stagetest.Analyze(t, header+`
		func A(ctx context.Context) { send(ctx, timed, "GET") }
		func B(ctx context.Context) { send(ctx, timed, "GET") }
		func C(ctx context.Context) { send(ctx, timed, "PUT") }`).Calls
	require.Len(t, calls, 1)
	var entries []string
	for _, path := range calls[0].Paths {
		entries = append(entries, path.Entry.Name+" "+path.Method)
	}
	assert.Equal(t, []string{"A GET", "C PUT"}, entries)
}

func TestRetriedCallIsWhereTheMethodBecomesKnown(t *testing.T) {
	result := stagetest.Analyze(t, header+`
		func repeat(ctx context.Context, method string) { for range 3 { if send(ctx, timed, method) == nil { break } } }
		func create(ctx context.Context) { repeat(ctx, "POST") }
		func F(ctx context.Context) { create(ctx) }`)
	methods := map[string]string{}
	for _, call := range result.RetriedCalls {
		methods[call.In.Name] = call.Method
	}
	assert.Equal(t, map[string]string{"repeat": "", "create": "POST"}, methods)
}

func TestDescribeRegion(t *testing.T) {
	regions := stagetest.Analyze(t, header+`func F(ctx context.Context) {
		ctx, _ = context.WithTimeout(ctx, 500)
		for range 3 { if send(ctx, timed, "GET") == nil { break } }
	}`).Regions
	require.Len(t, regions, 1)
	assert.True(t, regions[0].IsLoop)
	assert.True(t, regions[0].IsCancelable)
	assert.Equal(t, policy.NewConstant(500), regions[0].Deadline)
	assert.Equal(t, policy.NewConstant(3), regions[0].FindPolicy(catalog.Retry).Attempts)
	require.Len(t, regions[0].Calls, 1)
	assert.Equal(t, "GET", regions[0].Calls[0].Method)
}
