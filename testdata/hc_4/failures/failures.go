// A call is reported only if its failure reaches the status of a liveness route.
package failures

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"
)

type Probes struct {
	DB        *sql.DB
	Client    *http.Client
	IsStalled func() bool
}

func (p *Probes) Register(mux *http.ServeMux, engine *gin.Engine, server *echo.Echo) {
	mux.HandleFunc("/status/livez", func(w http.ResponseWriter, r *http.Request) {
		status := http.StatusOK
		if p.DB.Ping() != nil { // want `liveness route /status/livez fails when this call to the database does`
			status = http.StatusServiceUnavailable
		}
		w.WriteHeader(status)
	})
	mux.HandleFunc("/helpers/livez", func(w http.ResponseWriter, r *http.Request) {
		if !p.isPartnerUp() || p.checkAll(r.Context()) != nil {
			writeUnavailable(w)
		}
	})
	engine.Group("/health").GET("/live", func(c *gin.Context) {
		var one int
		if err := p.DB.QueryRow("SELECT 1").Scan(&one); err != nil { // want `route /health/live fails`
			c.AbortWithStatus(http.StatusInternalServerError)
		}
	})
	server.GET("/liveness", func(c echo.Context) error {
		return p.DB.Ping() // want `the database`
	})

	mux.HandleFunc("/logged/livez", func(w http.ResponseWriter, r *http.Request) {
		if err := errors.Join(p.DB.Ping(), p.pingAndLog()); err != nil {
			fmt.Fprintln(w, "degraded:", err)
		}
		if p.IsStalled() || p.pingAndLog() != nil {
			writeUnavailable(w)
		}
	})
	mux.HandleFunc("/sidecar/livez", func(w http.ResponseWriter, r *http.Request) {
		if _, err := p.Client.Head("http://localhost:9901/"); err != nil {
			writeUnavailable(w)
		}
	})
	server.GET("/body/liveness", func(c echo.Context) error {
		if err := p.DB.Ping(); err != nil {
			return c.String(http.StatusOK, err.Error())
		}
		return c.NoContent(http.StatusOK)
	})
	engine.Group("/videos").GET("/live", func(c *gin.Context) {
		if _, err := p.DB.Exec("SELECT 1"); err != nil {
			c.AbortWithStatus(http.StatusInternalServerError)
		}
	})
	mux.HandleFunc("/livez", p.serveProbes)
	mux.HandleFunc("/readyz", p.serveProbes)
}

func (p *Probes) serveProbes(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/readyz" && p.DB.Ping() != nil {
		writeUnavailable(w)
	}
}

func (p *Probes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/livez":
		if p.DB.Ping() != nil { // want `route /livez fails`
			writeUnavailable(w)
		}
	case "/readyz":
		if p.DB.Ping() != nil {
			writeUnavailable(w)
		}
	}
}

func (p *Probes) isPartnerUp() bool {
	if _, err := p.Client.Head("https://partner.example/"); err != nil { // want `another system`
		return false
	}
	return true
}

func (p *Probes) checkAll(ctx context.Context) error {
	var group errgroup.Group
	group.Go(func() error { return p.DB.PingContext(ctx) }) // want `the database`
	return group.Wait()
}

func (p *Probes) pingAndLog() error {
	if err := p.DB.Ping(); err != nil {
		log.Print(err)
	}
	return nil
}

func writeUnavailable(w http.ResponseWriter) { w.WriteHeader(http.StatusServiceUnavailable) }
