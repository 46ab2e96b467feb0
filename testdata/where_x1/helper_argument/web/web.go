package web

import (
	"net/http"
	"time"
)

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

func Fetch(d Doer, url string, tries int, clock func() *time.Timer) (resp *http.Response, err error) {
	for ; tries > 0; tries-- {
		if resp, err = once(d, url, clock); err == nil {
			break
		}
	}
	return
}

func once(d Doer, url string, clock func() *time.Timer) (*http.Response, error) {
	if clock != nil {
		defer clock().Stop()
	}
	req, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return d.Do(req)
}
