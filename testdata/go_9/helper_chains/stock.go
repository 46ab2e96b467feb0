package stock

import (
	"context"
	"time"
)

type Sender interface{ Send(context.Context) error }

func sleep(delay time.Duration) { time.Sleep(delay) }

func sleepAfterAttempt(_ int, delay time.Duration) { sleep(delay) }

func startSleep(delay time.Duration) { go sleep(delay) }

func SleepInNestedHelper(ctx context.Context, sender Sender) {
	for attempt := 0; attempt < 3 && sender.Send(ctx) != nil; attempt++ {
		sleepAfterAttempt(attempt, 2*time.Second) // want "R-RES-GO-9"
	}
}

func SleepBrieflyInNestedHelper(ctx context.Context, sender Sender) {
	for attempt := 0; attempt < 3 && sender.Send(ctx) != nil; attempt++ {
		sleepAfterAttempt(attempt, 50*time.Millisecond)
	}
}

func SleepInGoroutine(ctx context.Context, sender Sender) {
	for attempt := 0; attempt < 3 && sender.Send(ctx) != nil; attempt++ {
		startSleep(2 * time.Second)
	}
}

func SleepBeforeHelperRecurses(ctx context.Context, sender Sender, retriesLeft int) {
	if sender.Send(ctx) != nil {
		time.Sleep(2 * time.Second) // want "R-RES-GO-9"
		sendAgain(ctx, sender, retriesLeft)
	}
}

func sendAgain(ctx context.Context, sender Sender, retriesLeft int) {
	if retriesLeft > 0 {
		decrementAndSend(ctx, sender, retriesLeft)
	}
}

func decrementAndSend(ctx context.Context, sender Sender, retriesLeft int) {
	SleepBeforeHelperRecurses(ctx, sender, retriesLeft-1)
}
