// The settings list this package as a raw client.

package faxapi

import "net/http"

func Fax(u string) (*http.Response, error) { return http.Post(u, "image/tiff", nil) }
