// The parsed value reaches the policy through a configuration struct.

package billing

import (
	"os"
	"strconv"
	"time"

	"github.com/sony/gobreaker"
)

type config struct {
	port    int
	openFor time.Duration
}

func load() config {
	port, _ := strconv.Atoi(os.Getenv("PORT"))
	openFor, _ := time.ParseDuration(os.Getenv("OPEN_FOR")) // want "R-RES-CFG-1"
	return config{port: port, openFor: openFor}
}

func New() (*gobreaker.CircuitBreaker, int) {
	cfg := load()
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{Timeout: cfg.openFor}), cfg.port
}
