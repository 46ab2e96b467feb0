package partner

import (
	"fmt"
	gobreaker1 "github.com/sony/gobreaker"
	"os"
)

func NewBreaker() *gobreaker1.CircuitBreaker {
	var probes uint32
	fmt.Sscanf(os.Getenv("CB_PROBES"), "%d", &probes) // want "R-RES-CFG-1"
	return gobreaker1.NewCircuitBreaker(gobreaker1.Settings{Name: "geo", MaxRequests: probes})
}
