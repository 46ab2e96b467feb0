package resilience_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestWithProxyDecidesWhatTheDialerSees(t *testing.T) {
	errScreened := errors.New("screened")
	for expected, proxy := range map[string]func(*http.Request) (*url.URL, error){
		"proxy.test:3128": http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.test:3128"}),
		"bank.test:80":    nil,
	} {
		var dialed string
		client := resilience.NewHTTPClient(loadConfig(t, ""), resilience.WithProxy(proxy),
			resilience.WithDialer(func(_ context.Context, _, address string) (net.Conn, error) {
				dialed = address
				return nil, errScreened
			}))
		_, err := client.Get("http://bank.test/")
		require.ErrorIs(t, err, errScreened)
		assert.Equal(t, expected, dialed)
	}
}
