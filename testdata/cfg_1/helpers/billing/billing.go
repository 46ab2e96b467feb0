// A helper in another package is reported at its call.

package billing

import (
	"fmt"
	"net/http"
	"os"
	"strconv"

	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/go-resty/resty/v2"

	"example.com/fixtures/cfg_1/helpers/env"
	"example.com/fixtures/cfg_1/helpers/guard"
)

func Retries() *resty.Client {
	n := env.Int("RETRIES", 3) // want "R-RES-CFG-1"
	return resty.New().SetRetryCount(n)
}

func Timeout() *http.Client {
	return &http.Client{Timeout: env.Seconds("TIMEOUT")} // want "R-RES-CFG-1"
}

func OwnConstructor() bulkhead.Bulkhead[any] {
	n, _ := strconv.Atoi(os.Getenv("SLOTS")) // want "R-RES-CFG-1"
	return guard.NewBulkhead(n)
}

func Strict() *resty.Client { return resty.New().SetRetryCount(env.MustInt("RETRIES", 3)) }

func Address() string { return fmt.Sprintf(":%d", env.Int("PORT", 8080)) }
