package httpx

import (
	"net"
	"net/http"
	"time"
)

func New(connect, total time.Duration) *http.Client {
	return &http.Client{Timeout: total, Transport: &http.Transport{DialContext: (&net.Dialer{Timeout: connect}).DialContext}}
}
