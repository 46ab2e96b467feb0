// A dot import hides the package name, not the call.

package vendors

import . "net/http"

func Exists(u string) (*Response, error) {
	return Head(u) // want "R-RES-WHERE-1"
}
