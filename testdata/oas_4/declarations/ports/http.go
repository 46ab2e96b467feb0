// A package named ports that holds inbound handlers is not core.

package ports

import (
	"encoding/json"
	"net/http"

	"example.com/fixtures/gen/shopserver"
)

type Server struct{ Last shopserver.Order }

func (s *Server) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	_ = json.NewEncoder(w).Encode(s.Last)
}
