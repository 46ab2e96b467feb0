package resilience

import "math"

// window holds the breaker's latest results and decides when they justify opening.
//
// The failure rate of a small sample is noisy: 5 failures in 10 is common at a
// true rate of 30%. So the window also keeps a cumulative sum (CUSUM) of failures
// beyond the threshold's share. The sum stays near zero while the true rate is
// below the threshold, and grows without bound at any rate above it.
type window struct {
	isFailure    []bool // a ring buffer
	nextIndex    int
	resultCount  int
	failureCount int
	// totalCount includes the results that have left the ring.
	totalCount     int
	excessFailures float64
}

// noiseMargin is the excess that opens the breaker, in standard deviations of a full window's failure count.
// With the defaults, a true rate of 40% reaches it once in some 400,000 attempts, and one of 70% in about 60.
const noiseMargin = 3.5

func (w *window) addResult(isFailure bool, threshold float64) {
	w.appendToRing(isFailure)
	w.totalCount++
	w.excessFailures -= threshold
	if isFailure {
		w.excessFailures++
	}
	// The upper bound keeps a breaker that was forced closed from remembering an outage for long.
	w.excessFailures = min(max(w.excessFailures, 0), w.computeExcessLimit(threshold))
}

func (w *window) appendToRing(isFailure bool) {
	if w.resultCount < len(w.isFailure) {
		w.resultCount++
	} else if w.isFailure[w.nextIndex] {
		w.failureCount--
	}
	if isFailure {
		w.failureCount++
	}
	w.isFailure[w.nextIndex] = isFailure
	w.nextIndex = (w.nextIndex + 1) % len(w.isFailure)
}

func (w *window) computeExcessLimit(threshold float64) float64 {
	return noiseMargin * math.Sqrt(float64(len(w.isFailure))*threshold*(1-threshold))
}

func (w *window) exceedsThreshold(config *BreakerConfig) bool {
	if w.resultCount < config.MinimumCalls || w.computeFailureRate() < config.FailureRateThreshold {
		return false
	}
	isAllFailure := w.failureCount == w.resultCount
	return isAllFailure || w.excessFailures >= w.computeExcessLimit(config.FailureRateThreshold)
}

func (w *window) isAllSuccess() bool {
	return w.resultCount == len(w.isFailure) && w.failureCount == 0 && w.excessFailures == 0
}

func (w *window) computeFailureRate() float64 {
	return float64(w.failureCount) / float64(max(w.resultCount, 1))
}

// resize keeps as many of the latest results as fit in size.
func (w *window) resize(size int) {
	previous := *w
	*w = window{isFailure: make([]bool, size), totalCount: previous.totalCount, excessFailures: previous.excessFailures}
	for age := previous.resultCount; age > 0; age-- {
		w.appendToRing(previous.isFailure[(previous.nextIndex-age+len(previous.isFailure))%len(previous.isFailure)])
	}
}

func (w *window) reset() { *w = window{isFailure: w.isFailure} }
