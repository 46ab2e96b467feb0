// Client factories with and without a timeout.

package httpx

import (
	"net/http"
	"time"
)

func Pooled() *http.Client { return &http.Client{Transport: &http.Transport{MaxIdleConns: 32}} }

func Timed(limit time.Duration) *http.Client {
	hc := Pooled()
	hc.Timeout = limit
	return hc
}
