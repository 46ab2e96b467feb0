package fakeprovider

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/reslint/reslint/examples/internal/web"
)

// Customers with a fixed result. Every other one exists and can pay.
const (
	UnknownCustomer  = "nobody"
	DeclinedCustomer = "broke"
)

var ratesPerEuro = map[string]float64{"EUR": 1, "GBP": 0.85, "USD": 1.1}

// writeRequest is the body of a charge or a receipt.
type writeRequest struct {
	OrderID     string `json:"orderId"`
	CustomerID  string `json:"customerId"`
	AmountCents int64  `json:"amountCents"`
	Email       string `json:"email"`
}

type storedResponse struct {
	request  writeRequest
	response map[string]string
}

func (p *Provider) newPaymentsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /health", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /rates/{currency}", func(w http.ResponseWriter, r *http.Request) {
		rate, ok := ratesPerEuro[r.PathValue("currency")]
		if !ok {
			http.NotFound(w, r)
			return
		}
		web.JSON(w, http.StatusOK, map[string]float64{"perEuro": rate})
	})
	mux.Handle("POST /charges", p.deduplicateByKey(func(charge writeRequest) map[string]string {
		if charge.CustomerID == DeclinedCustomer {
			return map[string]string{"id": "ch-" + charge.OrderID, "status": "declined"}
		}
		p.stats.Charges[charge.OrderID]++
		return map[string]string{"id": fmt.Sprintf("ch-%s-%d", charge.OrderID, p.stats.Charges[charge.OrderID]), "status": "paid"}
	}))
	mux.Handle("POST /receipts", p.deduplicateByKey(func(receipt writeRequest) map[string]string {
		p.stats.Receipts[receipt.OrderID]++
		return map[string]string{"id": "rc-" + receipt.OrderID}
	}))
	return mux
}

// deduplicateByKey runs effect under the lock, unless the request's Idempotency-Key
// was seen before: then it repeats the first response.
func (p *Provider) deduplicateByKey(effect func(writeRequest) map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request writeRequest
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		key := r.Header.Get("Idempotency-Key")

		p.mu.Lock()
		stored, seen := p.responses[r.URL.Path+" "+key]
		if !seen {
			stored = storedResponse{request, effect(request)}
			if key != "" {
				p.responses[r.URL.Path+" "+key] = stored
			}
		} else if r.URL.Path == "/charges" {
			p.stats.DeduplicatedCharges++
		}
		p.mu.Unlock()

		if stored.request != request {
			http.Error(w, "this Idempotency-Key was used for another request", http.StatusConflict)
			return
		}
		web.JSON(w, http.StatusCreated, stored.response)
	}
}

func newCustomersHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /health", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /customers/{id}", func(w http.ResponseWriter, r *http.Request) {
		id := r.PathValue("id")
		if id == UnknownCustomer {
			http.NotFound(w, r)
			return
		}
		web.JSON(w, http.StatusOK, map[string]string{"id": id, "email": id + "@example.com"})
	})
	return mux
}
