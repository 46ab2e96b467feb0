// Loops with a sleep that do not hold a request to poll a remote answer.

package handlers

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

func (s *Server) Brief(_ http.ResponseWriter, r *http.Request) {
	for i := 0; i < 5; i++ {
		if state, _ := s.state(r.Context()); state == "done" {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (s *Server) BriefDeadline(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	for {
		if state, _ := s.state(ctx); state == "done" {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (s *Server) RetryOnError(w http.ResponseWriter, r *http.Request) {
	for range 5 {
		if state, err := s.state(r.Context()); err == nil {
			_, _ = io.WriteString(w, state)
			return
		}
		time.Sleep(time.Second)
	}
}

func (s *Server) RetryOnServerError(http.ResponseWriter, *http.Request) {
	for range 5 {
		if resp, err := s.hc.Head(s.base); err == nil && resp.StatusCode < http.StatusInternalServerError {
			return
		}
		time.Sleep(time.Second)
	}
}

func (s *Server) watch(ctx context.Context) {
	for {
		if state, _ := s.state(ctx); state == "done" {
			return
		}
		time.Sleep(time.Second)
	}
}

func (s *Server) Accept(w http.ResponseWriter, r *http.Request) {
	go s.watch(context.WithoutCancel(r.Context()))
	w.WriteHeader(http.StatusAccepted)
}

func (s *Server) Work(ctx context.Context) { s.watch(ctx) }

func (s *Server) Flushes(w http.ResponseWriter, r *http.Request) {
	for {
		state, err := s.state(r.Context())
		if err != nil || state == "done" {
			return
		}
		_, _ = fmt.Fprintf(w, "data: %s\n\n", state)
		w.(http.Flusher).Flush()
		time.Sleep(time.Second)
	}
}

func (s *Server) Upgrades(w http.ResponseWriter, r *http.Request) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	for {
		state, err := s.state(r.Context())
		if err != nil || state == "done" {
			return
		}
		_, _ = io.WriteString(conn, state)
		time.Sleep(time.Second)
	}
}

func (s *Server) PollsDatabase(_ http.ResponseWriter, r *http.Request) {
	for done := false; !done; time.Sleep(time.Second) {
		if s.db.QueryRowContext(r.Context(), "SELECT done FROM jobs").Scan(&done) != nil {
			return
		}
	}
}

func (s *Server) PacedBatch(_ http.ResponseWriter, r *http.Request) {
	for _, id := range r.URL.Query()["id"] {
		if _, err := s.hc.Head(s.base + "/warm/" + id); err != nil {
			return
		}
		time.Sleep(time.Second)
	}
}
