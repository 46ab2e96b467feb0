// Connect, read and total timeouts in and out of order.

package order

import (
	"net"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
)

func ConnectAboveRead() *http.Client {
	return &http.Client{ // want "R-RES-TO-X2"
		Transport: &http.Transport{
			DialContext:           (&net.Dialer{Timeout: 8 * time.Second}).DialContext,
			ResponseHeaderTimeout: 3 * time.Second,
		},
	}
}

func ConnectAboveTotal() *http.Client {
	dialer := &net.Dialer{Timeout: 30 * time.Second}
	return &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DialContext: dialer.DialContext}} // want "R-RES-TO-X2"
}

const (
	total   = 1500 * time.Millisecond
	headers = 2 * total
)

func ReadAboveTotal() *http.Client {
	tr := &http.Transport{ResponseHeaderTimeout: headers}
	return &http.Client{Timeout: total, Transport: tr} // want "R-RES-TO-X2"
}

func AllReversed() *http.Client {
	dialer := net.Dialer{Timeout: time.Minute}
	tr := &http.Transport{DialContext: dialer.DialContext, ResponseHeaderTimeout: headers}
	return &http.Client{Timeout: total, Transport: tr} // want "R-RES-TO-X2"
}

func AssignedOnClone() *http.Client {
	tr := http.DefaultTransport.(*http.Transport).Clone()
	tr.ResponseHeaderTimeout = time.Minute
	return &http.Client{Timeout: total, Transport: tr} // want "R-RES-TO-X2"
}

func patient() *http.Transport { return &http.Transport{ResponseHeaderTimeout: time.Minute} }

func FromHelper() *http.Client {
	return &http.Client{Timeout: total, Transport: patient()} // want "R-RES-TO-X2"
}

var Shared = http.Client{Timeout: total, Transport: &http.Transport{ResponseHeaderTimeout: headers}} // want "R-RES-TO-X2"

func Resty() *resty.Client {
	client := resty.New().SetTransport(&http.Transport{ResponseHeaderTimeout: headers})
	client.SetTimeout(total) // want "R-RES-TO-X2"
	return client
}

func RestyChained() *resty.Client {
	return resty.New().
		SetTimeout(total). // want "R-RES-TO-X2"
		SetTransport(&http.Transport{DialContext: (&net.Dialer{Timeout: headers}).DialContext})
}

func RestyInOrder() *resty.Client {
	return resty.New().SetTransport(patient()).SetTimeout(2 * time.Minute)
}

func InOrder() *http.Client {
	return &http.Client{
		Timeout: 8 * time.Second,
		Transport: &http.Transport{
			DialContext:           (&net.Dialer{Timeout: time.Second, KeepAlive: time.Minute}).DialContext,
			ResponseHeaderTimeout: 5 * time.Second,
			IdleConnTimeout:       90 * time.Second,
		},
	}
}

func Equal() *http.Client {
	dialer := &net.Dialer{Timeout: total}
	return &http.Client{Timeout: total, Transport: &http.Transport{DialContext: dialer.DialContext, ResponseHeaderTimeout: total}}
}

func TotalUnset() *http.Client { return &http.Client{Transport: patient()} }

func TotalZero() *http.Client { return &http.Client{Timeout: 0, Transport: patient()} }

func ReadUnset() *http.Client {
	dialer := &net.Dialer{Timeout: time.Second}
	return &http.Client{Timeout: total, Transport: &http.Transport{DialContext: dialer.DialContext}}
}

func TotalConfigured(limit time.Duration) *http.Client {
	return &http.Client{Timeout: limit, Transport: patient()}
}

func ReadConfigured(limit time.Duration) *http.Client {
	return &http.Client{Timeout: total, Transport: &http.Transport{ResponseHeaderTimeout: limit}}
}

func TwoClients() (quick, slow *http.Client) {
	quick = &http.Client{Timeout: total, Transport: &http.Transport{ResponseHeaderTimeout: time.Second}}
	slow = &http.Client{Timeout: 2 * time.Minute, Transport: patient()}
	return quick, slow
}
