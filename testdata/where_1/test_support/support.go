// A file with a test helper, in a package that is named for tests, is test support.

package testsupport

import (
	"net/http"
	"testing"
)

func Reset(t testing.TB, url string) {
	if _, err := http.Get(url); err != nil {
		t.Fatal(err)
	}
}
