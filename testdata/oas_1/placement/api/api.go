// A handler runs the policy around the adapter.

package api

import (
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/oas_1/placement/billing"
)

type Handler struct {
	invoices *billing.Adapter
	policy   *resilience.Policy
}

func (h Handler) Get(w http.ResponseWriter, r *http.Request) {
	if resilience.Do(r.Context(), h.policy, h.invoices.Fetch) != nil { // want "R-RES-OAS-1"
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (h Handler) GetGuarded(w http.ResponseWriter, r *http.Request) {
	if h.invoices.Guarded(r.Context(), h.policy) != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}
