// Limiters in the middleware of chi, gin, echo and fiber.

package api

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/httprate"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/limiter"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"
)

func Chi(perMinute int) http.Handler {
	r := chi.NewRouter()
	r.Use(httprate.LimitByIP(perMinute, time.Minute))                                            // want "R-RES-WHERE-4"
	r.Use(httprate.LimitAll(perMinute, time.Minute))                                             // want "R-RES-WHERE-4"
	r.Use(httprate.Limit(perMinute, time.Minute, httprate.WithKeyFuncs(httprate.KeyByEndpoint))) // want "R-RES-WHERE-4"
	return r
}

func Gin(bucket *rate.Limiter) gin.HandlerFunc {
	return func(c *gin.Context) {
		if !bucket.Allow() { // want "R-RES-WHERE-4"
			c.AbortWithStatus(http.StatusTooManyRequests)
			return
		}
		c.Next()
	}
}

func Echo(e *echo.Echo) {
	e.Use(middleware.Recover())
	e.Use(middleware.RateLimiter(middleware.NewRateLimiterMemoryStore(20)))                                                // want "R-RES-WHERE-4"
	e.Use(middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{Store: middleware.NewRateLimiterMemoryStore(20)})) // want "R-RES-WHERE-4"
}

func EchoByHand(bucket *rate.Limiter) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if !bucket.Allow() { // want "R-RES-WHERE-4"
				return echo.ErrTooManyRequests
			}
			return next(c)
		}
	}
}

func Fiber(app *fiber.App) {
	app.Use(limiter.New())                        // want "R-RES-WHERE-4"
	app.Use(limiter.New(limiter.Config{Max: 20})) // want "R-RES-WHERE-4"
}

func FiberByHand(bucket *rate.Limiter) fiber.Handler {
	return func(c *fiber.Ctx) error {
		if !bucket.Allow() { // want "R-RES-WHERE-4"
			return fiber.ErrTooManyRequests
		}
		return c.Next()
	}
}
