package secrets

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Vault struct {
	Client  *http.Client
	Breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (v *Vault) get(path string) (*http.Response, error) {
	return v.Breaker.Execute(func() (*http.Response, error) { return v.Client.Get("https://vault.example.com" + path) })
}

func (v *Vault) LoadCertificate() (*http.Response, error) { return v.get("/certificate") }

func (v *Vault) GetToken() (*http.Response, error) { return v.get("/tokens") } // want `Vault.GetToken propagates`
