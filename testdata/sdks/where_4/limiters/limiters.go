// These middlewares count requests in the process.
package limiters

import (
	"net/http"
	"time"

	"github.com/didip/tollbooth/v8"
	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"
)

func Echo(server *echo.Echo, rate float64) {
	server.Use(middleware.RateLimiter(middleware.NewRateLimiterMemoryStore(rate))) // want `limits inbound requests`
	server.Use(middleware.ContextTimeout(time.Second))
}

func Tollbooth(rate float64) func(http.Handler) http.Handler {
	return tollbooth.HTTPMiddleware(tollbooth.NewLimiter(rate, nil)) // want `limits inbound requests`
}
