package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/reslint/reslint/examples/fakeprovider"
)

const (
	// requestInterval separates one checkout, and one unrelated request, from the next.
	requestInterval = 50 * time.Millisecond
	// responseTimeout is how long after the last phase pending requests are canceled.
	responseTimeout = 10 * time.Second
)

// sample is one request.
type sample struct {
	mode      fakeprovider.Mode // of the provider when the request was sent
	sentAt    time.Duration     // since the load began
	latency   time.Duration
	succeeded bool
}

type traffic struct {
	checkouts, unrelated []sample // in the order sent
	faultsEndAt          time.Duration
}

// applyLoad takes the provider through plan. Requests go out on a fixed schedule
// whether or not earlier ones have ended, as independent customers' do.
func applyLoad(ctx context.Context, serviceURL string, provider *fakeprovider.Provider, plan []phase) traffic {
	var total time.Duration
	for _, phase := range plan {
		total += phase.duration
	}
	ctx, cancel := context.WithTimeout(ctx, total+responseTimeout)
	defer cancel()
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()

	load := traffic{
		checkouts:   make([]sample, total/requestInterval),
		unrelated:   make([]sample, total/requestInterval),
		faultsEndAt: total - plan[len(plan)-1].duration,
	}
	var requests sync.WaitGroup
	defer requests.Wait()
	start, index := time.Now(), 0
	startRequest := func(target *sample, method, path, body string) {
		requests.Go(func() {
			target.sentAt = time.Since(start)
			_, err := sendRequest(ctx, client, method, serviceURL+path, body)
			target.latency, target.succeeded = time.Since(start)-target.sentAt, err == nil
		})
	}
	for _, phase := range plan {
		provider.SetMode(phase.mode)
		for range phase.duration / requestInterval {
			load.checkouts[index].mode = phase.mode
			startRequest(&load.checkouts[index], http.MethodPut, fmt.Sprint("/orders/", index), `{"customer":"c1","sku":"tea"}`)
			startRequest(&load.unrelated[index], http.MethodGet, "/products", "")
			index++
			select {
			case <-ctx.Done():
				return load
			case <-time.After(time.Until(start.Add(time.Duration(index) * requestInterval))):
			}
		}
	}
	return load
}

// sendRequest returns the body of a 200 response.
func sendRequest(ctx context.Context, client *http.Client, method, url, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	//reslint:ignore R-RES-WHERE-1 a load generator must keep sending while its target fails
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	responseBody, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s", method, url, response.Status)
	}
	return string(responseBody), err
}
