package partner

import (
	"context"
	"example.com/fixtures/gen/identityapi"
	"github.com/avast/retry-go/v4"
)

type Directory struct {
	api *identityapi.APIClient
	n   uint
}

func (d *Directory) Email(ctx context.Context, id string) (string, error) {
	return retry.DoWithData(func() (string, error) { // want "R-RES-RE-X2"
		u, _, err := d.api.UsersAPI.GetUser(ctx, id).Execute()
		if err != nil {
			return "", err
		}
		return u.Email, nil
	}, retry.Attempts(d.n))
}
