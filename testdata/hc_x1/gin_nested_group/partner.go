package partner

import (
	"github.com/gin-gonic/gin"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Routes(e *gin.Engine) {
	ops := e.Group("/internal")
	probes := ops.Group("/readyz")
	probes.GET("/", c.check)
}

func (c *Client) check(g *gin.Context) {
	resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
	if err != nil {
		g.Status(503)
		return
	}
	resp.Body.Close()
}
