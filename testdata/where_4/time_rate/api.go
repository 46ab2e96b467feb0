// x/time/rate gates inbound requests in handlers and middleware.

package api

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/gen/stockpb"
)

func Middleware(next http.Handler) http.Handler {
	bucket := rate.NewLimiter(100, 10)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !bucket.Allow() { // want "R-RES-WHERE-4"
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		next.ServeHTTP(w, r)
	})
}

type Server struct {
	stockpb.UnimplementedStockServer
	bucket   *rate.Limiter
	mu       sync.Mutex
	visitors map[string]*rate.Limiter
}

func (s *Server) Search(w http.ResponseWriter, r *http.Request) {
	if err := s.bucket.Wait(r.Context()); err != nil { // want "R-RES-WHERE-4"
		http.Error(w, "slow down", http.StatusTooManyRequests)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) admit(addr string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.visitors[addr] == nil {
		s.visitors[addr] = rate.NewLimiter(1, 5)
	}
	return s.visitors[addr].AllowN(time.Now(), 1) // want "R-RES-WHERE-4"
}

func (s *Server) Login(w http.ResponseWriter, r *http.Request) {
	if !s.admit(r.RemoteAddr) {
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) GetItem(_ context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	if !s.bucket.Allow() { // want "R-RES-WHERE-4"
		return nil, status.Error(codes.ResourceExhausted, "slow down")
	}
	return &stockpb.Item{Sku: in.GetSku()}, nil
}

func Interceptor(bucket *rate.Limiter) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		if !bucket.Allow() { // want "R-RES-WHERE-4"
			return nil, status.Error(codes.ResourceExhausted, "slow down")
		}
		return handler(ctx, req)
	}
}
