// Health handlers that answer from a remembered result.

package cached

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
)

type Checker struct {
	partner string
	hc      *http.Client
	ttl     time.Duration

	mu        sync.Mutex
	checkedAt time.Time
	last      error
	up        atomic.Bool
}

func (c *Checker) ask() error {
	_, err := c.hc.Head(c.partner)
	return err
}

func (c *Checker) remembered() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.checkedAt) < c.ttl {
		return c.last
	}
	c.last, c.checkedAt = c.ask(), time.Now()
	return c.last
}

func (c *Checker) Refresh() {
	for range time.Tick(c.ttl) {
		c.up.Store(c.ask() == nil)
	}
}

func (c *Checker) Mount(e *echo.Echo) {
	e.GET("/ready", func(echo.Context) error { return c.remembered() })
	e.GET("/readyz", func(echo.Context) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if now := time.Now(); now.After(c.checkedAt.Add(c.ttl)) {
			_, c.last = c.hc.Head(c.partner)
			c.checkedAt = now
		}
		return c.last
	})
	e.GET("/health", func(ctx echo.Context) error { return ctx.JSON(http.StatusOK, c.up.Load()) })

	atStart := c.ask()
	e.GET("/live", func(echo.Context) error { return atStart })
}
