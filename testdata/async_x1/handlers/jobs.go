// The remote job that the handlers in this package ask about.

package handlers

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/http"
	"time"
)

type Server struct {
	base  string
	hc    *http.Client
	db    *sql.DB
	every time.Duration
}

func (s *Server) state(ctx context.Context) (string, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.base+"/job", nil)
	resp, err := s.hc.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var job struct{ State string }
	err = json.NewDecoder(resp.Body).Decode(&job)
	return job.State, err
}
