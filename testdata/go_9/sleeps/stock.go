package stock

import (
	"context"
	"net/http"
	"time"
)

func get(ctx context.Context) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://stock.example/items", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func send(ctx context.Context) error {
	resp, err := get(ctx)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func ReceiveFromTimer(ctx context.Context) {
	for send(ctx) != nil {
		<-time.After(2 * time.Second) // want "R-RES-GO-9"
	}
}

func pause(delay time.Duration) { time.Sleep(delay) }

func SleepInHelper(ctx context.Context) {
	for send(ctx) != nil {
		pause(2 * time.Second) // want "R-RES-GO-9"
	}
}

func SleepBrieflyInHelper(ctx context.Context) {
	for send(ctx) != nil {
		pause(50 * time.Millisecond)
	}
}

func SleepInRecursion(ctx context.Context, delay time.Duration) {
	if send(ctx) != nil {
		time.Sleep(delay) // want "R-RES-GO-9"
		SleepInRecursion(ctx, 2*delay)
	}
}

type Sender interface{ Send(context.Context) error }

func SleepAroundInterface(ctx context.Context, sender Sender, delay time.Duration) {
	for sender.Send(ctx) != nil {
		time.Sleep(delay) // want "R-RES-GO-9"
	}
}

func SleepOnceAfterCancellation(ctx context.Context) {
	for ctx.Err() == nil && send(ctx) != nil {
		time.Sleep(time.Second)
	}
}

func SleepLongAfterCancellation(ctx context.Context) {
	for ctx.Err() == nil && send(ctx) != nil {
		time.Sleep(5 * time.Second) // want "R-RES-GO-9"
	}
}

func GrowWithinBound(ctx context.Context) {
	for attempt := 0; attempt < 3 && send(ctx) != nil; attempt++ {
		time.Sleep(20 * time.Millisecond << attempt)
	}
}

func WaitInSelect(ctx context.Context, delay time.Duration) {
	for send(ctx) != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
	}
}

func DetachContext(ctx context.Context, delay time.Duration) {
	for send(context.WithoutCancel(ctx)) != nil {
		time.Sleep(delay)
	}
}

func flush(ctx context.Context, delay time.Duration) {
	for send(ctx) != nil {
		time.Sleep(delay)
	}
}

func FlushInBackground() { flush(context.Background(), time.Minute) }

func SendPeriodically(ctx context.Context, interval time.Duration) {
	for {
		_ = send(ctx)
		time.Sleep(interval)
	}
}
