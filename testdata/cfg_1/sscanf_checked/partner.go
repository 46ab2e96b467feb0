package partner

import (
	"fmt"
	gobreaker1 "github.com/sony/gobreaker"
	"os"
)

func NewBreaker() (*gobreaker1.CircuitBreaker, error) {
	var probes uint32
	if _, err := fmt.Sscanf(os.Getenv("CB_PROBES"), "%d", &probes); err != nil {
		return nil, err
	}
	return gobreaker1.NewCircuitBreaker(gobreaker1.Settings{Name: "geo", MaxRequests: probes}), nil
}
