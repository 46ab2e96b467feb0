package pickeddelay

import (
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
)

type Rates struct {
	client *http.Client
	delays []time.Duration
}

func (r *Rates) Fetch(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return r.client.Get(url) },
		retry.DelayType(func(n uint, _ error, _ *retry.Config) time.Duration { return r.delays[n] }))
}
