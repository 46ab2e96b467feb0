package main

import (
	"log"
	"net/http"
	"time"
)

func fetchVersion() error {
	_, err := http.Get("https://sidecar.example/version")
	return err
}

func addRetry(operation func() error) func() error {
	return func() (err error) {
		for range 3 {
			if err = operation(); err == nil {
				break
			}
		}
		return err
	}
}

func main() {
	for fetchVersion() != nil {
		time.Sleep(time.Second)
	}
	// This retry is built at start-up, and runs for each request.
	fetch := addRetry(fetchVersion) // want "R-RES-RE-X3"
	log.Fatal(http.ListenAndServe(":8080", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { _ = fetch() })))
}
