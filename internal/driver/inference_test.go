package driver_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
)

// sdkChain is a module in which c calls an SDK's interface method without importing the SDK.
const sdkChain = `
-- go.mod --
module example.com/m

go 1.27

require example.org/sdk v1.0.0

replace example.org/sdk => ./sdk
-- sdk/go.mod --
module example.org/sdk

go 1.27
-- sdk/sdk.go --
package sdk

type API interface{ Send() error }
-- b/b.go --
package b

import "example.org/sdk"

var Client sdk.API
-- c/c.go --
package c

import "example.com/m/b"

func F() error { return b.Client.Send() }
`

const sdkImplementation = `
-- sdk/remote/remote.go --
package remote

import "net/http"

type T struct{}

func (T) Send() error { _, err := http.%s; return err }
`

// inferSend returns what inference finds for the call in package c, and whether c missed the cache.
func (p *project) inferSend() (message string, isReanalyzed bool) {
	reporter := &analysis.Analyzer{Name: "reporter", Doc: "reports what Send sends", Run: func(pass *analysis.Pass) (any, error) {
		for name, object := range pass.TypesInfo.Uses {
			if function, ok := object.(*types.Func); ok {
				result := infer.GetLookup(pass)(function)
				pass.Reportf(name.Pos(), "%s %s", result.Protocol, result.Method)
				isReanalyzed = true
			}
		}
		return nil, nil
	}}
	targets, err := listing.ResolveTargets(p.Context(), p.dir, []string{"./..."})
	require.NoError(p, err)
	result, err := driver.Run(p.Context(), &listing.Request{Target: targets[0]}, driver.Config{
		Model: reporter, Cache: cache.Open(p.cacheDir, cache.DefaultLimit),
		FirstParty: func(_, module, _ string) bool { return module == "example.com/m" },
	})
	require.NoError(p, err)
	require.Empty(p, result.Failures)
	require.Len(p, result.Diagnostics(), 1)
	return strings.TrimSpace(result.Diagnostics()[0].Message), isReanalyzed
}

func TestInferenceIsInvalidatedByTheSourceThatItReads(t *testing.T) {
	p := newProject(t, sdkChain)
	for _, step := range []struct {
		name, edit, expected string
		isReanalyzed         bool
	}{
		{"the build has no implementation", fmt.Sprintf(sdkImplementation, `Get("")`), "none", true},
		{"another package imports one", "-- d/d.go --\npackage d\n\nimport _ \"example.org/sdk/remote\"\n", "HTTP GET", true},
		{"nothing changed", "", "HTTP GET", false},
		{"an unrelated body changed", "-- d/more.go --\npackage d\n\nfunc more() {}\n", "HTTP GET", false},
		{"the caller changed", "-- c/more.go --\npackage c\n", "HTTP GET", true},
		{"the implementation's body changed", fmt.Sprintf(sdkImplementation, `PostForm("", nil)`), "HTTP POST", true},
	} {
		p.writeFiles(step.edit)
		message, isReanalyzed := p.inferSend()
		assert.Equal(t, step.expected, message, step.name)
		assert.Equal(t, step.isReanalyzed, isReanalyzed, step.name)
	}
}
