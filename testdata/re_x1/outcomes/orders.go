package orders

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
)

const url = "https://orders.example/orders"

type statusError struct{ status int }

func (e statusError) Error() string { return fmt.Sprint("status ", e.status) }

func create() error {
	resp, err := http.Post(url, "text/plain", nil)
	if err != nil {
		return fmt.Errorf("create order: %w", err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		return statusError{resp.StatusCode}
	}
	return nil
}

func isRateLimited(err error) bool {
	failure, ok := errors.AsType[statusError](err)
	return ok && failure.status == http.StatusTooManyRequests
}

func RepeatRejection() (err error) {
	for range 3 {
		if err = create(); !isRateLimited(err) {
			break
		}
	}
	return err
}

func RepeatRejectionByPredicate() error { return retry.Do(create, retry.RetryIf(isRateLimited)) }

func RepeatRejectionByMarking() error {
	return backoff.Retry(func() error {
		err := create()
		if isRateLimited(err) {
			return err
		}
		return backoff.Permanent(err)
	}, backoff.NewExponentialBackOff())
}

func RepeatEveryErrorOfInnerRetry() error {
	return retry.Do(RepeatRejection) // want "R-RES-RE-X1"
}

func RepeatGatewayTimeoutToo() error {
	for { // want "R-RES-RE-X1"
		resp, err := http.Post(url, "text/plain", nil)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode != http.StatusGatewayTimeout {
			return err
		}
	}
}

// The loop repeats the GET. It sends the POST again whether that failed or not.
func CreateUntilFound() {
	for {
		resp, err := http.Get(url)
		if err != nil || resp.StatusCode == http.StatusOK {
			return
		}
		_, _ = http.Post(url, "text/plain", nil)
	}
}

func RepeatInClosure() error {
	var try func(int) error
	try = func(attempt int) error {
		if err := create(); err == nil || attempt == 3 {
			return err
		}
		return try(attempt + 1) // want "R-RES-RE-X1"
	}
	return try(1)
}

func RepeatThroughHelper(attempt int) error {
	if err := create(); err != nil {
		return backOff(attempt, err) // want "R-RES-RE-X1"
	}
	return nil
}

func backOff(attempt int, err error) error {
	if attempt == 3 {
		return err
	}
	time.Sleep(time.Second << attempt)
	return RepeatThroughHelper(attempt + 1)
}

func RangeOverUnknownIterator(attempts iter.Seq[int]) (err error) {
	for range attempts { // want "R-RES-RE-X1"
		if err = create(); err == nil {
			break
		}
	}
	return err
}

func FailOver(hosts iter.Seq[string]) (err error) {
	for host := range hosts {
		if _, err = http.Post(host, "text/plain", nil); err == nil {
			break
		}
	}
	return err
}

func FailOverByRecursion(hosts []string) error {
	if _, err := http.Post(hosts[0], "text/plain", nil); err == nil || len(hosts) == 1 {
		return err
	}
	return FailOverByRecursion(hosts[1:])
}

func AssignErrorInClosure() (err error) {
	for range 3 { // want "R-RES-RE-X1"
		func() { err = create() }()
		if err == nil {
			break
		}
	}
	return err
}

func classify(err error) string {
	if err != nil {
		return "retry"
	}
	return "stop"
}

func ClassifyAsText() {
	for classify(create()) == "retry" { // want "R-RES-RE-X1"
	}
}

func AskInjectedPolicy(decide func(*http.Response, error) bool) {
	for range 3 { // want "R-RES-RE-X1"
		if !decide(http.Post(url, "text/plain", nil)) {
			return
		}
	}
}

func RepeatErrorInBody() {
	for range 3 { // want "R-RES-RE-X1"
		var reply struct{ Success bool }
		resp, err := http.Post(url, "text/plain", nil)
		if err != nil || json.NewDecoder(resp.Body).Decode(&reply) != nil || reply.Success {
			return
		}
	}
}

// Each response but the last is an item of work.
func DrainQueue(items chan<- string) {
	for {
		resp, err := http.Post(url, "text/plain", nil)
		if err != nil {
			continue
		}
		if resp.StatusCode == http.StatusNoContent {
			return
		}
		items <- resp.Header.Get("Item")
	}
}
