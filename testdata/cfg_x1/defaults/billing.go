// A default that configuration can override is not hard-coded.

package billing

import (
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"strconv"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/sony/gobreaker/v2"
)

type Config struct {
	Failures int           `json:"failures"`
	OpenFor  time.Duration `json:"open_for"`
}

// Slots is set by main.
var Slots uint = 10

var queue uint = 10

var flagged = flag.Uint("slots", 10, "concurrent calls")

func SetQueue(n uint) { queue = n }

func envInt(name string, otherwise int) int {
	if n, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return n
	}
	return otherwise
}

func IfZero(cfg Config) *breaker.Breaker {
	if cfg.Failures == 0 {
		cfg.Failures = 5
	}
	wait := 30 * time.Second
	if cfg.OpenFor > 0 {
		wait = cfg.OpenFor
	}
	return breaker.New(cfg.Failures, cfg.Failures, wait)
}

func Or(size uint) bulkhead.Bulkhead[any] { return bulkhead.New[any](cmp.Or(size, 10)) }

func AtLeast(size uint) bulkhead.Bulkhead[any] { return bulkhead.New[any](max(size, 1)) }

func Env() bulkhead.Bulkhead[any] { return bulkhead.New[any](uint(envInt("SLOTS", 10))) }

func Flag() bulkhead.Bulkhead[any] { return bulkhead.New[any](*flagged) }

func FlagVar(args []string) (bulkhead.Bulkhead[any], error) {
	size := uint(10)
	flags := flag.NewFlagSet("billing", flag.ContinueOnError)
	flags.UintVar(&size, "slots", size, "concurrent calls")
	err := flags.Parse(args)
	return bulkhead.New[any](size), err
}

func Exported() bulkhead.Bulkhead[any] { return bulkhead.New[any](Slots) }

func Settable() bulkhead.Bulkhead[any] { return bulkhead.New[any](queue) }

func LoadedOver(file []byte) (*breaker.Breaker, error) {
	cfg := Config{Failures: 5, OpenFor: 30 * time.Second}
	if err := json.Unmarshal(file, &cfg); err != nil {
		return nil, err
	}
	return breaker.New(cfg.Failures, cfg.Failures, cfg.OpenFor), nil
}

func OverriddenSetting(cfg Config) *gobreaker.CircuitBreaker[any] {
	st := gobreaker.Settings{Timeout: 30 * time.Second}
	if cfg.OpenFor != 0 {
		st.Timeout = cfg.OpenFor
	}
	return gobreaker.NewCircuitBreaker[any](st)
}
