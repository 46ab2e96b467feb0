// Production code that imports testing is checked. Only the functions that need a running test are not.

package ledger

import (
	"net/http"
	"testing"
)

func Sync(client *http.Client, request *http.Request) (*http.Response, error) {
	if testing.Testing() {
		return nil, nil
	}
	return client.Do(request) // want `R-RES-WHERE-1`
}

func Seed(t *testing.T, client *http.Client, request *http.Request) {
	if _, err := client.Do(request); err != nil {
		t.Fatal(err)
	}
}

type Fixture struct {
	t      testing.TB
	client *http.Client
}

func (f *Fixture) Reset(request *http.Request) {
	if _, err := f.client.Do(request); err != nil {
		f.t.Fatal(err)
	}
}
