package export

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

var errUnfinished = errors.New("export is unfinished")

func checkExport(ctx context.Context) error {
	resp, err := get(ctx)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var export struct{ State string }
	if err := json.NewDecoder(resp.Body).Decode(&export); err != nil {
		return err
	}
	if export.State == "running" {
		return errUnfinished
	}
	return nil
}

func FinishByLoop(ctx context.Context) {
	for checkExport(ctx) != nil {
		time.Sleep(time.Second)
	}
}

func FinishByLibrary(ctx context.Context) error {
	return retry.Do(func() error { return checkExport(ctx) }, retry.DelayType(retry.FixedDelay))
}

func FinishDespiteErrors(ctx context.Context) {
	for range 60 {
		var export struct{ Done bool }
		if resp, err := get(ctx); err == nil && json.NewDecoder(resp.Body).Decode(&export) == nil && export.Done {
			return
		}
		time.Sleep(time.Second)
	}
}

func double(delay *time.Duration) { *delay *= 2 }

func GrowThroughPointer(ctx context.Context) {
	for delay := time.Second; ; double(&delay) {
		if _, err := get(ctx); err == nil {
			return
		}
		time.Sleep(delay)
	}
}

func sleepScaled(base time.Duration, attempt int) { time.Sleep(base << attempt) }

func GrowInHelper(ctx context.Context) {
	for attempt := range 3 {
		if _, err := get(ctx); err == nil {
			return
		}
		sleepScaled(time.Second, attempt)
	}
}

func GrowInRecursion(ctx context.Context, delay time.Duration) {
	if _, err := get(ctx); err != nil {
		time.Sleep(delay)
		GrowInRecursion(ctx, 2*delay)
	}
}

func KeepDelayInRecursion(ctx context.Context, delay time.Duration) {
	if _, err := get(ctx); err != nil {
		time.Sleep(delay)
		KeepDelayInRecursion(ctx, delay) // want "R-RES-RE-X3"
	}
}

func tickEvery(delay time.Duration) iter.Seq[int] {
	return func(yield func(int) bool) {
		for attempt := 0; attempt < 3 && yield(attempt); attempt++ {
			time.Sleep(delay)
		}
	}
}

func KeepDelayInIterator(ctx context.Context) {
	for range tickEvery(time.Second) { // want "R-RES-RE-X3"
		if _, err := get(ctx); err == nil {
			return
		}
	}
}

func GrowCapturedDelay(ctx context.Context) {
	delay := time.Second
	for range tickEvery(0) {
		if _, err := get(ctx); err == nil {
			return
		}
		time.Sleep(delay)
		delay *= 2
	}
}
