package handlersown

import (
	"encoding/json"
	"net/http"

	"example.com/fixtures/gen/billingapi"
)

type invoices interface {
	Find(id string) billingapi.Invoice
}

func Show(source invoices) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(source.Find(r.PathValue("id")))
	}
}
