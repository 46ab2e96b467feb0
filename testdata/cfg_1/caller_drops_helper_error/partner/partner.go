package partner

import (
	"example.com/fixtures/cfg_1/caller_drops_helper_error/envx"
	"net/http"
)

func NewHTTP() *http.Client {
	d, _ := envx.Duration("PARTNER_TIMEOUT") // want "R-RES-CFG-1"
	return &http.Client{Timeout: d}
}
