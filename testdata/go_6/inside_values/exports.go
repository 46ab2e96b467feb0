// A body, a response or a stream outlives its context in any result that still reads from it.

package exports

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/stockpb"
)

type Exports struct {
	client  *http.Client
	timeout time.Duration
}

type Result struct {
	Response *http.Response
	Lines    *bufio.Scanner
	Status   int
	Content  io.Reader
}

func (e *Exports) OpenBody(req *http.Request) (io.ReadCloser, error) {
	ctx, cancel := context.WithTimeout(req.Context(), e.timeout)
	defer cancel()
	resp, err := e.client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	return resp.Body, nil // want "unread response body"
}

func (e *Exports) OpenLines(req *http.Request) (Result, error) {
	ctx, cancel := context.WithTimeout(req.Context(), e.timeout)
	defer cancel()
	resp, err := e.client.Do(req.WithContext(ctx))
	if err != nil {
		return Result{}, err
	}
	return Result{Lines: bufio.NewScanner(resp.Body)}, nil // want "unread response body"
}

func (e *Exports) OpenResponse(req *http.Request) (*Result, error) {
	ctx, cancel := context.WithTimeout(req.Context(), e.timeout)
	defer cancel()
	resp, err := e.client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	return &Result{Response: resp}, nil // want "unread response while"
}

func (e *Exports) ReadContent(req *http.Request) (*Result, error) {
	ctx, cancel := context.WithTimeout(req.Context(), e.timeout)
	defer cancel()
	resp, err := e.client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	return &Result{Status: resp.StatusCode, Content: bytes.NewReader(content)}, err
}

func (e *Exports) Watch(ctx context.Context, stock stockpb.StockClient) (stockpb.Stock_WatchItemClient, error) {
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	return stock.WatchItem(ctx, &stockpb.GetItemRequest{}) // want "unread stream"
}

func WatchUntilCanceled(ctx context.Context, stock stockpb.StockClient) (stockpb.Stock_WatchItemClient, error) {
	return stock.WatchItem(ctx, &stockpb.GetItemRequest{})
}

func runWithTimeout[T any](ctx context.Context, timeout time.Duration, operation func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return operation(ctx)
}

func (e *Exports) OpenUnderPolicy(req *http.Request) (io.ReadCloser, error) {
	return runWithTimeout(req.Context(), e.timeout, func(ctx context.Context) (io.ReadCloser, error) { // want "unread response body"
		resp, err := e.client.Do(req.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		return resp.Body, nil
	})
}

func (e *Exports) OpenUnderRuntime(policy *resilience.Policy, req *http.Request) (io.ReadCloser, error) {
	return resilience.Call(req.Context(), policy, func(ctx context.Context) (io.ReadCloser, error) {
		resp, err := e.client.Do(req.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		return resp.Body, nil
	})
}
