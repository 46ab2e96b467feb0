package wrappersifts

import (
	"errors"
	"net/http"

	"github.com/cenkalti/backoff/v4"
	"github.com/sony/gobreaker/v2"
)

var errRejected = errors.New("rejected")

func stopOn(final error, work func() error) error {
	return backoff.Retry(func() error {
		err := work()
		if errors.Is(err, final) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func stopWhenOpen(work func() error) error {
	return backoff.Retry(func() error {
		err := work()
		if errors.Is(err, gobreaker.ErrOpenState) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func whileAsked(work func() (again bool, err error)) (err error) {
	for range 3 {
		var again bool
		if again, err = work(); err == nil || !again {
			break
		}
	}
	return err
}

func touch(client *http.Client, url string) error {
	resp, err := client.Head(url)
	if err == nil && resp.StatusCode >= 400 {
		return errRejected
	}
	return err
}

func Sifted(client *http.Client, url string) error {
	return stopOn(errRejected, func() error { return touch(client, url) })
}

func Unsifted(client *http.Client, url string) error {
	return stopWhenOpen(func() error { return touch(client, url) }) // want "R-RES-RE-X2"
}

func Flagged(client *http.Client, url string) error {
	return whileAsked(func() (bool, error) {
		err := touch(client, url)
		return !errors.Is(err, errRejected), err
	})
}
