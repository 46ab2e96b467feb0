package analyzers_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

var expectationPattern = regexp.MustCompile("// want `(.+)`$")

// TestSDKFixtures checks the fixtures on large libraries. Only reslint's driver reads them, since analysistest
// would compile each library. An expectation is for the rule that its directory is named for.
func TestSDKFixtures(t *testing.T) {
	root := getAbsolutePath(t, filepath.Join(fixtures, "sdks"))
	records := analyzePackages(t, analysisRequest{moduleRoot: root, patterns: []string{"./..."}, settings: config.Settings{Enable: []string{"all"}}})

	type location struct {
		file string
		line int
	}
	var lines []string
	findings, files := map[location]string{}, map[string]bool{}
	for _, r := range records {
		lines, files[r.file] = append(lines, r.String()+"\n"), true
		if strings.HasPrefix(r.file, getRuleDirectory(r.category)+"/") {
			findings[location{r.file, r.line}] = r.text
		}
	}
	assertGoldenFile(t, filepath.Join(root, "findings.golden"), lines)

	for file := range files {
		content, err := os.ReadFile(filepath.Join(root, file))
		require.NoError(t, err)
		for index, line := range strings.Split(string(content), "\n") {
			if match := expectationPattern.FindStringSubmatch(line); match != nil {
				assert.Regexp(t, match[1], findings[location{file, index + 1}], "%s:%d", file, index+1)
				delete(findings, location{file, index + 1})
			}
		}
	}
	assert.Empty(t, slices.Collect(maps.Keys(findings)), "findings with no expectation")
}

const unlistedSDK = `
-- vendor/example.org/sdk/sdk.go --
package sdk

import "net/http"

type Client struct{ maxRetries int }

type Option func(*Client)

func WithMaxRetries(count int) Option { return func(c *Client) { c.maxRetries = count } }

func WithoutRetries() Option { return WithMaxRetries(0) }

func NewClient(url string, options ...Option) *Client {
	client := &Client{maxRetries: 2}
	for _, option := range options {
		option(client)
	}
	return client
}

func (c *Client) Send() (err error) {
	for attempt := 0; attempt <= c.maxRetries; attempt++ {
		if _, err = http.Get("https://example.org"); err == nil {
			break
		}
	}
	return err
}
-- shop/shop.go --
package shop

import "example.org/sdk"

func Default(url string) error { return sdk.NewClient(url).Send() }
func Raised(url string) error { return sdk.NewClient(url, sdk.WithMaxRetries(4)).Send() }
func Disabled(url string) error { return sdk.NewClient(url, sdk.WithMaxRetries(0)).Send() }
func OtherOption(url string) error { return sdk.NewClient(url, sdk.WithoutRetries()).Send() }
func UnknownOptions(url string, options ...sdk.Option) error { return sdk.NewClient(url, options...).Send() }
func Injected(client *sdk.Client) error { return client.Send() }
`

func TestRetryOfUnlistedSDK(t *testing.T) {
	root := drivertest.CreateTree(t, drivertest.GoMod+drivertest.RequireVendored("example.org/sdk", "example.org/sdk")+unlistedSDK)

	retryPattern := regexp.MustCompile(`^Send in (\w+): .* retry=(.+) attempts=`)
	retries := map[string]string{}
	for _, r := range analyzePackages(t, analysisRequest{moduleRoot: root, patterns: []string{"./..."}}) {
		if match := retryPattern.FindStringSubmatch(r.text); match != nil {
			retries[match[1]] = match[2]
		}
	}
	assert.Equal(t, map[string]string{
		"Default": "yes(3 attempts)", "Raised": "yes(5 attempts)",
		"Disabled": "unknown", "OtherOption": "unknown", "UnknownOptions": "unknown", "Injected": "unknown",
	}, retries)
}
