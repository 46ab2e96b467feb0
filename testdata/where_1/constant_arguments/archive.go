// A constant argument selects one branch of a helper.

package archive

import (
	"context"
	"errors"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"
)

type Archive struct {
	client *http.Client
	policy *resilience.Policy
}

func (a *Archive) send(url string, isUpload bool) (*http.Response, error) {
	if isUpload {
		return a.client.Post(url, "text/plain", nil)
	}
	return a.client.Get(url) // want "when reached from Archive.Download"
}

func (a *Archive) Download(url string) (*http.Response, error) { return a.send(url, false) }

func (a *Archive) Upload(ctx context.Context, url string) (*http.Response, error) {
	return resilience.Call(ctx, a.policy, func(context.Context) (*http.Response, error) { return a.send(url, true) })
}

func (a *Archive) fetch(url, format string) (*http.Response, error) {
	if format != "zip" {
		return nil, errors.ErrUnsupported
	}
	return a.client.Get(url) // want "when reached from Archive.Export"
}

func (a *Archive) Export(url, format string) (*http.Response, error) { return a.fetch(url, format) }
