// Well-formed directives, and text that only mentions one.

// Package feeds reads feeds.
//
//reslint:system feeds
package feeds

import (
	"net/http"
	"strings"
)

//reslint:system billing internal
type Billing struct{}

//reslint:system tax external
type Tax struct{}

//reslint:client
type Client struct{}

//reslint:protected
type Wired struct{}

// Post may be repeated. A line such as //reslint:ignore in prose is no directive.
//
//reslint:idempotent
func Post(u string) (*http.Response, error) {
	//reslint:ignore R-RES-WHERE-1 the mesh protects this route
	return http.Post(u, "text/plain", strings.NewReader("//reslint:ignore"))
}

func Get(u string) (*http.Response, error) {
	return http.Get(u) //reslint:ignore R-RES-TO-X1 the download may take hours
}

//reslint:ignore R-RES-OAS-2 the vendor publishes no specification
type Strict struct{}

func (Strict) Get(u string) (*http.Response, error) { return http.Get(u) }
