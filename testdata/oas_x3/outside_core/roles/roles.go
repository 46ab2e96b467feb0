// The generated type arrives through another package's alias.

package roles

import (
	"context"

	"example.com/fixtures/oas_x3/outside_core/sdk"
)

type Directory interface {
	Members(ctx context.Context, role string) ([]sdk.User, error) // want "R-RES-OAS-X3"
}
