// A body shared by the attempts of a retry from another package.

package wrapper

import (
	"net/http"
	"strings"

	"example.com/fixtures/go_3/wrapper/again"
)

func Shared(hc *http.Client, target, doc string) (*http.Response, error) {
	body := strings.NewReader(doc)
	return again.Get(func() (*http.Response, error) { return hc.Post(target, "text/plain", body) }) // want "R-RES-GO-3"
}

func Rebuilt(hc *http.Client, target, doc string) (*http.Response, error) {
	return again.Get(func() (*http.Response, error) { return hc.Post(target, "text/plain", strings.NewReader(doc)) })
}
