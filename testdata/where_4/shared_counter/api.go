// A counter shared between replicas is a real limit.

package api

import (
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/httprate"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/limiter"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

func Chi(r chi.Router, shared httprate.LimitCounter) {
	r.Use(httprate.Limit(100, time.Minute, httprate.WithLimitCounter(shared)))
}

func Echo(e *echo.Echo, shared middleware.RateLimiterStore) {
	e.Use(middleware.RateLimiter(shared))
	e.Use(middleware.RateLimiterWithConfig(middleware.RateLimiterConfig{Store: shared}))
}

func Fiber(app *fiber.App, shared fiber.Storage) {
	app.Use(limiter.New(limiter.Config{Max: 20, Storage: shared}))
}
