// An ignore covers its line, or the statement or declaration below it, for the rule it names.

package feeds

import "net/http"

func SameLine(u string) (*http.Response, error) {
	return http.Get(u) //reslint:ignore R-RES-WHERE-1 the mesh protects this route
}

func Statement(u string, mirror bool) {
	//reslint:ignore R-RES-WHERE-1 the mesh protects this route
	if mirror {
		_, _ = http.Head(u)
		_, _ = http.Get(u)
	}
	_, _ = http.Get(u) // want "R-RES-WHERE-1"
}

// Declaration is covered as a whole.
//
//reslint:ignore R-RES-WHERE-1 the mesh protects this route
func Declaration(u string) {
	_, _ = http.Head(u)
	_, _ = http.Get(u)
}

func TrailingCoversOneLine(u string) {
	_, _ = http.Head(u) //reslint:ignore R-RES-WHERE-1 the mesh protects this route
	_, _ = http.Get(u)  // want "R-RES-WHERE-1"
}

func OtherRule(u string) (*http.Response, error) {
	//reslint:ignore R-RES-TO-X1 the download may take hours
	return http.Get(u) // want "R-RES-WHERE-1"
}
