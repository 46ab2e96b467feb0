// A handler that builds a whole adapter, pool included, beside main doing so once.

package main

import (
	"log"
	"net/http"
	"os"

	"github.com/labstack/echo/v4"

	"example.com/fixtures/iso_1/adapter_per_request/labels"
)

func main() {
	base := os.Getenv("LABELS_URL")
	shared := &http.Transport{}
	printer := labels.New(base)

	e := echo.New()
	e.POST("/kept/:id", func(c echo.Context) error { return printer.Print(c.Param("id")) })
	e.POST("/borrowed/:id", func(c echo.Context) error { return labels.On(base, shared).Print(c.Param("id")) })
	e.POST("/fresh/:id", func(c echo.Context) error {
		fresh := labels.New(base) // want "R-RES-ISO-1"
		return fresh.Print(c.Param("id"))
	})
	log.Fatal(e.Start(os.Getenv("LISTEN")))
}
