// A probe's request is reported if its method writes and nothing shows that it only reads.
package writes

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5"
)

type Probes struct {
	Client   *http.Client
	Endpoint string
}

type rpcRequest struct {
	Version string `json:"jsonrpc"`
	Method  string `json:"method"`
}

func (p *Probes) Register(router chi.Router) {
	router.Get("/readyz", func(http.ResponseWriter, *http.Request) {
		form := url.Values{}
		form.Set("grant_type", "client_credentials")
		p.Client.Post(p.Endpoint, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
		p.Client.Post("https://mail.example/send", "text/plain", nil) // want `sends a POST`
	})
	router.Get("/healthz", func(http.ResponseWriter, *http.Request) {
		request, _ := http.NewRequest(http.MethodDelete, "https://index.example/search", nil)
		p.Client.Do(request)                                                                                      // want `sends a DELETE`
		p.Client.Post(p.Endpoint+"/graphql", "application/json", strings.NewReader(`{"query":"mutation{bump}"}`)) // want `sends a POST`
	})
	router.Get("/health", func(http.ResponseWriter, *http.Request) {
		p.Client.Post("https://login.example/oauth2/token", "text/plain", nil)
		p.Client.Post("https://index.example/items/_search", "application/json", nil)
		p.Client.Post(p.Endpoint, "application/json", strings.NewReader(`{"query":"{__typename}"}`))
		p.Client.Post("http://localhost:9901/counters", "text/plain", nil)
		p.getBlockHeight()
		p.validateAddress()
	})
	router.Post("/ready", p.notifyKitchen)
	router.Get("/orders/{id}/ready", func(http.ResponseWriter, *http.Request) { p.Client.PostForm(p.Endpoint, nil) })
}

func (p *Probes) notifyKitchen(http.ResponseWriter, *http.Request) {
	p.Client.PostForm(p.Endpoint, nil)
}

func (p *Probes) getBlockHeight() {
	body, _ := json.Marshal(rpcRequest{Version: "2.0", Method: "height"})
	p.post(body)
}

func (p *Probes) post(body []byte) {
	p.Client.Post(p.Endpoint, "application/json", bytes.NewReader(body))
}

//reslint:idempotent
func (p *Probes) validateAddress() { p.Client.PostForm("https://geo.example/validate", nil) }
