// A service between the handler and the loop.

package orders

import (
	"context"

	"example.com/fixtures/async_x1/other_package/render"
)

type Service struct{ Invoices *render.Client }

func (s *Service) Close(ctx context.Context, id string) error { return s.Invoices.Wait(ctx, id) }
