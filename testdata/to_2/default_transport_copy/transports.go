// The dial timeout of http.DefaultTransport is no choice of the service.

package transports

import (
	"net"
	"net/http"
	"time"
)

func NewLikeDefault() *http.Transport {
	return &http.Transport{DialContext: (&net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second}).DialContext}
}

func NewShorter() *http.Transport {
	return &http.Transport{DialContext: (&net.Dialer{Timeout: 3 * time.Second}).DialContext} // want "R-RES-TO-2"
}

func NewClient() *http.Client { return &http.Client{Timeout: 30 * time.Second} } // want "R-RES-TO-2"
