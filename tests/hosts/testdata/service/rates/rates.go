package rates

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

// Adapter calls the exchange.
//
//reslint:protected
type Adapter struct {
	Client  *http.Client
	URL     string
	Timeout time.Duration
}

// Refresh never gives its timeout to the request.
func (a *Adapter) Refresh(parent context.Context) error {
	ctx, cancel := context.WithTimeout(parent, max(a.Timeout, time.Second))
	defer cancel()
	slog.DebugContext(ctx, "refreshing rates")
	request, err := http.NewRequestWithContext(parent, http.MethodGet, a.URL, nil)
	if err != nil {
		return err
	}
	response, err := a.Client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
