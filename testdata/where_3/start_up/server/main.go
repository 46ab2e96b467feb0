// Waiting at start-up is fine; the same helper on a request path is not.

package main

import (
	"errors"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/avast/retry-go/v4"
)

func download(u string) error {
	resp, err := http.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func loadKeys() error { return retry.Do(func() error { return download(os.Getenv("KEYS_URL")) }) }

func loadRates() error {
	return retry.Do(func() error { return download(os.Getenv("RATES_URL")) }) // want "R-RES-WHERE-3"
}

func init() {
	for download(os.Getenv("FLAGS_URL")) != nil {
		time.Sleep(time.Second)
	}
}

func main() {
	if err := errors.Join(loadKeys(), loadRates()); err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("/rates", func(w http.ResponseWriter, _ *http.Request) {
		if loadRates() != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	log.Fatal(http.ListenAndServe(os.Getenv("ADDR"), nil))
}
