package stock

import (
	"context"
	"errors"
	"net/http"

	"example.com/service/guard"
)

// Adapter calls the warehouse.
type Adapter struct {
	Client *http.Client
	URL    string
}

// Count is as well protected as guard.Do makes it.
func (a *Adapter) Count(ctx context.Context) error {
	return guard.Do(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
		if err != nil {
			return err
		}
		response, err := a.Client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return errors.New(response.Status)
		}
		return nil
	})
}
