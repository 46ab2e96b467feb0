package mapview_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/mapview"
)

var (
	yes, no = callmap.Layer{Cover: callmap.Yes}, callmap.Layer{Cover: callmap.No}
	once    = callmap.Bound[int64]{Known: true, Value: 1}
	service = []callmap.Package{
		{Path: "example.com/shop/bank", Dir: "bank", Calls: []callmap.Call{{
			System: "bank", Method: "POST", Callee: "Client.Do", Function: "Adapter.Pay", File: "/shop/bank/a.go", Line: 12, Column: 3,
			Timeout: callmap.Layer{Cover: callmap.Yes, Value: "5s"}, Breaker: yes, Bulkhead: yes, Retry: callmap.Layer{Cover: callmap.Yes, Value: "3 attempts"},
			Attempts: callmap.Bound[int64]{Known: true, Value: 3}, Wait: callmap.Bound[time.Duration]{Known: true, Value: 16500 * time.Millisecond}, Protected: callmap.Yes,
		}}},
		{Path: "example.com/shop/stock", Dir: "stock", Calls: []callmap.Call{
			{System: "stock", Internal: true, Function: "odd\x1b[2J", File: "/shop/stock/a.go", Line: 30},
			{
				System: "stock", Internal: true, Method: "gRPC", Function: "Reserve", File: "/shop/stock/a.go", Line: 7,
				Timeout: no, Breaker: yes, Bulkhead: no, Retry: no,
				Attempts: once, Wait: callmap.Bound[time.Duration]{Known: true, Unlimited: true}, Protected: callmap.No,
			},
		}},
	}
)

func renderMap(t *testing.T, format mapview.Format, packages []callmap.Package) string {
	var out bytes.Buffer
	require.NoError(t, mapview.Write(&out, format, packages, mapview.Options{Dir: "/shop"}))
	return out.String()
}

func TestTable(t *testing.T) {
	assert.Equal(t, `stock (internal): 0 of 2 calls fully protected, 1 unknown
  PROTECTED  METHOD   TIMEOUT  BREAKER  BULKHEAD  RETRY       ATTEMPTS  MAX WAIT   LOCATION
  no         gRPC     missing  yes      no        no          1         unlimited  stock/a.go:7 Reserve
  unknown    unknown  unknown  unknown  unknown   unknown     unknown   unknown    stock/a.go:30 odd\x1b[2J

bank (external): 1 of 1 call fully protected
  PROTECTED  METHOD   TIMEOUT  BREAKER  BULKHEAD  RETRY       ATTEMPTS  MAX WAIT   LOCATION
  yes        POST     5s       yes      yes       3 attempts  3         16.5s      bank/a.go:12 Adapter.Pay

33%: 1 of 3 calls fully protected, 1 unknown, to 2 systems
`, renderMap(t, mapview.Table, service))
}

func TestJSON(t *testing.T) {
	assert.JSONEq(t, `{"version": 1, "summary": {"calls": 1, "protected": 1, "unprotected": 0, "unknown": 0, "protectedShare": 1},
		"entryPoints": [], "unchecked": [],
		"systems": [{"name": "bank", "kind": "external", "summary": {"calls": 1, "protected": 1, "unprotected": 0, "unknown": 0, "protectedShare": 1},
		"calls": [{"method": "POST", "callee": "Client.Do", "package": "example.com/shop/bank", "function": "Adapter.Pay",
			"file": "bank/a.go", "line": 12, "column": 3, "protected": "yes",
			"timeout": {"cover": "yes", "value": "5s"}, "breaker": {"cover": "yes"}, "bulkhead": {"cover": "yes"},
			"retry": {"cover": "yes", "value": "3 attempts"}, "maxAttempts": 3, "maxWaitSeconds": 16.5}]}]}`,
		renderMap(t, mapview.JSON, service[:1]))
}

func TestJSONSpellsOutWhatIsNotANumber(t *testing.T) {
	var document struct {
		Systems []struct{ Calls []map[string]any }
	}
	require.NoError(t, json.Unmarshal([]byte(renderMap(t, mapview.JSON, service)), &document))
	calls := document.Systems[0].Calls
	assert.Equal(t, "unlimited", calls[0]["maxWaitSeconds"])
	for _, key := range []string{"method", "protected", "maxAttempts", "maxWaitSeconds"} {
		assert.Equal(t, "unknown", calls[1][key], key)
	}
}

func TestNoCallsGiveNoShare(t *testing.T) {
	assert.Contains(t, renderMap(t, mapview.Table, nil), "No outbound calls found")
	assert.JSONEq(t, `{"version": 1, "systems": [], "entryPoints": [], "unchecked": [],
		"summary": {"calls": 0, "protected": 0, "unprotected": 0, "unknown": 0, "protectedShare": null}}`,
		renderMap(t, mapview.JSON, nil))
}

func TestTheOrderOfPackagesDoesNotMatter(t *testing.T) {
	for _, format := range []mapview.Format{mapview.Table, mapview.JSON, mapview.HTML} {
		assert.Equal(t, renderMap(t, format, service), renderMap(t, format, []callmap.Package{service[1], service[0]}), format)
	}
}

func TestThePageIsTitledAfterTheModule(t *testing.T) {
	assert.Contains(t, renderMap(t, mapview.HTML, service[:1]), "<title>Outbound calls of example.com/shop</title>")
}

func TestPackagesThatEndAlikeGetTheirOwnLabels(t *testing.T) {
	var packages []callmap.Package
	for _, dir := range []string{"orders/internal/adapter/payments", "users/internal/adapter/payments", "users/internal/adapter/stock"} {
		packages = append(packages, callmap.Package{Path: "example.com/shop/" + dir, Dir: dir, Calls: service[0].Calls})
	}
	page := renderMap(t, mapview.HTML, packages)
	for _, label := range []string{">orders/…/payments<", ">users/…/payments<", ">…/adapter/stock<"} {
		assert.Contains(t, page, label)
	}
}

var checkout = callmap.Package{
	Path: "example.com/shop/api", Dir: "api",
	EntryPoints: []callmap.EntryPoint{
		{Kind: "rpc", Function: "Server.Version", File: "/shop/api/a.go", Line: 40, Binary: "example.com/shop/cmd/admin"},
		{
			Kind: "route", Route: "POST /orders", Function: "Server.Order", Package: "example.com/shop/api", File: "/shop/api/a.go", Line: 8,
			Binary: "example.com/shop/cmd/web",
			Dependencies: []callmap.Dependency{{
				System: "bank", CallCount: 2, Protected: callmap.Yes, Impact: callmap.Fails,
				Attempts: once, Wait: callmap.Bound[time.Duration]{Known: true, Value: 5 * time.Second},
			}},
		},
	},
	Unchecked: []callmap.Unchecked{{Kind: callmap.UncheckedCall, Reason: "redis", Callee: "Client.Get", Function: "Load", File: "/shop/api/a.go", Line: 21}},
}

func TestTableByEntry(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, mapview.Write(&out, mapview.Table, []callmap.Package{service[0], checkout}, mapview.Options{Dir: "/shop", Grouping: mapview.ByEntry}))
	assert.Equal(t, `POST /orders (route in cmd/web): api/a.go:8 Server.Order
  SYSTEM  CALLS  PROTECTED  ATTEMPTS  MAX WAIT  IF IT HANGS
  bank    2      yes        1         5s        fails

Entry points with no checked outbound call
  KIND              NAME            LOCATION
  rpc in cmd/admin  Server.Version  api/a.go:40

Not checked
  REASON  CODE        LOCATION
  redis   Client.Get  api/a.go:21 Load

50%: 1 of 1 call fully protected, to 1 system; not checked: 1 call (redis)
`, out.String())
}

func TestJSONListsEntryPointsAndUncheckedCode(t *testing.T) {
	var document struct {
		Summary     struct{ ProtectedShare float64 }
		EntryPoints []json.RawMessage
		Unchecked   json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(renderMap(t, mapview.JSON, []callmap.Package{service[0], checkout})), &document))
	assert.InDelta(t, 1, document.Summary.ProtectedShare, 0, "the share is that of the checked calls")
	require.Len(t, document.EntryPoints, 2)
	assert.JSONEq(t, `{"name": "POST /orders", "kind": "route", "route": "POST /orders", "binary": "example.com/shop/cmd/web",
		"package": "example.com/shop/api", "function": "Server.Order", "file": "api/a.go", "line": 8,
		"systems": [{"name": "bank", "kind": "external", "calls": 2, "protected": "yes", "maxAttempts": 1, "maxWaitSeconds": 5, "impact": "fails"}]}`,
		string(document.EntryPoints[0]))
	assert.JSONEq(t, `[{"kind": "call", "reason": "redis", "callee": "Client.Get", "function": "Load", "file": "api/a.go", "line": 21}]`, string(document.Unchecked))
}

func TestSkippedFileRulesOutFullShare(t *testing.T) {
	skipped := []callmap.Unchecked{{Kind: callmap.UncheckedFile, Reason: "build constraints", File: "/shop/prod.go"}}
	for format, fullShare := range map[mapview.Format]string{mapview.Table: "100%:", mapview.HTML: ">100%<"} {
		assert.Contains(t, renderMap(t, format, service[:1]), fullShare)
		var out bytes.Buffer
		require.NoError(t, mapview.Write(&out, format, service[:1], mapview.Options{Dir: "/shop", Skipped: skipped}))
		assert.NotContains(t, out.String(), fullShare)
		assert.Contains(t, out.String(), "1 file (build constraints)")
	}
}

func TestUnknownFormat(t *testing.T) {
	assert.ErrorContains(t, mapview.Write(io.Discard, "sarif", nil, mapview.Options{}), "use table, json or html")
}

func Benchmark500Calls(b *testing.B) {
	packages := make([]callmap.Package, 50)
	for i := range packages {
		call := service[0].Calls[0]
		call.System = strconv.Itoa(i)
		packages[i] = callmap.Package{Path: "example.com/shop/" + call.System, Calls: slices.Repeat([]callmap.Call{call}, 10)}
	}
	for _, format := range []mapview.Format{mapview.Table, mapview.JSON, mapview.HTML} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, mapview.Write(io.Discard, format, packages, mapview.Options{Dir: "/shop"}))
			}
		})
	}
}
