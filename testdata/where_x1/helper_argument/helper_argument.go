package timerfactory

import (
	"net/http"
	"time"

	"example.com/fixtures/where_x1/helper_argument/web"
)

type Loader struct {
	doer  web.Doer
	tries int
	clock func() *time.Timer
}

func New(limit time.Duration, tries int) *Loader {
	return &Loader{doer: &http.Client{Timeout: limit}, tries: tries, clock: func() *time.Timer { return nil }}
}

func (l *Loader) Load(url string) (*http.Response, error) {
	return web.Fetch(l.doer, url, l.tries, l.clock)
}
