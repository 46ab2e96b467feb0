// A package named ports that holds inbound handlers is not core.

package ports

import (
	"context"
	"encoding/json"
	"net/http"

	"example.com/fixtures/gen/shopserver"
)

type orders interface {
	Find(ctx context.Context, id string) (shopserver.Order, error)
}

type Server struct{ orders orders }

func (s Server) GetOrder(w http.ResponseWriter, r *http.Request, id string) {
	order, err := s.orders.Find(r.Context(), id)
	if err != nil {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	_ = json.NewEncoder(w).Encode(order)
}

func (s Server) GetHealthz(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(http.StatusNoContent)
}

func Handler(o orders) http.Handler { return shopserver.Handler(Server{o}) }
