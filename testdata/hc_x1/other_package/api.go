// Health handlers that ask an adapter in another package.

package api

import (
	"github.com/labstack/echo/v4"

	"example.com/fixtures/hc_x1/other_package/sms"
)

func Mount(e *echo.Echo, texts *sms.Client) {
	e.GET("/readyz", func(echo.Context) error {
		return texts.Ping() // want "R-RES-HC-X1"
	})
	e.GET("/healthz", func(echo.Context) error { return texts.Status() })
	e.GET("/diagnostics", func(echo.Context) error { return texts.Ping() })
}
