package partner

import (
	"example.com/fixtures/cfg_1/generic_env/envx"
	"net/http"
	"time"
)

func New() *http.Client {
	return &http.Client{Timeout: envx.Get("TIMEOUT", time.Second, time.ParseDuration)} // want "R-RES-CFG-1"
}
