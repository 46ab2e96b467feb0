// A folder beside an excluded one is still checked.

package feeds

import "net/http"

func Load(u string) (*http.Response, error) {
	return http.Get(u) // want "R-RES-WHERE-1"
}
