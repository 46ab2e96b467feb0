// Directives place the types of one package in different systems.

package partners

import "net/http"

//reslint:system bank
type Statements struct {
	base string
	hc   *http.Client
}

func NewStatements(base string, hc *http.Client) *Statements { return &Statements{base: base, hc: hc} }

func (s *Statements) List() (*http.Response, error) { return s.hc.Get(s.base + "/statements") }

//reslint:system bureau
type Scores struct {
	base string
	hc   *http.Client
}

func NewScores(base string, hc *http.Client) *Scores { return &Scores{base: base, hc: hc} }

func (s *Scores) List() (*http.Response, error) { return s.hc.Get(s.base + "/scores") }
