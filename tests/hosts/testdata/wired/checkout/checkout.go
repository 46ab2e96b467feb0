package checkout

import "net/http"

// Payments is the port to the bank.
type Payments interface{ Charge() error }

// Handler charges once for each request.
type Handler struct{ Payments Payments }

func (h *Handler) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	if h.Payments.Charge() != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}
