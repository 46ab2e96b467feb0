// The total is compared only where it is the final one of every client on the transport.

package clients

import (
	"net/http"
	"time"
)

func NewPair() (export, lookup *http.Client) {
	transport := &http.Transport{ResponseHeaderTimeout: time.Minute}
	return &http.Client{Transport: transport, Timeout: time.Hour}, &http.Client{Transport: transport, Timeout: time.Second}
}

var slowTransport = &http.Transport{ResponseHeaderTimeout: time.Minute}

func NewOnlyUser() *http.Client {
	return &http.Client{Transport: slowTransport, Timeout: time.Second} // want "R-RES-TO-X2"
}

type Importer struct{ client *http.Client }

func NewImporter() *Importer {
	return &Importer{&http.Client{Timeout: time.Second, Transport: &http.Transport{ResponseHeaderTimeout: time.Minute}}}
}

func (i *Importer) SetTimeout(timeout time.Duration) { i.client.Timeout = timeout }

func FetchByValue(url string) (*http.Response, error) {
	client := http.Client{Timeout: time.Second, Transport: &http.Transport{ResponseHeaderTimeout: time.Minute}} // want "R-RES-TO-X2"
	return client.Get(url)
}

func FetchWithCopy(url string, timeout time.Duration) (*http.Response, error) {
	client := http.Client{Timeout: time.Second, Transport: &http.Transport{ResponseHeaderTimeout: time.Minute}}
	client.Timeout = timeout
	return client.Get(url)
}
