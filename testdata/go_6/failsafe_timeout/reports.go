// failsafe-go's timeout cancels the context of its execution when the callback returns. Its retry does not.

package reports

import (
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
)

func OpenUnderTimeout(client *http.Client, req *http.Request, limit time.Duration) (*http.Response, error) {
	executor := failsafe.With[*http.Response](timeout.New[*http.Response](limit))
	return executor.GetWithExecution(func(execution failsafe.Execution[*http.Response]) (*http.Response, error) { // want "R-RES-GO-6"
		return client.Do(req.WithContext(execution.Context()))
	})
}

func OpenUnderRetry(client *http.Client, req *http.Request) (*http.Response, error) {
	executor := failsafe.With[*http.Response](retrypolicy.NewWithDefaults[*http.Response]())
	return executor.GetWithExecution(func(execution failsafe.Execution[*http.Response]) (*http.Response, error) {
		return client.Do(req.WithContext(execution.Context()))
	})
}
