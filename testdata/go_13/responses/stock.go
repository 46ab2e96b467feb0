package stock

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

const url = "https://stock.example/items"

var errExhausted = errors.New("attempts exhausted")

func isRetryable(resp *http.Response, err error) bool { return err != nil || resp.StatusCode >= 500 }

func ClassifyInHelper(ctx context.Context) (resp *http.Response, err error) {
	for range 3 {
		if resp, err = get(ctx); !isRetryable(resp, err) { // want "R-RES-GO-13"
			break
		}
	}
	return resp, err
}

func DropInRecursion(retriesLeft int) (*http.Response, error) {
	resp, err := http.Get(url) // want "R-RES-GO-13"
	if err == nil && resp.StatusCode == http.StatusTooManyRequests && retriesLeft > 0 {
		return DropInRecursion(retriesLeft - 1)
	}
	return resp, err
}

func CloseOnOnePath() (*http.Response, error) {
	for range 3 {
		resp, err := http.Get(url) // want "R-RES-GO-13"
		switch {
		case err != nil:
		case resp.StatusCode >= 500:
			resp.Body.Close()
		case resp.StatusCode != http.StatusTooManyRequests:
			return resp, nil
		}
	}
	return nil, errExhausted
}

func discard(resp *http.Response) {
	if resp != nil {
		resp.Body.Close()
	}
}

func CloseInHelper() (*http.Response, error) {
	for range 3 {
		resp, err := http.Get(url)
		if !isRetryable(resp, err) {
			return resp, nil
		}
		discard(resp)
	}
	return nil, errExhausted
}

func CloseBeforeNextAttempt() (resp *http.Response, err error) {
	for range 3 {
		if resp != nil {
			resp.Body.Close()
		}
		if resp, err = http.Get(url); !isRetryable(resp, err) {
			break
		}
	}
	return resp, err
}

func KeepLastResponse(limit int) (resp *http.Response, err error) {
	for attempt := 1; attempt <= limit; attempt++ {
		if resp, err = http.Get(url); !isRetryable(resp, err) {
			break
		}
		if attempt < limit {
			discard(resp)
		}
	}
	return resp, err
}

func DeferInClosure() error {
	for range 3 {
		resp, err := http.Get(url)
		if err != nil {
			continue
		}
		defer func() { _ = resp.Body.Close() }()
		if resp.StatusCode < 500 {
			return nil
		}
	}
	return errExhausted
}

func RepeatOnlyErrors() (resp *http.Response, err error) {
	for range 3 {
		if resp, err = http.Get(url); err == nil {
			break
		}
	}
	return resp, err
}

func SendHead() (resp *http.Response, err error) {
	for range 3 {
		if resp, err = http.Head(url); !isRetryable(resp, err) {
			break
		}
	}
	return resp, err
}

func getBuffered() (*http.Response, error) {
	resp, err := http.Get(url)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	resp.Body = io.NopCloser(bytes.NewReader(content))
	return resp, err
}

func UseBufferingHelper() (resp *http.Response, err error) {
	for range 3 {
		if resp, err = getBuffered(); !isRetryable(resp, err) {
			break
		}
	}
	return resp, err
}

func repeat(send func() (*http.Response, error)) (resp *http.Response, err error) {
	for range 3 {
		if resp, err = send(); !isRetryable(resp, err) { // want "R-RES-GO-13"
			break
		}
	}
	return resp, err
}

func PassCallback() (*http.Response, error) {
	return repeat(func() (*http.Response, error) { return http.Get(url) })
}
