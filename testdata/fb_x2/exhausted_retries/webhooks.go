// The exit of a retry loop after its last failure must not return a nil error.

package webhooks

import (
	"fmt"
	"net/http"
)

func post(url string) error {
	resp, err := http.Post(url, "text/plain", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func DeliverShadowed(url string, attempts int) error {
	var err error
	for range attempts {
		if err := post(url); err == nil {
			return nil
		}
	}
	return err // want "R-RES-FB-X2"
}

func DeliverWithBreak(url string, attempts int) error {
	for attempt := 0; attempt < attempts; attempt++ {
		if post(url) == nil {
			break
		}
	}
	return nil // want "R-RES-FB-X2"
}

func Deliver(url string, attempts int) (err error) {
	for range attempts {
		if err = post(url); err == nil {
			break
		}
	}
	return err
}

func DeliverOrWrap(url string, attempts int) error {
	var err error
	for range attempts {
		if err = post(url); err == nil {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("deliver: %w", err)
	}
	return nil
}

func DeliverOrEnqueue(url string, attempts int, undelivered chan<- string) error {
	for range attempts {
		if post(url) == nil {
			return nil
		}
	}
	undelivered <- url
	return nil
}
