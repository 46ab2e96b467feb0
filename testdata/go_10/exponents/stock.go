package stock

import (
	"context"
	"math"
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

func ShiftBase(ctx context.Context) {
	for attempt := 0; send(ctx) != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute)) // want "R-RES-GO-10"
	}
}

func computeDelay(attempt int) time.Duration {
	delay := time.Duration(math.Pow(2, float64(attempt-1))) * time.Second // want "R-RES-GO-10"
	if delay > time.Minute {
		return time.Minute
	}
	return delay
}

func ComputeInHelper(ctx context.Context) {
	for attempt := 1; send(ctx) != nil; attempt++ {
		time.Sleep(computeDelay(attempt))
	}
}

func ResetAfterSuccess(ctx context.Context) {
	failureCount := 0
	for ctx.Err() == nil {
		if send(ctx) == nil {
			failureCount = 0
			continue
		}
		failureCount++
		time.Sleep(min(time.Second<<failureCount, time.Minute)) // want "R-RES-GO-10"
	}
}

func OverflowWithinLimit(ctx context.Context) {
	for attempt := 0; attempt < 50 && send(ctx) != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute)) // want "R-RES-GO-10"
	}
}

func StayWithinLimit(ctx context.Context) {
	for attempt := 0; attempt < 30 && send(ctx) != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute))
	}
}

func UseConfiguredLimit(ctx context.Context, limit int) {
	for attempt := 0; attempt < limit && send(ctx) != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute))
	}
}

func StopCounting(ctx context.Context) {
	for exponent := 0; send(ctx) != nil; {
		time.Sleep(min(time.Second<<exponent, time.Minute))
		if exponent < 10 {
			exponent++
		}
	}
}

func TestOverflow(ctx context.Context) {
	for attempt := 0; send(ctx) != nil; attempt++ {
		delay := time.Second << attempt
		if delay <= 0 || delay > time.Minute {
			delay = time.Minute
		}
		time.Sleep(delay)
	}
}

func CapFloat(ctx context.Context) {
	for attempt := 0; send(ctx) != nil; attempt++ {
		time.Sleep(time.Duration(min(math.Pow(2, float64(attempt)), 60)) * time.Second)
	}
}

// Without a cap, the delays before the overflow take centuries.
func GrowWithoutCap(ctx context.Context) {
	for attempt := 0; send(ctx) != nil; attempt++ {
		time.Sleep(time.Second << attempt)
	}
}

func EndAtDeadline(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for attempt := 0; ctx.Err() == nil && send(ctx) != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute))
	}
}

type growingDelay struct{ failureCount int }

func (d *growingDelay) computeNext() time.Duration {
	d.failureCount++
	return min(time.Duration(math.Exp2(float64(d.failureCount)))*time.Second, time.Minute) // want "R-RES-GO-10"
}

func CountInField(ctx context.Context) {
	var delay growingDelay
	for send(ctx) != nil {
		time.Sleep(delay.computeNext())
	}
}

type clampedDelay struct{ exponent int }

func (d *clampedDelay) computeNext() time.Duration {
	if d.exponent < 10 {
		d.exponent++
	}
	return min(time.Second<<d.exponent, time.Minute)
}

func ClampField(ctx context.Context) {
	var delay clampedDelay
	for send(ctx) != nil {
		time.Sleep(delay.computeNext())
	}
}
