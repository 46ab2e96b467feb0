package poolbranch

import (
	"example.com/fixtures/iso_1/unset_option/web"
	"net/http"
)

func Plain(req *http.Request) (*http.Response, error) {
	return web.New(web.Options{}).Do(req) // This call takes the shared transport
}

func Guarded(req *http.Request) (*http.Response, error) {
	return web.New(web.Options{Guarded: true}).Do(req) // want "R-RES-ISO-1"
}
