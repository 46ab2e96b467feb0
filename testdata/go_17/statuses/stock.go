package stock

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

var retryableStatuses = map[int]bool{http.StatusTooManyRequests: true, http.StatusBadGateway: true}

func LookUpInSet(ctx context.Context, delay time.Duration) (*http.Response, error) {
	for { // want "R-RES-GO-17"
		resp, err := get(ctx)
		if err != nil || !retryableStatuses[resp.StatusCode] {
			return resp, err
		}
		time.Sleep(delay)
	}
}

func SearchSlice(ctx context.Context, delay time.Duration) (*http.Response, error) {
	for { // want "R-RES-GO-17"
		resp, err := get(ctx)
		if err != nil || !slices.Contains([]int{429, 503}, resp.StatusCode) {
			return resp, err
		}
		time.Sleep(delay)
	}
}

func parseDelay(header http.Header) time.Duration {
	seconds, _ := strconv.Atoi(header.Get("retry-after"))
	return time.Duration(seconds) * time.Second
}

func ReadHeaderInHelper(ctx context.Context) (*http.Response, error) {
	for {
		resp, err := get(ctx)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return resp, err
		}
		time.Sleep(parseDelay(resp.Header))
	}
}

func AskInjectedBackoff(ctx context.Context, computeDelay func(*http.Response) time.Duration) (*http.Response, error) {
	for {
		resp, err := get(ctx)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return resp, err
		}
		time.Sleep(computeDelay(resp))
	}
}

func RepeatEveryFailure(ctx context.Context, delay time.Duration) *http.Response {
	for {
		if resp, err := get(ctx); err == nil && resp.StatusCode == http.StatusOK {
			return resp
		}
		time.Sleep(delay)
	}
}
