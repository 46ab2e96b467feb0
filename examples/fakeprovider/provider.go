// Package fakeprovider simulates the two systems that the example services call: a
// payment provider with injectable faults, and a customer directory that is
// always healthy. It listens on loopback only.
package fakeprovider

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// Mode is how the payment provider behaves.
type Mode string

const (
	Healthy       Mode = "healthy"
	Partial       Mode = "partial" // is Unavailable for a random 40% of requests, and Healthy for the rest
	Slow          Mode = "slow"    // applies the request after a delay, even if the caller has disconnected
	Unavailable   Mode = "503"     // applies nothing and returns 503
	DropResponses Mode = "dropped" // applies the request, then closes the connection
)

const partialFailureRate = 0.4

// Stats is what the payment provider has seen.
type Stats struct {
	Calls    map[Mode]int   // requests, by the mode that they met
	Charges  map[string]int // times that money moved, by order
	Receipts map[string]int // receipts sent, by order
	// DeduplicatedCharges counts the repeated charge requests that only their Idempotency-Key made harmless.
	DeduplicatedCharges int
}

// CountDoubleCharges returns the number of orders that were charged more than once.
func (s Stats) CountDoubleCharges() int {
	orderCount := 0
	for _, charges := range s.Charges {
		if charges > 1 {
			orderCount++
		}
	}
	return orderCount
}

// Provider is a running fake. It is safe for concurrent use.
type Provider struct {
	payments, customers *httptest.Server
	slowDelay           time.Duration
	closing             chan struct{}

	mu        sync.Mutex
	mode      Mode
	random    *rand.Rand
	stats     Stats
	responses map[string]storedResponse // by path and Idempotency-Key
}

// Start starts a healthy provider that takes slowDelay to respond in mode Slow.
func Start(slowDelay time.Duration) *Provider {
	p := &Provider{
		slowDelay: slowDelay,
		closing:   make(chan struct{}),
		mode:      Healthy,
		random:    newRandom(0),
		stats:     Stats{Calls: map[Mode]int{}, Charges: map[string]int{}, Receipts: map[string]int{}},
		responses: map[string]storedResponse{},
	}
	p.payments = httptest.NewServer(p.withFaults(p.newPaymentsHandler()))
	p.customers = httptest.NewServer(newCustomersHandler())
	return p
}

// PaymentsURL is the base URL of the payment provider.
func (p *Provider) PaymentsURL() string { return p.payments.URL }

// CustomersURL is the base URL of the customer directory.
func (p *Provider) CustomersURL() string { return p.customers.URL }

// SetSeed restarts the sequence that selects the failing requests of mode Partial.
func (p *Provider) SetSeed(seed uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.random = newRandom(seed)
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, seed)) }

// SetMode applies mode to the requests that arrive from now on.
func (p *Provider) SetMode(mode Mode) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mode = mode
}

// Stats returns a copy of the counts so far.
func (p *Provider) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	stats := p.stats
	stats.Calls, stats.Charges, stats.Receipts = maps.Clone(stats.Calls), maps.Clone(stats.Charges), maps.Clone(stats.Receipts)
	return stats
}

// Close finishes the slow requests at once and stops both servers.
func (p *Provider) Close() {
	close(p.closing)
	p.payments.Close()
	p.customers.Close()
}

// recordRequest counts a request, and returns the mode that applies to it.
func (p *Provider) recordRequest() Mode {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stats.Calls[p.mode]++
	if p.mode == Partial && p.random.Float64() < partialFailureRate {
		return Unavailable
	}
	return p.mode
}

func (p *Provider) withFaults(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch p.recordRequest() {
		case Healthy, Partial:
			api.ServeHTTP(w, r)
		case Slow:
			select {
			case <-time.After(p.slowDelay):
			case <-p.closing:
			}
			api.ServeHTTP(w, r)
		case Unavailable:
			http.Error(w, "try again later", http.StatusServiceUnavailable)
		case DropResponses:
			api.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
	})
}
