package app

import (
	"example.com/fixtures/iso_x1/doer_interface_and_semaphore/geo"
	"example.com/fixtures/iso_x1/doer_interface_and_semaphore/sms"
	"golang.org/x/sync/semaphore"
	"net/http"
)

func Client(a, b string, n int64) (any, any) {
	hc := &http.Client{}
	return sms.New(a, hc, semaphore.NewWeighted(n)), geo.New(b, hc, semaphore.NewWeighted(n)) // want "R-RES-ISO-X1"
}

func Slots(a, b string, n int64) (any, any) {
	s := semaphore.NewWeighted(n)
	return sms.New(a, &http.Client{}, s), geo.New(b, &http.Client{}, s) // want "R-RES-ISO-X1"
}

func Default(a, b string, n int64) (any, any) {
	return sms.New(a, http.DefaultClient, semaphore.NewWeighted(n)), geo.New(b, http.DefaultClient, semaphore.NewWeighted(n)) // want "R-RES-ISO-X1"
}
