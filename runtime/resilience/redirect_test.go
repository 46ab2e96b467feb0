package resilience_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// redirectOrEcho redirects as the query says, and otherwise responds with the method and the body.
func redirectOrEcho(w http.ResponseWriter, req *http.Request) {
	if code, err := strconv.Atoi(req.URL.Query().Get("code")); err == nil {
		http.Redirect(w, req, "/target", code)
		return
	}
	body, _ := io.ReadAll(req.Body)
	_, _ = fmt.Fprintf(w, "%s %s", req.Method, body)
}

func TestRedirectNeverDropsARequestBody(t *testing.T) {
	for _, testCase := range []struct {
		method   string
		code     int
		expected string // empty if the redirect is an error
	}{
		{"POST", 301, ""}, {"POST", 302, ""}, {"PUT", 301, ""}, {"DELETE", 302, ""},
		{"POST", 303, "GET "}, {"POST", 307, "POST order"}, {"PUT", 308, "PUT order"}, {"GET", 301, "GET "},
	} {
		p := newPolicy(t, longTimeouts+opensOnFirstFailure)
		_, body, err := sendRequest(t.Context(), newProtectedClient(t, p, redirectOrEcho), testCase.method, fmt.Sprint(bankURL, "?code=", testCase.code), "order")
		assert.Equal(t, testCase.expected, body, "%+v", testCase)
		if status := new(resilience.StatusError); testCase.expected == "" && assert.ErrorAs(t, err, &status) {
			assert.Equal(t, testCase.code, status.Code)
			assert.ErrorContains(t, err, "would replace the "+testCase.method+" with a GET")
		}
		assert.Equal(t, resilience.Closed, p.State())
	}
}

func TestRedirectThatAnotherClientFollowedWithAGetIsAnError(t *testing.T) {
	client := httptest.NewTestServer(t, http.HandlerFunc(redirectOrEcho)).Client()
	for code, expected := range map[int]error{302: &resilience.StatusError{Code: 302}, 303: nil, 307: nil} {
		resp, err := client.Post(fmt.Sprint(bankURL, "?code=", code), "text/plain", nil)
		require.NoError(t, err)
		assert.Equal(t, expected, resilience.CheckStatus(resp))
		_, err = resilience.Call(t.Context(), newPolicy(t, longTimeouts), returnResponse(resp))
		assert.Equal(t, expected, err)
		assert.NoError(t, resp.Body.Close())
	}
}

func TestRedirectThatWasNotFollowedFailsCheckStatus(t *testing.T) {
	for _, code := range []int{300, 301, 302, 303, 307, 308} {
		err := resilience.CheckStatus(newResponse(code, nil))
		assert.Equal(t, &resilience.StatusError{Code: code}, err)
		assert.Equal(t, success, measureErrorEffect(t, err))
	}
}

func TestCredentialsDoNotFollowARedirectToAnotherOrigin(t *testing.T) {
	signRequests := resilience.WithTransportWrapper(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(req *http.Request) (*http.Response, error) {
			req = req.Clone(req.Context())
			req.Header.Set("X-Signature", "secret")
			return next.RoundTrip(req)
		})
	})
	for target, isSameOrigin := range map[string]bool{
		"http://BANK.test:80/next": true,
		"http://other.test/":       false,
		"http://files.bank.test/":  false,
		"http://bank.test:8080/":   false,
		"http://other.test/?to=" + url.QueryEscape("http://bank.test/back"): false,
	} {
		var received http.Header
		client := newProtectedClient(t, newPolicy(t, longTimeouts), func(w http.ResponseWriter, req *http.Request) {
			if location := req.URL.Query().Get("to"); location != "" {
				http.Redirect(w, req, location, http.StatusFound)
			} else {
				received = req.Header
			}
		}, signRequests)
		_, _, err := sendRequest(t.Context(), client, http.MethodGet, bankURL+"?key=secret&to="+url.QueryEscape(target), "",
			"X-Api-Key", "secret", "Authorization", "secret", "Cookie", "session=secret", "Range", "bytes=5-")
		require.NoError(t, err)
		assert.Equal(t, "bytes=5-", received.Get("Range"), target)
		if isSameOrigin {
			assert.Equal(t, "secret", received.Get("X-Api-Key"))
		} else {
			assert.NotContains(t, fmt.Sprint(received), "secret", target)
		}
	}
}

func TestCookieJarAppliesAfterARedirectToAnotherOrigin(t *testing.T) {
	client := newProtectedClient(t, newPolicy(t, longTimeouts), func(w http.ResponseWriter, req *http.Request) {
		if req.Host == "bank.test" {
			http.Redirect(w, req, "http://other.test/", http.StatusFound)
		} else {
			_, _ = io.WriteString(w, req.Header.Get("Cookie"))
		}
	})
	client.Jar, _ = cookiejar.New(nil)
	client.Jar.SetCookies(&url.URL{Scheme: "http", Host: "bank.test"}, []*http.Cookie{{Name: "bank", Value: "secret"}})
	client.Jar.SetCookies(&url.URL{Scheme: "http", Host: "other.test"}, []*http.Cookie{{Name: "other", Value: "1"}})
	_, body, err := sendRequest(context.Background(), client, http.MethodGet, bankURL, "")
	require.NoError(t, err)
	assert.Equal(t, "other=1", body)
}
