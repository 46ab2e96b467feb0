// The same factories from other packages, used per call and used once.

package checkout

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"example.com/fixtures/cb_x3/factories/guard"
	"example.com/fixtures/cb_x3/factories/tax"
)

type Service struct {
	base string
	hc   *http.Client
	tax  *tax.Client
}

func New(base string, hc *http.Client) (*Service, error) {
	client, err := tax.Open(base, hc)
	if err != nil {
		return nil, err
	}
	return &Service{base: base, hc: hc, tax: client}, nil
}

func (s *Service) stock() (int, error) {
	resp, err := s.hc.Get(s.base + "/stock")
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}

func (s *Service) Generic() (int, error) {
	g := guard.For[int]("stock") // want "R-RES-CB-X3"
	return g.Run(s.stock)
}

func (s *Service) BehindInterface() (int, error) {
	r := guard.NewRunner("stock") // want "R-RES-CB-X3"
	return r.Run(s.stock)
}

func (s *Service) Registered(tenant string) (int, error) {
	return guard.Named(tenant).Run(s.stock)
}

func (s *Service) WholeAdapter(c *gin.Context) {
	client, err := tax.Open(s.base, s.hc) // want "R-RES-CB-X3"
	if err != nil {
		c.Status(http.StatusInternalServerError)
		return
	}
	if percent, err := client.Rate(c.Param("region")); err == nil {
		c.JSON(http.StatusOK, percent)
	}
}

func (s *Service) KeptAdapter(region string) (int, error) { return s.tax.Rate(region) }
